/* An adapter of another maker's, with two devices. Macros say what it is, and what is wrong with it. */
#include <string.h>
#include <ur_ddi.h>

static ur_dditable_t table;
#ifdef FEW_GETTERS
#define GETTER(name) \
  ur_result_t urGet##name##ProcAddrTable(ur_api_version_t version, __typeof__(table.name) *to) { return *to = table.name, 0; }
GETTER(Adapter) GETTER(Platform) GETTER(Device)
#else
#include "getters.h"
#endif

/* What its handles point to. */
#ifdef CALLS_OWN_GETTERS
static ur_dditable_t of_handles;
#else
#define of_handles table
#endif

#ifndef GET_RESULT
#define GET_RESULT UR_RESULT_SUCCESS
#endif

typedef struct { const ur_dditable_t *table; const char *name; } object;
static object adapter = {&of_handles, ""}, platform = {&of_handles, ""};
static object devices[] = {{&of_handles, NAME "0"}, {&of_handles, NAME "1"}};

static ur_result_t list(object *items, uint32_t count, uint32_t room, object **out, uint32_t *total) {
  for (uint32_t i = 0; out && i < count && i < room; i++) out[i] = &items[i];
  if (total) *total = count;
  return UR_RESULT_SUCCESS;
}

static ur_result_t answer(const void *value, size_t size, void *out, size_t *total) {
  if (out) memcpy(out, value, size);
  if (total) *total = size;
  return UR_RESULT_SUCCESS;
}

static ur_result_t get_adapters(uint32_t room, object **out, uint32_t *total) {
  return list(&adapter, 1, room, out, total), GET_RESULT;
}

static ur_result_t get_platforms(object *of, uint32_t room, object **out, uint32_t *total) {
  return list(&platform, 1, room, out, total);
}

static ur_result_t get_devices(object *of, int kind, uint32_t room, object **out, uint32_t *total) {
  return list(devices, kind == UR_DEVICE_TYPE_ALL || kind == KIND ? 2 : 0, room, out, total);
}

static ur_result_t platform_info(object *of, int query, size_t size, void *out, size_t *total) {
  const uint32_t backend = BACKEND;
  const object *owner = &adapter;
  if (query == UR_PLATFORM_INFO_ADAPTER) return answer(&owner, sizeof owner, out, total);
  return query == UR_PLATFORM_INFO_BACKEND ? answer(&backend, 4, out, total) : UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION;
}

static ur_result_t device_info(object *of, int query, size_t size, void *out, size_t *total) {
  const uint32_t kind = KIND;
  if (query == UR_DEVICE_INFO_NAME) return answer(of->name, strlen(of->name) + 1, out, total);
  return query == UR_DEVICE_INFO_TYPE ? answer(&kind, 4, out, total) : UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION;
}

#ifdef EXPORTS_FUNCTIONS
ur_result_t urAdapterGet(uint32_t room, ur_adapter_handle_t *out, uint32_t *total) {
  return get_adapters(room, (object **)out, total);
}

ur_result_t urPlatformGet(ur_adapter_handle_t of, uint32_t room, ur_platform_handle_t *out, uint32_t *total) {
  return get_platforms((object *)of, room, (object **)out, total);
}
#endif

#ifdef ASKS_THE_LOADER
static ur_result_t ask_loader(uint32_t room, ur_adapter_handle_t *out, uint32_t *total) { return urAdapterGet(room, out, total); }
#endif

#ifdef STARTS_THE_LOADER
__attribute__((constructor)) static void start_loader(void) { urLoaderInit(0, NULL); }
__attribute__((destructor)) static void stop_loader(void) { urLoaderTearDown(); }
#endif

#define SET(slot, function) table.slot = (__typeof__(table.slot))(void (*)(void))function

__attribute__((constructor)) static void fill_table(void) {
  SET(Adapter.pfnGet, get_adapters);
  SET(Platform.pfnGet, get_platforms);
  SET(Platform.pfnGetInfo, platform_info);
  SET(Device.pfnGet, get_devices);
  SET(Device.pfnGetInfo, device_info);
#ifdef EXPORTS_FUNCTIONS
  SET(Adapter.pfnGet, urAdapterGet);
  SET(Platform.pfnGet, urPlatformGet);
#endif
#ifdef ADAPTER_GET
  SET(Adapter.pfnGet, ADAPTER_GET);
#endif
#ifdef CALLS_OWN_GETTERS
  urGetAdapterProcAddrTable(UR_API_VERSION_CURRENT, &of_handles.Adapter);
  urGetPlatformProcAddrTable(UR_API_VERSION_CURRENT, &of_handles.Platform);
  urGetDeviceProcAddrTable(UR_API_VERSION_CURRENT, &of_handles.Device);
#endif
}
