/* Prints the nanoseconds that each of the idle library's functions takes, in the best of some rounds. */
#include "idle.h"
#include <stdio.h>
#include <time.h>

/* A round is long enough to take in what is paid now and then, such as a buffer growing. */
enum { CASES = 3, ROUNDS = 8, CALLS = 20000 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

static double time_a_call(int which) {
  static char thing;
  const double start = now();
#define REPEAT(call) for (int count = 0; count < CALLS; count++) call; break
  switch (which) {
  case 0: REPEAT(idleOne(&thing));
  case 1: REPEAT(idleSix(&thing, count, 2, 3, 4.5, true));
  case 2: REPEAT(idleText(&thing, "select name from things"));
  }
  return (now() - start) / CALLS;
}

int main(void) {
  for (int which = 0; which < CASES; which++) {
    double best = time_a_call(which);
    for (int round = 1; round < ROUNDS; round++) {
      const double time = time_a_call(which);
      if (time < best) best = time;
    }
    printf("%f\n", best);
  }
}
