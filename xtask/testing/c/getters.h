/* The table getters of an adapter that is written in C. It defines `table` before it includes this, and may
 * define GETTER_RESULT. */
#ifndef GETTER_RESULT
#define GETTER_RESULT UR_RESULT_SUCCESS
#endif

#define GETTER(name)                                                                            \
  ur_result_t urGet##name##ProcAddrTable(ur_api_version_t version, __typeof__(table.name) *to) { \
    (void)version;                                                                              \
    *to = table.name;                                                                           \
    return GETTER_RESULT;                                                                       \
  }

GETTER(Adapter) GETTER(Platform) GETTER(Context) GETTER(Event) GETTER(Program) GETTER(ProgramExp)
GETTER(Kernel) GETTER(Queue) GETTER(QueueExp) GETTER(Sampler) GETTER(Mem) GETTER(PhysicalMem)
GETTER(Enqueue) GETTER(EnqueueExp) GETTER(USM) GETTER(USMExp) GETTER(BindlessImagesExp)
GETTER(CommandBufferExp) GETTER(GraphExp) GETTER(IPCExp) GETTER(MemoryExportExp) GETTER(UsmP2PExp)
GETTER(VirtualMem) GETTER(Device) GETTER(DeviceExp) GETTER(EventExp)
