#include "check.h"

static void flushes(void) {
  start_mocked();
  OK(urQueueFlush(queue));
  stop();
}

static void flushes_twice(void) {
  flushes();
  flushes();
}

static void is_refused(void) {
  start_mocked();
  FAILS(INVALID_NULL_HANDLE, urQueueFlush(NULL));
}

static void configured(void) {
  ur_loader_config_handle_t config;
  char names[512];
  size_t size;
  OK(urLoaderConfigCreate(&config));
  OK(urLoaderConfigGetInfo(config, UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS, 0, NULL, &size));
  OK(urLoaderConfigGetInfo(config, UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS, size, names, NULL));
  puts(strstr(names, "UR_LAYER_TRACING"));
  FAILS(LAYER_NOT_PRESENT, urLoaderConfigEnableLayer(config, "missing"));
  OK(urLoaderConfigEnableLayer(config, "b"));
  OK(urLoaderConfigSetMockingEnabled(config, true));
  OK(urLoaderInit(0, config));
  open_device();
  OK(urQueueFlush(queue));
}

/* Prints the result of an allocation of each kind, and of one more. */
static void allocates(void) {
  void *memory;
  start_mocked();
  printf("%d", urUSMHostAlloc(context, NULL, NULL, 8, &memory) != UR_RESULT_SUCCESS);
  printf("%d", urUSMDeviceAlloc(context, device, NULL, NULL, 8, &memory) != UR_RESULT_SUCCESS);
  printf("%d", urUSMSharedAlloc(context, device, NULL, NULL, 8, &memory) != UR_RESULT_SUCCESS);
  printf("%d", urUSMHostAlloc(context, NULL, NULL, 8, &memory) != UR_RESULT_SUCCESS);
}

int main(int argc, char **argv) {
  SCENARIO(flushes);
  SCENARIO(flushes_twice);
  SCENARIO(is_refused);
  SCENARIO(configured);
  SCENARIO(allocates);
  return 2;
}
