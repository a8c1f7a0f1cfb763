/* An adapter with one function of the frozen tables, and one that came later. */
#include <shop_adapter.h>

static shop_result_t get(uint32_t capacity, shop_backend_handle_t *backends, uint32_t *total);

static shop_result_t count(shop_backend_handle_t backend, uint32_t *stores) {
  (void)backend;
  *stores = 42;
  return SHOP_RESULT_SUCCESS;
}

static const shop_dditable_t TABLES = {.Backend.pfnGet = get};
static const shop_tenon_later_t LATER = {.shopBackendCount = count};
static struct { const shop_dditable_t *tables; } only = {&TABLES};

static shop_result_t get(uint32_t capacity, shop_backend_handle_t *backends, uint32_t *total) {
  if (backends && capacity) backends[0] = (shop_backend_handle_t)&only;
  if (total) *total = 1;
  return SHOP_RESULT_SUCCESS;
}

SHOP_EXPORT_ADAPTER(&TABLES, &LATER);
