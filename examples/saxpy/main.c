/* Computes y = a * x + y on every device that it has a kernel for, and checks the result.
 *
 * usage: saxpy KERNEL_FOLDER
 */
#include <stdio.h>
#include <stdlib.h>
#include <ur_api.h>
#include <ur_print.h>

enum { COUNT = 1 << 20, MOST = 16 };

#define CHECK(call) check(call, #call)

static ur_adapter_handle_t current_adapter;

static void check(ur_result_t result, const char *call) {
  char name[128] = "";
  const char *message = "";
  int32_t code;
  if (result == UR_RESULT_SUCCESS)
    return;
  urPrintResult(result, name, sizeof name, NULL);
  if (current_adapter)
    urAdapterGetLastError(current_adapter, &message, &code);
  fprintf(stderr, "%s\n  failed with %s. %s\n", call, name, message);
  exit(EXIT_FAILURE);
}

static const char *kernel_file(ur_backend_t backend) {
  switch (backend) {
  case UR_BACKEND_NATIVE_CPU: return "saxpy.so";
  case UR_BACKEND_CUDA: return "saxpy.ptx";
  default: return NULL;
  }
}

static ur_program_handle_t build(ur_context_handle_t context, ur_device_handle_t device,
                                 const char *folder, const char *name) {
  static uint8_t contents[1 << 20];
  const uint8_t *binary = contents;
  ur_program_handle_t program;
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(EXIT_FAILURE);
  }
  size_t size = fread(contents, 1, sizeof contents, file);
  fclose(file);
  CHECK(urProgramCreateWithBinary(context, 1, &device, &size, &binary, NULL, &program));
  CHECK(urProgramBuild(context, program, NULL));
  return program;
}

/* Returns how many results are wrong. */
static size_t saxpy(ur_device_handle_t device, const char *folder, const char *file) {
  static float host[COUNT];
  const float a = 2, y_start = 1;
  const size_t count = COUNT;
  ur_context_handle_t context;
  ur_queue_handle_t queue;
  ur_kernel_handle_t kernel;
  void *x, *y;

  CHECK(urContextCreate(1, &device, NULL, &context));
  CHECK(urQueueCreate(context, device, NULL, &queue));
  ur_program_handle_t program = build(context, device, folder, file);
  CHECK(urKernelCreate(program, "saxpy", &kernel));
  CHECK(urUSMDeviceAlloc(context, device, NULL, NULL, sizeof host, &x));
  CHECK(urUSMDeviceAlloc(context, device, NULL, NULL, sizeof host, &y));

  const ur_structure_type_t tag = UR_STRUCTURE_TYPE_EXP_KERNEL_ARG_PROPERTIES;
  const ur_exp_kernel_arg_properties_t args[] = {
      {tag, NULL, UR_EXP_KERNEL_ARG_TYPE_VALUE, 0, sizeof a, {.value = &a}},
      {tag, NULL, UR_EXP_KERNEL_ARG_TYPE_POINTER, 1, sizeof x, {.pointer = x}},
      {tag, NULL, UR_EXP_KERNEL_ARG_TYPE_POINTER, 2, sizeof y, {.pointer = y}},
  };
  for (size_t i = 0; i < count; i++)
    host[i] = (float)i;

  /* The queue is in order, so only the last command has to block. */
  CHECK(urEnqueueUSMMemcpy(queue, false, x, host, sizeof host, 0, NULL, NULL));
  CHECK(urEnqueueUSMFill(queue, y, sizeof y_start, &y_start, sizeof host, 0, NULL, NULL));
  CHECK(urEnqueueKernelLaunchWithArgsExp(queue, kernel, 1, NULL, &count, NULL, 3, args, NULL, 0, NULL, NULL));
  CHECK(urEnqueueUSMMemcpy(queue, true, host, y, sizeof host, 0, NULL, NULL));

  size_t wrong = 0;
  for (size_t i = 0; i < count; i++)
    wrong += host[i] != a * (float)i + y_start;

  CHECK(urUSMFree(context, x));
  CHECK(urUSMFree(context, y));
  CHECK(urKernelRelease(kernel));
  CHECK(urProgramRelease(program));
  CHECK(urQueueRelease(queue));
  CHECK(urContextRelease(context));
  return wrong;
}

static int passed, failed;

static void run_on(ur_platform_handle_t platform, const char *folder) {
  ur_device_handle_t devices[MOST];
  uint32_t count = 0;
  ur_backend_t backend;
  CHECK(urPlatformGetInfo(platform, UR_PLATFORM_INFO_BACKEND, sizeof backend, &backend, NULL));
  /* In two calls, because Intel's loader refuses to give the count and the devices in one. */
  CHECK(urDeviceGetSelected(platform, UR_DEVICE_TYPE_ALL, 0, NULL, &count));
  if (count > 0) CHECK(urDeviceGetSelected(platform, UR_DEVICE_TYPE_ALL, MOST, devices, NULL));
  for (uint32_t d = 0; d < count && d < MOST; d++) {
    char name[256];
    CHECK(urDeviceGetInfo(devices[d], UR_DEVICE_INFO_NAME, sizeof name, name, NULL));
    if (!kernel_file(backend)) {
      printf("%s: skipped, there is no kernel for its backend\n", name);
      continue;
    }
    size_t wrong = saxpy(devices[d], folder, kernel_file(backend));
    printf("%s: %zu of %d results are right\n", name, COUNT - wrong, COUNT);
    ++*(wrong ? &failed : &passed);
  }
}

int main(int argc, char **argv) {
  ur_adapter_handle_t adapters[MOST];
  uint32_t adapter_count = 0;
  if (argc != 2) {
    fprintf(stderr, "usage: %s KERNEL_FOLDER\n", argv[0]);
    return 2;
  }
  CHECK(urLoaderInit(0, NULL));
  CHECK(urAdapterGet(MOST, adapters, &adapter_count));
  for (uint32_t a = 0; a < adapter_count && a < MOST; a++) {
    ur_platform_handle_t platforms[MOST];
    uint32_t count = 0;
    current_adapter = adapters[a];
    CHECK(urPlatformGet(adapters[a], MOST, platforms, &count));
    for (uint32_t p = 0; p < count && p < MOST; p++)
      run_on(platforms[p], argv[1]);
    current_adapter = NULL;
    CHECK(urAdapterRelease(adapters[a]));
  }
  CHECK(urLoaderTearDown());
  if (!passed && !failed)
    fprintf(stderr, "no device ran the kernel; urinfo says why\n");
  return passed && !failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
