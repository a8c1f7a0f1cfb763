/* One way to write a kernel for OpenCL C, CUDA and the native CPU adapter.
 *
 * A body is what one work-group does. Each EACH_ITEM block is run by all of the group's work-items,
 * and BARRIER goes between two blocks. Parameters come as pairs of a type and a name.
 */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long u64;

#define JOIN(a, b) JOIN_(a, b)
#define JOIN_(a, b) a##b
#define PAIRS(...) PAIRS_(__VA_ARGS__, 7, _, 6, _, 5, _, 4, _, 3, _, 2, _, 1, _)
#define PAIRS_(a, A, b, B, c, C, d, D, e, E, f, F, g, G, count, ...) count

/* Applies `first` to the first pair and `rest` to the others, each with its index. */
#define FOR_PAIRS(first, rest, ...) JOIN(FOR_, PAIRS(__VA_ARGS__))(first, rest, 0, __VA_ARGS__)
#define FOR_1(f, r, i, type, name) f(i, type, name)
#define FOR_2(f, r, i, type, name, ...) f(i, type, name) FOR_1(r, r, i + 1, __VA_ARGS__)
#define FOR_3(f, r, i, type, name, ...) f(i, type, name) FOR_2(r, r, i + 1, __VA_ARGS__)
#define FOR_4(f, r, i, type, name, ...) f(i, type, name) FOR_3(r, r, i + 1, __VA_ARGS__)
#define FOR_5(f, r, i, type, name, ...) f(i, type, name) FOR_4(r, r, i + 1, __VA_ARGS__)
#define FOR_6(f, r, i, type, name, ...) f(i, type, name) FOR_5(r, r, i + 1, __VA_ARGS__)
#define FOR_7(f, r, i, type, name, ...) f(i, type, name) FOR_6(r, r, i + 1, __VA_ARGS__)
#define FIRST_PARAM(i, type, name) type name
#define NEXT_PARAM(i, type, name) , type name
#define PARAMS(...) FOR_PAIRS(FIRST_PARAM, NEXT_PARAM, __VA_ARGS__)

#if defined(__OPENCL_C_VERSION__)

#define GLOBAL __global
#define VARIABLE __global
#define FUNCTION
#define INLINE static inline __attribute__((always_inline))
#define LOCAL_ARG __local u32 *
#define LOCAL_WORDS(arg) (arg)
#define REQUIRED_SIZE(x, y, z) __attribute__((reqd_work_group_size(x, y, z)))
#define KERNEL(name, ...) __kernel void name(PARAMS(__VA_ARGS__))
#define EACH_ITEM
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#define ATOMIC_ADD(word, amount) atomic_add(word, amount)
#define LOCAL_ID(axis) get_local_id(axis)
#define LOCAL_SIZE(axis) get_local_size(axis)
#define GROUP_ID(axis) get_group_id(axis)
#define GLOBAL_SIZE(axis) get_global_size(axis)
#define GLOBAL_ID(axis) get_global_id(axis)

#elif defined(__CUDA__)

/* As DPC++ has it, a local argument is a byte offset into the launch's one block of shared memory. */
extern __attribute__((shared, aligned(128))) u8 shared_block[];

#define GLOBAL
#define VARIABLE __attribute__((device))
#define FUNCTION extern "C" __attribute__((device))
#define INLINE static inline __attribute__((device, always_inline))
#define LOCAL_ARG u32
#define LOCAL_WORDS(arg) ((u32 *)(shared_block + (arg)))
#define WORK_GROUP_WORDS LOCAL_WORDS(0)
#define REQUIRED_SIZE(x, y, z)
#define KERNEL(name, ...) extern "C" __attribute__((global)) void name(PARAMS(__VA_ARGS__))
#define EACH_ITEM
#define BARRIER __syncthreads()
#define ATOMIC_ADD(word, amount) __nvvm_atom_add_gen_i((int *)(word), amount)
#define REGISTER(name, axis)                               \
  (u64)(u32)((axis) == 0   ? __nvvm_read_ptx_sreg_##name##_x() \
             : (axis) == 1 ? __nvvm_read_ptx_sreg_##name##_y() \
                           : __nvvm_read_ptx_sreg_##name##_z())
#define LOCAL_ID(axis) REGISTER(tid, axis)
#define LOCAL_SIZE(axis) REGISTER(ntid, axis)
#define GROUP_ID(axis) REGISTER(ctaid, axis)
#define GLOBAL_SIZE(axis) (REGISTER(nctaid, axis) * LOCAL_SIZE(axis))
#define GLOBAL_ID(axis) PLACE(axis)

#else

#include <ur_native_cpu.h>

#define GLOBAL
#define VARIABLE UR_NATIVE_CPU_EXPORT
#define FUNCTION UR_NATIVE_CPU_EXPORT
#define INLINE static inline
#define LOCAL_ARG u32 *
#define LOCAL_WORDS(arg) (arg)
#define WORK_GROUP_WORDS ((u32 *)group->work_group_memory)
#define REQUIRED_SIZE(x, y, z)
#define NEXT_ARG(i, type, name) , UR_NATIVE_CPU_ARG(i, type)
#define BODY(name, ...) \
  static void name##_body(const ur_native_cpu_group_t *group __attribute__((unused)), PARAMS(__VA_ARGS__))
#define KERNEL(name, ...)                                                                       \
  BODY(name, __VA_ARGS__);                                                                      \
  UR_NATIVE_CPU_ARG_COUNT(name, PAIRS(__VA_ARGS__));                                            \
  UR_NATIVE_CPU_KERNEL(name) { name##_body(group FOR_PAIRS(NEXT_ARG, NEXT_ARG, __VA_ARGS__)); } \
  BODY(name, __VA_ARGS__)
#define EACH_ITEM                                              \
  for (size_t item[3] = {0}; item[2] < LOCAL_SIZE(2); item[2]++) \
    for (item[1] = 0; item[1] < LOCAL_SIZE(1); item[1]++)        \
      for (item[0] = 0; item[0] < LOCAL_SIZE(0); item[0]++)
#define BARRIER
#define ATOMIC_ADD(word, amount) __atomic_fetch_add(word, amount, __ATOMIC_RELAXED)
#define LOCAL_ID(axis) item[axis]
#define LOCAL_SIZE(axis) group->local_size[axis]
#define GROUP_ID(axis) group->id[axis]
#define GLOBAL_SIZE(axis) group->global_size[axis]
#define GLOBAL_ID(axis) (group->global_offset[axis] + PLACE(axis))

#endif

/* A work-item's id in one dimension without the launch's offset, and its number among all of them. */
#define PLACE(axis) (GROUP_ID(axis) * LOCAL_SIZE(axis) + LOCAL_ID(axis))
#define INDEX ((PLACE(2) * GLOBAL_SIZE(1) + PLACE(1)) * GLOBAL_SIZE(0) + PLACE(0))
