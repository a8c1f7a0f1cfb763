#include "check.h"
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_bool is_done;
static atomic_long rounds;

/* Calls that reach each table of the layers. */
static void use_everything(void) {
  ur_queue_handle_t own;
  ur_event_handle_t event;
  uint32_t count;
  char *memory = device_memory(64);
  OK(urAdapterGet(0, NULL, &count));
  OK(urQueueCreate(context, device, NULL, &own));
  OK(urEnqueueUSMFill(own, memory, 1, "x", 64, 0, NULL, &event));
  OK(urEventRelease(event));
  OK(urQueueRelease(own));
  OK(urUSMFree(context, memory));
}

static void *keep_calling(void *unused) {
  while (!is_done) use_everything(), rounds++;
  return NULL;
}

/* Forks beside a thread that makes calls, and prints how many rounds of them it has made. */
static void fork_often(void (*in_child)(void)) {
  pthread_t other;
  start_mocked();
  HOLDS(pthread_create(&other, NULL, keep_calling, NULL) == 0);
  for (int i = 0; i < 60; i++) {
    int status;
    for (long seen = rounds; rounds == seen;) usleep(100);
    if (fork() == 0) {
      alarm(20);
      if (in_child) in_child();
      exit(0);
    }
    wait(&status);
    HOLDS(WIFEXITED(status) && WEXITSTATUS(status) == 0);
  }
  is_done = true;
  pthread_join(other, NULL);
  printf("rounds: %ld\n", (long)rounds);
  stop();
}

static void children_exit(void) { fork_often(NULL); }

static void children_call(void) { fork_often(use_everything); }

static void both_leak(void) {
  start_mocked();
  device_memory(24);
  if (fork() == 0) device_memory(48), exit(0);
  wait(NULL);
}

static void parent_vanishes(void) {
  start_mocked();
  OK(urQueueFlush(queue));
  if (fork() != 0) wait(NULL), _exit(0);
}

int main(int argc, char **argv) {
  SCENARIO(children_exit);
  SCENARIO(children_call);
  SCENARIO(both_leak);
  SCENARIO(parent_vanishes);
  return 2;
}
