/* Says what each backend answers, and leaks a store of each that makes one. */
#include <shop_api.h>
#include <stdio.h>

int main(void) {
  shop_backend_handle_t backends[4];
  uint32_t total = 0;
  if (shopBackendGet(4, backends, &total)) return 1;
  for (uint32_t index = 0; index < total; index++) {
    uint32_t count = 0;
    shop_store_handle_t store;
    int counted = shopBackendCount(backends[index], &count), flushed = shopBackendFlush(backends[index]);
    int created = shopStoreCreate(backends[index], NULL, &store);
    printf("count %d: %u, flush %d, create %d\n", counted, count, flushed, created);
  }
  return 0;
}
