/* A variable that belongs to the program. */
#include "portable.h"

VARIABLE u32 counters[4] = {10, 20, 30, 40};

KERNEL(bump, GLOBAL u32 *, out, u32, amount) {
  EACH_ITEM out[INDEX] = counters[INDEX] += amount;
}
