/* A made-up library with one of everything that real headers have. */
#ifndef ZOO_H
#define ZOO_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/time.h>
#include <sys/types.h>

#include "zoo_config.h"

#define ZOO_VERSION "2.7.1"
#define ZOO_GREETING ("gr\303\274" "ezi\n")
#define ZOO_MAX_NAME 32 /* The most bytes of a name. */
#define ZOO_NO_LIMIT (~0ULL)
#define ZOO_NO_INDEX ((uint32_t)-1)
#define ZOO_LOWEST (-2147483647 - 1)
#define ZOO_GRAVITY 9.81f
#define ZOO_TINY 1e-300
#define ZOO_WIDE 1.5L
#define ZOO_BYTES "a\0b"
#define ZOO_MAKE_ID(kind, number) \
    (((kind) << 16) | /* the rest */ (number))
#define ZOO_FIRST_ID ZOO_MAKE_ID(1, 2)
#define ZOO_BEGIN do {
#define ZOO_END } while (0)
#define ZOO_LOG(...) zoo_log(0, __VA_ARGS__)
#define ZOO_GONE 1
#undef ZOO_GONE

/* Food */
#define ZOO_FOOD_HAY 1
#define ZOO_FOOD_FISH 2
#define ZOO_FOOD_FRUIT 3

typedef uint64_t zoo_gates;

/* zoo_gates */
#define ZOO_GATE_NORTH (1 << 0)
#define ZOO_GATE_EAST (1 << 1)
#define ZOO_GATE_SOUTH (1 << 2)

typedef uint64_t zoo_care_flags;
static const zoo_care_flags ZOO_CARE_WASH = 1;
static const zoo_care_flags ZOO_CARE_TRIM = 0x8000000000000000;

/** How a call went. */
typedef enum { ZOO_OK, ZOO_ERROR_FULL = -1, ZOO_ERROR_CLOSED = -2, ZOO_ERROR_LAST = ZOO_ERROR_CLOSED } zoo_status;
enum zoo_diet { ZOO_DIET_PLANTS, ZOO_DIET_MEAT, zoo_diet_unknown = 9 };
enum { ZOO_LEGS = 4, ZOO_WINGS = 2 };

typedef struct zoo_park zoo_park;
typedef struct zoo_cage_s *zoo_cage;
typedef void zoo_ticket;
typedef float zoo_lanes __attribute__((vector_size(16)));
typedef unsigned char zoo_uuid[16];
typedef int zoo_compare(const void *, const void *);
typedef void (*zoo_destructor)(void *);
#define ZOO_KEEP ((zoo_destructor)-1)

typedef struct {
    const char *data;
    size_t length;
} zoo_string;

typedef struct zoo_animal_s {
    char name[ZOO_MAX_NAME];
    enum zoo_diet diet;
    unsigned legs : 4, : 2, tame : 1;
    union {
        int weight;
        struct { short width, height; };
    };
    struct { double x, y; } home;
    struct timeval born;
    const int ID;
    volatile long _visits;
    int type, class;
    struct zoo_animal_s *next;
    int (*speak)(struct zoo_animal_s *self, const char *words);
    long double age;
    char notes[];
} zoo_animal;

typedef struct zoo_cage_info {
    uint32_t keeperCount;
    const uint32_t *pKeepers;
    zoo_gates gates;
} zoo_cage_info;

struct __attribute__((packed)) zoo_tag { char kind; uint32_t number; };
typedef union { float f[4]; zoo_lanes lanes; } zoo_pace;
typedef struct __attribute__((aligned(32))) { char bytes[8]; } zoo_line;
#pragma pack(push, 2)
typedef struct { char first; int second; } zoo_odd;
#pragma pack(pop)
struct zoo_count { int heads; };

extern const char zoo_name[];
extern zoo_park *zoo_default_park;

/** Opens a park. */
ZOO_API zoo_status zoo_park_open(const char *path, zoo_park **park);
ZOO_API void zoo_park_free(zoo_park *park);
ZOO_API int zoo_park_close(zoo_park *);
ZOO_API const char *zoo_park_name(const zoo_park *park);
ZOO_API zoo_status zoo_park_list_gates(zoo_park *park, uint32_t *pGateCount, zoo_gates *pGates);
ZOO_API zoo_status zoo_park_walk(zoo_park *park, void (*visit)(zoo_cage cage, void *user_data), void *user_data);
ZOO_API zoo_cage zoo_cage_create(zoo_park *park, const zoo_cage_info *info, zoo_status *error);
ZOO_API zoo_status zoo_cage_retain(zoo_cage cage);
ZOO_API zoo_status zoo_cage_release(zoo_cage cage);
ZOO_API zoo_cage zoo_cage_next(zoo_cage cage);
ZOO_API zoo_status zoo_cage_feed(zoo_cage cage, size_t num_foods, const int *foods);
ZOO_API zoo_status zoo_cage_label(zoo_cage cage, const char *text, int length);
ZOO_API zoo_status zoo_cage_paint(zoo_cage cage, const float colour[4], zoo_uuid id, bool dry);
ZOO_API int zoo_count(struct zoo_count *count, zoo_string about, zoo_compare *compare, zoo_compare other);
ZOO_API ssize_t zoo_dump(FILE *file, off_t offset, zoo_ticket *ticket);
ZOO_API void zoo_log(int level, const char *format, ...);
ZOO_API void zoo_vlog(int level, const char *format, va_list arguments);
ZOO_API void (*zoo_swap_alarm(void (*alarm)(int code)))(int);
ZOO_API int zooLegacy() __attribute__((deprecated));
ZOO_API long double zoo_mean_age(zoo_park *park);
ZOO_API int zoo_peek(zoo_park *park);
#define zoo_peek(park) (zoo_peek)(park)

static inline int zoo_twice(int number) { return 2 * number; }

#endif
