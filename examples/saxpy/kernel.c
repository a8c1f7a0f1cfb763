/* y = a * x + y, for the native CPU adapter. */
#include <ur_native_cpu.h>

UR_NATIVE_CPU_ARG_COUNT(saxpy, 3);

UR_NATIVE_CPU_KERNEL(saxpy) {
  float a = UR_NATIVE_CPU_ARG(0, float);
  const float *x = UR_NATIVE_CPU_ARG(1, const float *);
  float *y = UR_NATIVE_CPU_ARG(2, float *);
  size_t first = ur_native_cpu_first(group, 0);
  for (size_t i = first; i < first + group->local_size[0]; i++)
    y[i] = a * x[i] + y[i];
}
