/* Links the library, and calls it before `main` and after it. */
#include "shelf.h"

static shelf_case opened;

__attribute__((constructor)) static void start(void) { shelf_open("module", SHELF_READ, &opened); }
__attribute__((destructor)) static void stop(void) { shelf_close(opened); }

double module_sum(int left, double right) { return shelf_sum(left, right); }
