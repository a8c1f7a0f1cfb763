// An XPTI subscriber that prints what it hears of fills and of the CUDA driver's launches.
#include <cstdio>
#include <cstring>
#include <ur_api.h>
#include <xpti/xpti_trace_framework.h>

using Event = xpti::trace_event_data_t;

template <bool located> void hear_call(uint16_t kind, Event *, Event *event, uint64_t instance, const void *data) {
  static thread_local uint64_t begun;
  auto *call = static_cast<const xpti::function_with_args_t *>(data);
  if (call->function_id != UR_FUNCTION_ENQUEUE_USM_FILL) return;
  const size_t size = *static_cast<ur_enqueue_usm_fill_params_t *>(call->args_data)->psize;
  if (!call->ret_data) begun = instance;
  const xpti::payload_t *place = xptiQueryPayload(event);
  printf("%u %s size %zu result %d %s in %s:%d\n", kind, call->function_name, size,
         call->ret_data ? *static_cast<int *>(call->ret_data) : -1, begun == instance ? "paired" : "unpaired", place->name,
         located ? int(place->line_no) : 0);
}

void hear_driver(uint16_t kind, Event *, Event *, uint64_t, const void *data) {
  auto *call = static_cast<const xpti::function_with_args_t *>(data);
  const char *name = kind < xpti::trace_function_with_args_begin ? static_cast<const char *>(data) : call->function_name;
  if (strstr(name, "cuLaunchKernel")) printf("%u %s\n", kind, name);
}

extern "C" void xptiTraceInit(unsigned major, unsigned minor, const char *, const char *name) {
  printf("stream %s %u.%u\n", name, major, minor);
  const auto stream = xptiRegisterStream(name);
  const auto hear = !strcmp(name, "ur.call") ? hear_call<false> : !strcmp(name, "ur.call.debug") ? hear_call<true> : hear_driver;
  for (uint16_t kind : {xpti::trace_function_begin, xpti::trace_function_end, xpti::trace_function_with_args_begin,
                        xpti::trace_function_with_args_end})
    xptiRegisterCallback(stream, kind, hear);
}

extern "C" void xptiTraceFinish(const char *name) { printf("end %s\n", name); }
