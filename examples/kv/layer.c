/* A layer that prints each key which is put. Build it as libkv_layer_puts.so, and set KV_ENABLE_LAYERS=puts. */
#include <kv_layer.h>
#include <stdio.h>

static const kv_layer_table_t *next;

static kv_result_t put(kv_store_handle_t store, const char *key, size_t size, const void *value) {
  printf("put: %s\n", key ? key : "(null)");
  return next->kvStorePut(store, key, size, value);
}

static const char *start(const kv_layer_table_t *below, kv_layer_table_t *own) {
  next = below;
  own->kvStorePut = put;
  return NULL;
}

KV_EXPORT_LAYER(start, NULL);
