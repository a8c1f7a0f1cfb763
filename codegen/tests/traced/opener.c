/* Opens a library twice over, and calls one of its functions each time.
 *
 * usage: opener LIBRARY FUNCTION
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
  const int modes[] = {RTLD_LAZY, RTLD_NOW | RTLD_DEEPBIND};
  for (int round = 0; round < 2 && count > 2; round++) {
    void *library = dlopen(arguments[1], modes[round]);
    double (*sum)(int, double) = (double (*)(int, double))dlsym(library, arguments[2]);
    printf("%.1f\n", sum(round, 0.5));
    dlclose(library);
  }
}
