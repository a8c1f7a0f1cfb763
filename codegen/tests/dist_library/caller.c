#include <gl_api.h>
#include <stdio.h>

int main(void) {
  uint32_t total = 0;
  if (glGetShelves(0, NULL, &total)) return 1;
  printf("shelves: %u\n", total);
  return 0;
}
