/* The function that caller.c lacks. */
#include "portable.h"

FUNCTION u32 triple(u32 value) { return value * 3; }
