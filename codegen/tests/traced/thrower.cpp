// Throws through the library.
#include <cstdio>
extern "C" {
#include "shelf.h"
}

int main() {
  try {
    shelf_visit([](void *) { throw 5; }, nullptr);
  } catch (int thrown) {
    std::printf("%.0f\n", shelf_sum(thrown, 0));
  }
}
