/* Prints the bytes of some values, as bytes.rs does. */
#include <pix_api.h>
#include <stdio.h>
#include <string.h>

static void show(const char *name, const void *value, size_t size, size_t align) {
  printf("%s: %zu/%zu", name, size, align);
  for (size_t at = 0; at < size; at++) printf(" %02x", ((const unsigned char *)value)[at]);
  printf("\n");
}

#define ZEROED(type, name) type name; memset(&name, 0, sizeof name)
#define SHOW(name) show(#name, &name, sizeof name, __alignof__(__typeof__(name)))
#define SHOW_CONSTANT(name, value) __typeof__(value) name = value; SHOW(name)

int main(void) {
  ZEROED(PixHeader, header);
  header.depth = 5, header.shift = -3, header.palette = 7;
  SHOW(header);
  ZEROED(PixStraddle, straddle);
  straddle.first = 1, straddle.low = 0x155, straddle.wide = 0xab12345678, straddle.tilt = PIX_TILT_LEFT;
  straddle.is_set = true, straddle.last = -2;
  SHOW(straddle);
  printf("%d %llx %d %d\n", straddle.low, (unsigned long long)straddle.wide, straddle.tilt, header.shift);
  ZEROED(PixTight, tight);
  tight.first = 1, tight.across = 0x7edcba98, tight.more = -64, tight.last = 9;
  SHOW(tight);
  ZEROED(PixPadded, padded);
  padded.last = 2;
  SHOW(padded);
  ZEROED(PixRoomy, roomy);
  roomy.class = 3;
  SHOW(roomy);
  ZEROED(PixEither, either);
  either.few = 21;
  SHOW(either);
  PixTilt right = PIX_TILT_RIGHT;
  SHOW(right);
  PixReach far = PIX_REACH_FAR;
  SHOW(far);
  PixUsage shared = PIX_USAGE_SHARED;
  SHOW(shared);
  SHOW_CONSTANT(lowest, PIX_LOWEST);
  SHOW_CONSTANT(below, PIX_BELOW);
  SHOW_CONSTANT(third, PIX_THIRD);
  SHOW_CONSTANT(gamma, PIX_GAMMA);
  SHOW_CONSTANT(whole, PIX_WHOLE);
  SHOW_CONSTANT(no_file, PIX_NO_FILE);
}
