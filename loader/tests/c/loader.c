#include "check.h"
#include <unistd.h>
#include <ur_ddi.h>

/* Prints the number of adapters, and the name of each device that the selector leaves. */
static void devices(void) {
  ur_adapter_handle_t adapters[8] = {0};
  ur_device_handle_t selected[8];
  uint32_t count, found;
  char name[256];
  alarm(60);
  OK(urLoaderInit(0, NULL));
  OK(urAdapterGet(8, adapters, &count));
  printf("%u:", count);
  for (uint32_t i = 0; i < 8; i++) HOLDS((adapters[i] != NULL) == (i < count));
  for (uint32_t i = 0; i < count; i++) {
    OK(urPlatformGet(adapters[i], 1, &platform, NULL));
    if (urDeviceGetSelected(platform, UR_DEVICE_TYPE_ALL, 8, selected, &found)) found = 0, printf(" malformed");
    for (uint32_t j = 0; j < found; j++) {
      OK(urDeviceGetInfo(selected[j], UR_DEVICE_INFO_NAME, sizeof name, name, NULL));
      printf(" %s", name);
    }
  }
  OK(urLoaderTearDown());
}

static void counted_init(void) {
  uint32_t count;
  FAILS(UNINITIALIZED, urAdapterGet(0, NULL, &count));
  FAILS(UNINITIALIZED, urLoaderTearDown());
  FAILS(INVALID_ENUMERATION, urLoaderInit(1 << 20, NULL));
  for (int round = 0; round < 3; round++) {
    start();
    OK(urLoaderInit(0, NULL));
    OK(urLoaderTearDown());
    OK(urQueueFinish(queue));
    stop();
    FAILS(UNINITIALIZED, urAdapterGet(0, NULL, &count));
  }
}

static void configuration(void) {
  ur_loader_config_handle_t config;
  const ur_loader_config_info_t layers = UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS;
  char names[512];
  size_t size;
  uint32_t count;
  OK(urLoaderConfigCreate(&config));
  OK(urLoaderConfigRetain(config));
  OK(urLoaderConfigGetInfo(config, UR_LOADER_CONFIG_INFO_REFERENCE_COUNT, sizeof count, &count, NULL));
  HOLDS(count == 2);
  OK(urLoaderConfigGetInfo(config, layers, 0, NULL, &size));
  FAILS(INVALID_SIZE, urLoaderConfigGetInfo(config, layers, size - 1, names, NULL));
  OK(urLoaderConfigGetInfo(config, layers, size, names, NULL));
  HOLDS(strstr(names, "UR_LAYER_FULL_VALIDATION;") && strstr(names, "UR_LAYER_TRACING"));
  FAILS(LAYER_NOT_PRESENT, urLoaderConfigEnableLayer(config, "UR_LAYER"));
  OK(urLoaderConfigEnableLayer(config, "UR_LAYER_PARAMETER_VALIDATION"));
  OK(urLoaderInit(0, config));
  open_device();
  FAILS(INVALID_EVENT_WAIT_LIST, urEnqueueEventsWait(queue, 1, NULL, NULL));
}

static void null_handles(void) {
  ur_event_handle_t none = NULL;
  start();
  FAILS(INVALID_NULL_HANDLE, urQueueFinish(NULL));
  FAILS(INVALID_NULL_HANDLE, urEventWait(1, &none));
  FAILS(INVALID_NULL_POINTER, urEventWait(1, NULL));
  FAILS(INVALID_NULL_HANDLE, urQueueCreate(context, NULL, NULL, &queue));
}

static void empty_slot(void) {
  OK(urLoaderInit(0, NULL));
  OK(urAdapterGet(1, &adapter, NULL));
  FAILS(UNSUPPORTED_FEATURE, urAdapterRetain(adapter));
}

static void getters(void) {
  struct { ur_queue_dditable_t table; int canary; } filled = {.canary = 7};
  FAILS(UNSUPPORTED_VERSION, urGetQueueProcAddrTable((ur_api_version_t)UR_MAKE_VERSION(1, 0), &filled.table));
  FAILS(INVALID_NULL_POINTER, urGetQueueProcAddrTable(UR_API_VERSION_CURRENT, NULL));
  OK(urGetQueueProcAddrTable(UR_API_VERSION_CURRENT, &filled.table));
  start();
  OK(filled.table.pfnFinish(queue));
  HOLDS(filled.canary == 7);
}

static void second_init(void) {
  ur_loader_config_handle_t config;
  OK(urLoaderInit(0, NULL));
  OK(urLoaderConfigCreate(&config));
  OK(urLoaderConfigEnableLayer(config, "ur_layer_leak_checking"));
  OK(urLoaderInit(0, config));
}

int main(int argc, char **argv) {
  SCENARIO(devices);
  SCENARIO(counted_init);
  SCENARIO(configuration);
  SCENARIO(null_handles);
  SCENARIO(empty_slot);
  SCENARIO(getters);
  SCENARIO(second_init);
  return 2;
}
