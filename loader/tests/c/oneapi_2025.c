/* A program of oneAPI 2025.3, which launches the example's kernel with that release's signatures. */
#include "check.h"

int main(int argc, char **argv) {
  static uint8_t code[1 << 20];
  const uint8_t *binary = code;
  size_t size = fread(code, 1, sizeof code, fopen(argv[argc - 1], "rb")), items = 2;
  const ur_kernel_launch_property_t cooperative = {UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE, {.cooperative = 1}};
  const ur_kernel_launch_property_t cluster = {UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION, {.clusterDim = {1, 1, 1}}};
  float a = 2, x[] = {3, 4}, y[] = {1, 1};
  ur_program_handle_t program;
  ur_kernel_handle_t kernel;
  start();
  OK(urProgramCreateWithBinary(context, 1, &device, &size, &binary, NULL, &program));
  OK(urProgramBuildExp(program, 1, &device, "") || urKernelCreate(program, "saxpy", &kernel));
  OK(urKernelSetArgValue(kernel, 0, sizeof a, NULL, &a));
  OK(urKernelSetArgPointer(kernel, 1, NULL, x) || urKernelSetArgPointer(kernel, 2, NULL, y));
  OK(urEnqueueKernelLaunch(queue, kernel, 1, NULL, &items, &items, 1, &cooperative, 0, NULL, NULL));
  FAILS(UNSUPPORTED_FEATURE, urEnqueueKernelLaunch(queue, kernel, 1, NULL, &items, &items, 1, &cluster, 0, NULL, NULL));
  OK(urQueueFinish(queue) || urKernelRelease(kernel) || urProgramRelease(program));
  stop();
  printf("%g %g", y[0], y[1]);
}
