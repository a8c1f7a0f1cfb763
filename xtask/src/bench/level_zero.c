/* Launches on the software driver, through whichever adapter is loaded. For each case it prints the driver's calls
   and the host's nanoseconds, a launch. */
#include "check.h"
#include <dlfcn.h>
#include <time.h>

enum { BATCH = 200, WARM_UP = 3, ROUNDS = 30 };
static uint64_t (*count)(const char *);
static ur_program_handle_t program;
static ur_kernel_handle_t kernel;
static uint32_t *word;

static double nanoseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

/* The conformance suite's `bump` adds a number to a variable of its program, and gives the sum. */
static void build(const char *path) {
  static char code[1 << 16];
  FILE *file = fopen(path, "rb");
  HOLDS(file);
  OK(urProgramCreateWithIL(context, code, fread(code, 1, sizeof code, file), NULL, &program));
  OK(urProgramBuild(context, program, NULL));
  OK(urKernelCreate(program, "bump", &kernel));
  fclose(file);
}

static void bump(ur_queue_handle_t on, uint32_t amount, uint32_t waits, ur_event_handle_t *after, ur_event_handle_t *event) {
  const size_t one = 1;
  const ur_structure_type_t tag = UR_STRUCTURE_TYPE_EXP_KERNEL_ARG_PROPERTIES;
  const ur_exp_kernel_arg_properties_t args[] = {{tag, NULL, UR_EXP_KERNEL_ARG_TYPE_POINTER, 0, 8, {.pointer = word}},
                                                 {tag, NULL, UR_EXP_KERNEL_ARG_TYPE_VALUE, 1, 4, {.value = &amount}}};
  OK(urEnqueueKernelLaunchWithArgsExp(on, kernel, 1, NULL, &one, &one, 2, args, NULL, waits, waits ? after : NULL, event));
}

/* Out of order, each launch waits for the one before it, as dpnp's do. */
static void batch(ur_queue_handle_t on, bool has_events, bool is_chained) {
  ur_event_handle_t last = NULL, event = NULL;
  for (uint32_t amount = 1; amount <= BATCH; amount++, last = event) {
    bump(on, amount, is_chained && last, &last, has_events ? &event : NULL);
    if (last) OK(urEventRelease(last));
  }
  if (last) OK(urEventRelease(last));
}

/* The calls include those of the wait, since an adapter may put work off until then. */
static void measure(ur_queue_flags_t flags, bool has_events) {
  const ur_queue_properties_t properties = {UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, NULL, flags};
  ur_queue_handle_t on;
  uint64_t calls = 0;
  double best = 1e18;
  OK(urQueueCreate(context, device, &properties, &on));
  for (int round = -WARM_UP; round < ROUNDS; round++) {
    if (round == 0) calls = count("ze");
    const uint32_t before = *word;
    const double start = nanoseconds();
    batch(on, has_events, flags & UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const double took = nanoseconds() - start;
    OK(urQueueFinish(on));
    HOLDS(*word - before == BATCH * (BATCH + 1) / 2);
    if (round >= 0 && took < best) best = took;
  }
  printf("%f %f\n", (double)(count("ze") - calls) / ROUNDS / BATCH, best / BATCH);
  OK(urQueueRelease(on));
}

int main(int argc, char **argv) {
  HOLDS(argc == 2);
  start();
  HOLDS((count = dlsym(dlopen(getenv("ZE_ENABLE_ALT_DRIVERS"), RTLD_NOW), "zeSoftwareCount")));
  build(argv[1]);
  OK(urUSMHostAlloc(context, NULL, NULL, sizeof *word, (void **)&word));
  bump(queue, 0, 0, NULL, NULL);
  OK(urQueueFinish(queue));
  measure(0, false);
  measure(0, true);
  measure(UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE, true);
  HOLDS(count("complaints") == 0);
  OK(urUSMFree(context, word) || urKernelRelease(kernel) || urProgramRelease(program));
  stop();
}
