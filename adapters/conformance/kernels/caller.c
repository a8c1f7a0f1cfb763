/* A kernel that must be linked with callee.c. */
#include "portable.h"

FUNCTION u32 triple(u32 value);

KERNEL(call, GLOBAL u32 *, words) {
  EACH_ITEM words[INDEX] = triple(words[INDEX]);
}
