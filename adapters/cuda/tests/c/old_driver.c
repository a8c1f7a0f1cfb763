/* A `libcuda.so.1` with one device, no memory, and only the functions that a plain launch needs. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static char object;
#define SUCCEEDS(name) int name(void) { return 0; }
#define GIVES(name, type, value) int name(type *out) { return *out = value, 0; }

#ifdef BROKEN
int cuInit(void) { return 803; }
#else
SUCCEEDS(cuInit)
#endif
SUCCEEDS(cuCtxSetCurrent) SUCCEEDS(cuCtxSynchronize) SUCCEEDS(cuStreamSynchronize) SUCCEEDS(cuStreamQuery)
GIVES(cuDriverGetVersion, int, 11040) GIVES(cuDeviceGetCount, int, 1) GIVES(cuDeviceGet, int, 0)
GIVES(cuDeviceGetAttribute, int, 1024) GIVES(cuFuncGetAttribute, int, 1024) GIVES(cuDeviceTotalMem_v2, size_t, 1 << 30)
GIVES(cuOccupancyMaxPotentialBlockSize, int, 1)
GIVES(cuDevicePrimaryCtxRetain, void *, &object) GIVES(cuCtxGetCurrent, void *, NULL)
GIVES(cuStreamCreateWithPriority, void *, &object) GIVES(cuModuleLoadDataEx, void *, &object)

int cuDeviceGetName(char *name) { return strcpy(name, "Old GPU"), 0; }
int cuModuleGetFunction(void **function, void *module, const char *name) {
  return *function = &object, strcmp(name, "spin") ? 500 : 0;
}
int cuLaunchKernel(void *function, unsigned groups, unsigned y, unsigned z, unsigned items, unsigned rows, unsigned layers,
                   unsigned shared, void *stream, uint64_t **arguments) {
  return printf("%u group of %u, last argument %d\n", groups, items, (int)*arguments[7]), 0;
}
int cuMemAlloc_v2(void) { return 2; }
int cuGetErrorName(int code, const char **name) {
  return *name = code == 2 ? "CUDA_ERROR_OUT_OF_MEMORY" : "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH", 0;
}
int cuGetErrorString(int code, const char **text) { return *text = "the driver's own text", 0; }
