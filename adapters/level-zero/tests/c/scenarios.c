/* What only the software driver can show: its counts of calls, a timer that stands still, and failures. */
#include "steered.h"
#include <sys/mman.h>
#include <time.h>

/* Prints the driver's calls for a launch: all, appends, arguments set, and objects made; then the host's ns. */
static void steady_launches(void) {
  enum { LAUNCHES = 200, KINDS = 4 };
  const char *kinds[KINDS] = {"ze", "Append", "SetArgument", "Create"};
  uint64_t before[KINDS];
  double best = 1e18;
  start_steered(), build("globals.spv", "bump");
  void *words = device_memory(64);
  for (int round = 0; round < 20; round++) {
    struct timespec from, to;
    OK(urQueueFinish(queue));
    for (int kind = 0; kind < KINDS; kind++) before[kind] = count(kinds[kind]);
    clock_gettime(CLOCK_MONOTONIC, &from);
    for (int i = 0; i < LAUNCHES; i++) OK((addend++, launch(words, 2, NULL, NULL)));
    clock_gettime(CLOCK_MONOTONIC, &to);
    const double ns = (to.tv_sec - from.tv_sec) * 1e9 + to.tv_nsec - from.tv_nsec;
    if (ns < best) best = ns;
  }
  for (int kind = 0; kind < KINDS; kind++) printf("%g ", (double)(count(kinds[kind]) - before[kind]) / LAUNCHES);
  printf("%.0f\n", best / LAUNCHES);
  OK(urQueueFinish(queue));
  finish(words);
}

static void an_offset_is_read_only_as_far_as_it_goes(void) {
  char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  size_t *offset = (size_t *)(pages + 4096) - 1;
  uint32_t seen[4][15]; /* Each work-item's starts with its global id. */
  HOLDS(mprotect(pages + 4096, 4096, PROT_NONE) == 0);
  *offset = 4;
  start_steered(), build("main.spv", "ids");
  void *words = device_memory(sizeof seen);
  OK(launch(words, 1, offset, NULL));
  OK(urEnqueueUSMMemcpy(queue, true, seen, words, sizeof seen, 0, NULL, NULL));
  for (uint32_t i = 0; i < 4; i++) HOLDS(seen[i][0] == 4 + i && seen[i][1] == 0 && seen[i][2] == 0);
  finish(words);
}

static uint64_t timestamp(void) {
  ur_event_handle_t event;
  uint64_t time;
  OK(urEnqueueTimestampRecordingExp(queue, false, 0, NULL, &event));
  OK(urEventGetProfilingInfo(event, UR_PROFILING_INFO_COMMAND_END, sizeof time, &time, NULL));
  OK(urEventRelease(event) || urQueueFinish(queue));
  return time;
}

static void a_recycled_event_has_its_own_exact_time(void) {
  start_steered();
  HOLDS(set("frozen=1"));
  timestamp();
  const uint64_t first = timestamp(), made = count("zeEventCreate");
  HOLDS(set("advance=19200000"));
  HOLDS(timestamp() - first == 1000000000 && count("zeEventCreate") == made);
  stop();
}

static void a_lost_device_is_reported(void) {
  ur_event_handle_t event;
  ur_event_status_t status;
  start_steered(), build("globals.spv", "bump");
  void *words = device_memory(64);
  HOLDS(set("delay=100000"));
  OK(launch(words, 2, NULL, &event));
  HOLDS(set("lost=1"));
  FAILS(DEVICE_LOST, urEventWait(1, &event));
  HOLDS(strstr(last_error(), "ZE_RESULT_ERROR_DEVICE_LOST"));
  FAILS(DEVICE_LOST, launch(words, 2, NULL, NULL));
  FAILS(DEVICE_LOST, urQueueFinish(queue));
  OK(urEventGetInfo(event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL) || urEventRelease(event));
  HOLDS(status == UR_EVENT_STATUS_ERROR);
  finish(words);
}

static void exhaustion_empties_the_cache_and_then_is_an_error(void) {
  void *refused;
  start_steered();
  HOLDS(set("memory=3000000"));
  OK(urUSMFree(context, device_memory(2 << 20)));
  void *held = device_memory(3 << 19);
  FAILS(OUT_OF_DEVICE_MEMORY, urUSMDeviceAlloc(context, device, NULL, NULL, 2 << 20, &refused));
  FAILS(OUT_OF_HOST_MEMORY, urUSMHostAlloc(context, NULL, NULL, 2 << 20, &refused));
  OK(urUSMFree(context, held));
  stop();
}

/* The driver refuses the first thing that it is asked to make, then the second, and so on. */
static void any_refusal_leaks_nothing(void) {
  start_steered();
  const uint64_t live = count("live");
  for (uint64_t turn = 1, refused = -1; refused != count("refused"); turn++) {
    char setting[32], host[1 << 13];
    ur_context_handle_t own = NULL;
    ur_queue_handle_t on = NULL;
    void *memory = NULL;
    ur_result_t result;
    refused = count("refused");
    sprintf(setting, "refuse=%d", (int)turn);
    HOLDS(set(setting));
    (void)((result = urContextCreate(1, &device, NULL, &own)) || (result = urQueueCreate(own, device, NULL, &on)) ||
           (result = urUSMDeviceAlloc(own, device, NULL, NULL, sizeof host, &memory)) ||
           (result = urEnqueueUSMFill(on, memory, 32, "thirty-two bytes, all different.", sizeof host, 0, NULL, NULL)) ||
           (result = urEnqueueUSMMemcpy(on, true, host, memory, sizeof host, 0, NULL, NULL)));
    HOLDS(!result || result == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY || result == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
    HOLDS(set("refuse=0") && (turn > 1 || result));
    OK((memory && urUSMFree(own, memory)) || (on && urQueueRelease(on)) || (own && urContextRelease(own)));
    HOLDS(count("live") == live);
  }
  stop();
}

int main(int argc, char **argv) {
  SCENARIO(steady_launches);
  SCENARIO(an_offset_is_read_only_as_far_as_it_goes);
  SCENARIO(a_recycled_event_has_its_own_exact_time);
  SCENARIO(a_lost_device_is_reported);
  SCENARIO(exhaustion_empties_the_cache_and_then_is_an_error);
  SCENARIO(any_refusal_leaks_nothing);
  return 2;
}
