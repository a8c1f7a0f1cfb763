#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int idleOne(void *thing);
int idleSix(void *thing, int a, uint64_t b, size_t c, double d, bool e);
int idleText(void *thing, const char *text);
