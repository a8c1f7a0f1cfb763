#include "idle.h"

int idleOne(void *thing) { return 0; }
int idleSix(void *thing, int a, uint64_t b, size_t c, double d, bool e) { return 0; }
int idleText(void *thing, const char *text) { return 0; }
