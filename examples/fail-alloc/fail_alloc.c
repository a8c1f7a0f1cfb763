/* Makes the allocation of USM whose number is in FAIL_ALLOC fail. */
#include <stdio.h>
#include <stdlib.h>
#include <ur_layer.h>

static const ur_layer_table_t *next;
static _Atomic long countdown;

static ur_result_t host_alloc(ur_context_handle_t context, const ur_usm_desc_t *desc,
                              ur_usm_pool_handle_t pool, size_t size, void **memory) {
  if (--countdown == 0) return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  return next->urUSMHostAlloc(context, desc, pool, size, memory);
}

static ur_result_t device_alloc(ur_context_handle_t context, ur_device_handle_t device, const ur_usm_desc_t *desc,
                                ur_usm_pool_handle_t pool, size_t size, void **memory) {
  if (--countdown == 0) return UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  return next->urUSMDeviceAlloc(context, device, desc, pool, size, memory);
}

static ur_result_t shared_alloc(ur_context_handle_t context, ur_device_handle_t device, const ur_usm_desc_t *desc,
                                ur_usm_pool_handle_t pool, size_t size, void **memory) {
  if (--countdown == 0) return UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  return next->urUSMSharedAlloc(context, device, desc, pool, size, memory);
}

static const char *start(const ur_layer_table_t *below, ur_layer_table_t *own) {
  const char *text = getenv("FAIL_ALLOC");
  long number;
  if (!text || sscanf(text, "%ld", &number) != 1) return "set FAIL_ALLOC to a number";
  countdown = number;
  next = below;
  own->urUSMHostAlloc = host_alloc;
  own->urUSMDeviceAlloc = device_alloc;
  own->urUSMSharedAlloc = shared_alloc;
  return NULL;
}

UR_EXPORT_LAYER(start, NULL);
