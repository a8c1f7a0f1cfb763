/* The kernels that every device runs. */
#include "portable.h"

/* Takes time in proportion to `rounds`, and gives 0, which no compiler can tell. */
INLINE u32 dawdle(u32 rounds) {
  u32 state = rounds | 1;
  for (u32 i = 0; i < rounds; i++) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  }
  return state == 0;
}

/* No two of these commute, so the result shows the order in which they ran. The first work-item
 * reads early and writes late, so that a command that does not wait for it gets a wrong answer. */
KERNEL(mix, GLOBAL u32 *, out, GLOBAL u32 *, a, GLOBAL u32 *, b, u32, salt, u32, rounds) {
  EACH_ITEM {
    u32 early = ((volatile GLOBAL u32 *)a)[INDEX];
    u32 zero = INDEX == 0 ? dawdle(rounds) : 0;
    out[INDEX] = early * 3 + b[INDEX + zero] * 8 + salt;
  }
}

KERNEL(add, GLOBAL u32 *, words, u32, amount) {
  EACH_ITEM ATOMIC_ADD(&words[INDEX], amount);
}

KERNEL(store, GLOBAL u32 *, words, u32, value) {
  EACH_ITEM words[INDEX] = value;
}

KERNEL(tally, GLOBAL u32 *, total, u32, amount) {
  EACH_ITEM ATOMIC_ADD(total, amount);
}

#define WRITE_IDS(global_id)                   \
  EACH_ITEM for (int axis = 0; axis < 3; axis++) { \
    GLOBAL u32 *mine = out + INDEX * 15 + axis;  \
    mine[0] = global_id;                       \
    mine[3] = LOCAL_ID(axis);                  \
    mine[6] = GROUP_ID(axis);                  \
    mine[9] = LOCAL_SIZE(axis);                \
    mine[12] = GLOBAL_SIZE(axis);              \
  }

KERNEL(ids, GLOBAL u32 *, out) { WRITE_IDS(GLOBAL_ID(axis)) }

REQUIRED_SIZE(4, 2, 3) KERNEL(ids_in_fixed_groups, GLOBAL u32 *, out) { WRITE_IDS(GLOBAL_ID(axis)) }

#ifdef __CUDA__
/* CUDA has no global offset, so DPC++ compiles each kernel again with one as a last argument. */
typedef struct { u32 of[3]; } offset_t;
KERNEL(ids_with_offset, u32 *, out, offset_t, offset) { WRITE_IDS(offset.of[axis] + PLACE(axis)) }
#endif

KERNEL(scalars, u8, a, u64, b, u16, c, float, d, u32, e, GLOBAL u64 *, out) {
  out[0] = a;
  out[1] = b;
  out[2] = c;
  out[3] = (u64)(d * 4);
  out[4] = e;
}

typedef struct { u8 small; u64 address; u16 parts[3]; } record_t;

KERNEL(record, u8, before, record_t, given, u8, after) {
  GLOBAL u32 *out = (GLOBAL u32 *)given.address;
  out[0] = before;
  out[1] = given.small;
  for (int i = 0; i < 3; i++) out[2 + i] = given.parts[i];
  out[5] = after;
}

typedef struct { u32 words[240]; } table_t;

KERNEL(table, GLOBAL u32 *, out, table_t, given) {
  EACH_ITEM out[INDEX] = given.words[INDEX];
}

KERNEL(is_null, GLOBAL u32 *, out, GLOBAL u32 *, maybe) { *out = (u64)maybe == 0; }

/* Writes through pointers that are no argument. */
KERNEL(chase, GLOBAL u64 *, addresses, u32, value) {
  EACH_ITEM *(GLOBAL u32 *)addresses[INDEX] = value + INDEX;
}

KERNEL(reverse_groups, GLOBAL u32 *, words, LOCAL_ARG, scratch) {
  EACH_ITEM LOCAL_WORDS(scratch)[LOCAL_ID(0)] = words[INDEX];
  BARRIER;
  EACH_ITEM words[INDEX] = LOCAL_WORDS(scratch)[LOCAL_SIZE(0) - 1 - LOCAL_ID(0)];
}

#define FILL(block, words, tag) for (u32 i = LOCAL_ID(0); i < words; i += LOCAL_SIZE(0)) block[i] = i * 4 + tag
#define SUM(block, words) for (u32 i = 0; i < words; i++) sum += block[i]

/* Fills three blocks and then sums them, which goes wrong if any two overlap. */
KERNEL(three_locals, LOCAL_ARG, a, u32, a_words, LOCAL_ARG, b, u32, b_words, LOCAL_ARG, c, u32, c_words,
       GLOBAL u32 *, sums) {
  EACH_ITEM {
    FILL(LOCAL_WORDS(a), a_words, 1);
    FILL(LOCAL_WORDS(b), b_words, 2);
    FILL(LOCAL_WORDS(c), c_words, 3);
  }
  BARRIER;
  EACH_ITEM if (LOCAL_ID(0) == 0) {
    u32 sum = 0;
    SUM(LOCAL_WORDS(a), a_words);
    SUM(LOCAL_WORDS(b), b_words);
    SUM(LOCAL_WORDS(c), c_words);
    sums[GROUP_ID(0)] = sum;
  }
}

KERNEL(one_local, LOCAL_ARG, a, u32, a_words, GLOBAL u32 *, sums) {
  EACH_ITEM FILL(LOCAL_WORDS(a), a_words, 1);
  BARRIER;
  EACH_ITEM if (LOCAL_ID(0) == 0) {
    u32 sum = 0;
    SUM(LOCAL_WORDS(a), a_words);
    sums[GROUP_ID(0)] = sum;
  }
}

#ifdef WORK_GROUP_WORDS
KERNEL(local_and_work_group_memory, LOCAL_ARG, a, u32, a_words, u32, b_words, GLOBAL u32 *, sums) {
  EACH_ITEM {
    FILL(LOCAL_WORDS(a), a_words, 1);
    FILL(WORK_GROUP_WORDS, b_words, 2);
  }
  BARRIER;
  EACH_ITEM if (LOCAL_ID(0) == 0) {
    u32 sum = 0;
    SUM(LOCAL_WORDS(a), a_words);
    SUM(WORK_GROUP_WORDS, b_words);
    sums[GROUP_ID(0)] = sum;
  }
}
#endif

/* Each group waits until all have arrived, so it ends only if they all run at once. */
KERNEL(meet, GLOBAL u32 *, arrived, GLOBAL u32 *, seen) {
  EACH_ITEM if (LOCAL_ID(0) == 0) {
    u32 groups = GLOBAL_SIZE(0) / LOCAL_SIZE(0), count = ATOMIC_ADD(arrived, 1) + 1;
    while (count < groups) count = *(volatile GLOBAL u32 *)arrived;
    seen[GROUP_ID(0)] = count;
  }
}

#ifdef __CUDA__
/* Holds so many values at once that a group of 1,024 needs more registers than a multiprocessor has. */
KERNEL(hoard, u32 *, words, u32, rounds) {
  u32 held[80];
#pragma unroll
  for (int i = 0; i < 80; i++) held[i] = words[INDEX] + i;
#pragma nounroll
  for (u32 round = 0; round < rounds; round++) {
#pragma unroll
    for (int i = 0; i < 80; i++) held[i] *= held[(i + 1) % 80];
  }
  words[INDEX] = held[0];
}
#endif
