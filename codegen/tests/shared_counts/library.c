#include "kn_api.h"

static kn_result_t see(uint32_t count, uint32_t *seen) {
  *seen = count;
  return KN_RESULT_SUCCESS;
}

kn_result_t knKilnName(uint32_t count, const uint32_t *heats, uint32_t *seen, const char *const *names) { return see(count, seen); }
kn_result_t knKilnChange(uint32_t count, const uint32_t *heats, uint32_t *seen, uint32_t *levels) { return see(count, seen); }
kn_result_t knKilnFill(uint32_t count, const uint32_t *heats, uint32_t *seen, void *room) { return see(count, seen); }
kn_result_t knKilnPair(uint32_t count, const uint32_t *heats, uint32_t *seen, const uint32_t *pairs) { return see(count, seen); }

kn_result_t knKilnMake(uint32_t count, const uint32_t *heats, uint32_t *seen, uint32_t *made) {
  for (uint32_t index = 0; index < count; index++) made[index] = heats ? heats[index] : 7;
  return see(count, seen);
}
