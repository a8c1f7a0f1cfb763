/* Clients call in while a thread ends or the process exits, when the libraries' thread-locals may have gone. */
#include "check.h"
#include <pthread.h>
#include <unistd.h>

static char *memory;
static ur_event_handle_t event;

/* It uses every thread-local that a thread can have, the last error among them. */
static void work(void) {
  const char zero = 0;
  memory = device_memory(64);
  OK(urEnqueueUSMFill(queue, memory, 1, &zero, 64, 0, NULL, &event));
  HOLDS(urUSMDeviceAlloc(context, device, NULL, NULL, 0, &(void *){NULL}) != UR_RESULT_SUCCESS && *last_error());
}

static void release(void) {
  HOLDS(urUSMDeviceAlloc(context, device, NULL, NULL, 0, &(void *){NULL}) == UR_RESULT_ERROR_INVALID_USM_SIZE);
  HOLDS(last_error());
  OK(urEventWait(1, &event));
  OK(urEventRelease(event));
  OK(urUSMFree(context, memory));
  stop();
  fputs("released", stdout);
}

static void release_for_key(void *value) { release(); }

/* The C library runs the destructor of a key after those of the thread-locals. */
static void *work_and_end(void *key) {
  start(), work();
  HOLDS(pthread_setspecific(*(pthread_key_t *)key, key) == 0);
  return NULL;
}

static void as_a_thread_ends(void) {
  pthread_key_t key;
  pthread_t thread;
  HOLDS(pthread_key_create(&key, release_for_key) == 0);
  HOLDS(pthread_create(&thread, NULL, work_and_end, &key) == 0 && pthread_join(thread, NULL) == 0);
}

/* The first handler runs last, after the thread-locals' destructors and the libraries' own handlers. */
static void as_the_process_exits(void) {
  HOLDS(atexit(release) == 0);
  start(), work();
}

int main(int argc, char **argv) {
  alarm(60);
  SCENARIO(as_a_thread_ends);
  SCENARIO(as_the_process_exits);
  return 2;
}
