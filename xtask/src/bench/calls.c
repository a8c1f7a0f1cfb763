/* Prints the nanoseconds that each of five calls takes, over the adapter that does nothing.
 *
 * usage: calls LOADER THREADS [direct]
 * With `direct`, the timed calls go straight through the adapter's table.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <ur_ddi.h>

enum { CASES = 5, ROUNDS = 8, ARGS = 8, ALLOCATION = 4096, MOST_THREADS = 64 };
/* Long enough to take in what is paid now and then, such as a buffer being written out. */
static const double ROUND_NS = 2e6;

#define FIND(name) ((__typeof__(&name))dlsym(loader, #name))
#define CHECK(call) do { if (call) { fprintf(stderr, "%s failed\n", #call); exit(1); } } while (0)

static void *loader;
static ur_dditable_t api;
static ur_context_handle_t context;
static ur_device_handle_t device;
static ur_kernel_handle_t kernel;
static pthread_barrier_t barrier;
static double total_ns[CASES][ROUNDS];
static pthread_mutex_t total_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
  ur_queue_handle_t queue;
  void *from, *to;
  ur_exp_kernel_arg_properties_t args[ARGS];
} work;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

/* The nanoseconds that `count` calls of one case take. */
static double run(int which, long count, const work *on) {
  const size_t global = 1024;
  const ur_queue_handle_t queue = on->queue;
  ur_event_handle_t event;
  const double start = now();
#define REPEAT(calls) while (count--) CHECK(calls); break
  switch (which) {
  case 0: REPEAT(api.Queue.pfnFlush(queue));
  case 1: REPEAT(api.Enqueue.pfnUSMMemcpy(queue, false, on->to, on->from, 64, 0, NULL, NULL));
  case 2: REPEAT(api.EnqueueExp.pfnKernelLaunchWithArgsExp(queue, kernel, 1, NULL, &global, NULL, ARGS, on->args,
                                                           NULL, 0, NULL, NULL));
  case 3: REPEAT(api.Queue.pfnRetain(queue) || api.Queue.pfnRelease(queue));
  case 4: REPEAT(api.Enqueue.pfnEventsWait(queue, 0, NULL, &event) || api.Event.pfnRelease(event));
  }
  return now() - start;
}

static void *measure(void *unused) {
  static const int value;
  work on;
  CHECK(FIND(urQueueCreate)(context, device, NULL, &on.queue));
  CHECK(FIND(urUSMDeviceAlloc)(context, device, NULL, NULL, ALLOCATION, &on.from));
  CHECK(FIND(urUSMDeviceAlloc)(context, device, NULL, NULL, ALLOCATION, &on.to));
  for (uint32_t i = 0; i < ARGS; i++) {
    const ur_structure_type_t tag = UR_STRUCTURE_TYPE_EXP_KERNEL_ARG_PROPERTIES;
    on.args[i] = i % 2 ? (ur_exp_kernel_arg_properties_t){tag, NULL, UR_EXP_KERNEL_ARG_TYPE_VALUE, i, sizeof value, {.value = &value}}
                       : (ur_exp_kernel_arg_properties_t){tag, NULL, UR_EXP_KERNEL_ARG_TYPE_POINTER, i, sizeof on.to, {.pointer = on.to}};
  }
  for (int which = 0; which < CASES; which++) {
    run(which, 16, &on);
    const long batch = 1 + ROUND_NS / 50 / (run(which, 16, &on) / 16);
    for (int round = 0; round < ROUNDS; round++) {
      double ns = 0, calls = 0;
      pthread_barrier_wait(&barrier);
      for (; ns < ROUND_NS; calls += batch) ns += run(which, batch, &on);
      pthread_mutex_lock(&total_lock);
      total_ns[which][round] += ns / calls;
      pthread_mutex_unlock(&total_lock);
    }
  }
  CHECK(FIND(urUSMFree)(context, on.from) || FIND(urUSMFree)(context, on.to) || FIND(urQueueRelease)(on.queue));
  return unused;
}

int main(int argc, char **argv) {
  ur_adapter_handle_t adapter;
  ur_platform_handle_t platform;
  ur_program_handle_t program;
  pthread_t threads[MOST_THREADS];
  const int count = argc > 2 ? atoi(argv[2]) : 0;
  CHECK(count < 1 || count > MOST_THREADS);
  CHECK(!(loader = dlopen(argv[1], RTLD_NOW)));
  CHECK(FIND(urLoaderInit)(0, NULL));
  CHECK(FIND(urAdapterGet)(1, &adapter, NULL));
  CHECK(FIND(urPlatformGet)(adapter, 1, &platform, NULL));
  CHECK(FIND(urDeviceGet)(platform, UR_DEVICE_TYPE_ALL, 1, &device, NULL));
  CHECK(FIND(urContextCreate)(1, &device, NULL, &context));
  CHECK(FIND(urProgramCreateWithIL)(context, "none", 4, NULL, &program));
  CHECK(FIND(urKernelCreate)(program, "idle", &kernel));

  api.Queue.pfnFlush = FIND(urQueueFlush);
  api.Queue.pfnRetain = FIND(urQueueRetain);
  api.Queue.pfnRelease = FIND(urQueueRelease);
  api.Event.pfnRelease = FIND(urEventRelease);
  api.Enqueue.pfnEventsWait = FIND(urEnqueueEventsWait);
  api.Enqueue.pfnUSMMemcpy = FIND(urEnqueueUSMMemcpy);
  api.EnqueueExp.pfnKernelLaunchWithArgsExp = FIND(urEnqueueKernelLaunchWithArgsExp);
  if (argc > 3) api = **(ur_dditable_t **)adapter;

  pthread_barrier_init(&barrier, NULL, count);
  for (int i = 0; i < count; i++) CHECK(pthread_create(&threads[i], NULL, measure, NULL));
  for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
  CHECK(FIND(urKernelRelease)(kernel) || FIND(urProgramRelease)(program) || FIND(urContextRelease)(context));
  CHECK(FIND(urAdapterRelease)(adapter) || FIND(urLoaderTearDown)());

  for (int which = 0; which < CASES; which++) {
    double best = total_ns[which][0];
    for (int round = 1; round < ROUNDS; round++)
      if (total_ns[which][round] < best) best = total_ns[which][round];
    printf("%f\n", best / count);
  }
}
