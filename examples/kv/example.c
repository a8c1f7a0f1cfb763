/* Keeps a value in a store of the first backend, and reads it back. */
#include <kv_api.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) check(call, #call)

static void check(kv_result_t result, const char *call) {
    if (result != KV_RESULT_SUCCESS) {
        fprintf(stderr, "%s failed with %d\n", call, (int)result);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    kv_backend_handle_t backend;
    uint32_t backends;
    CHECK(kvBackendGet(1, &backend, &backends));
    if (backends == 0) {
        fputs("no adapter was found\n", stderr);
        return EXIT_FAILURE;
    }
    char name[64];
    CHECK(kvBackendGetInfo(backend, KV_BACKEND_INFO_NAME, sizeof name, name, NULL));
    printf("backend: %s\n", name);

    kv_store_desc_t desc = {KV_STORE_FLAG_WRITE_ONCE, 0};
    kv_store_handle_t store;
    CHECK(kvStoreCreate(backend, &desc, &store));
    CHECK(kvStorePut(store, "greeting", 5, "hello"));

    uint8_t value[16];
    size_t size;
    CHECK(kvStoreGet(store, "greeting", sizeof value, value, &size));
    printf("greeting: %.*s\n", (int)size, (const char *)value);

    if (kvStorePut(store, "greeting", 3, "bye") == KV_RESULT_ERROR_EXISTS) {
        const char *message;
        int32_t code;
        CHECK(kvBackendGetLastError(backend, &message, &code));
        printf("refused: %s\n", message);
    }
    CHECK(kvStoreRelease(store));
    return EXIT_SUCCESS;
}
