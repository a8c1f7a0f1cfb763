/* What the scenarios share: the software driver's controls, and the conformance suite's kernels. */
#include "check.h"
#include <dlfcn.h>

static bool (*set)(const char *);
static uint64_t (*count)(const char *);
static ur_program_handle_t program;
static ur_kernel_handle_t kernel;
static uint32_t addend;
static const size_t ITEMS = 4;

static inline void start_steered(void) {
  start();
  void *driver = dlopen(getenv("ZE_ENABLE_ALT_DRIVERS"), RTLD_NOW);
  HOLDS((set = dlsym(driver, "zeSoftwareSet")) && (count = dlsym(driver, "zeSoftwareCount")));
}

/* One of the conformance suite's modules, from the folder that the test runs in. */
static inline ur_program_handle_t load(const char *module) {
  ur_program_handle_t loaded;
  static char code[1 << 20];
  FILE *file = fopen(module, "rb");
  HOLDS(file);
  const size_t size = fread(code, 1, sizeof code, file);
  fclose(file);
  OK(urProgramCreateWithIL(context, code, size, NULL, &loaded));
  return loaded;
}

static inline void build(const char *module, const char *name) {
  program = load(module);
  OK(urProgramBuild(context, program, NULL) || urKernelCreate(program, name, &kernel));
}

/* The arguments are some words and, if there are two, a number. */
static inline ur_result_t launch(void *words, uint32_t arguments, const size_t *offset, ur_event_handle_t *event) {
  const ur_structure_type_t tag = UR_STRUCTURE_TYPE_EXP_KERNEL_ARG_PROPERTIES;
  const ur_exp_kernel_arg_properties_t args[] = {{tag, NULL, UR_EXP_KERNEL_ARG_TYPE_POINTER, 0, 8, {.pointer = words}},
                                                 {tag, NULL, UR_EXP_KERNEL_ARG_TYPE_VALUE, 1, 4, {.value = &addend}}};
  return urEnqueueKernelLaunchWithArgsExp(queue, kernel, 1, offset, &ITEMS, NULL, arguments, args, NULL, 0, NULL, event);
}

static inline void finish(void *words) {
  OK(urUSMFree(context, words) || urKernelRelease(kernel) || urProgramRelease(program));
  stop();
}
