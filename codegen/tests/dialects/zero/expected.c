/* Compiles only if the headers say what upstream's generator would make of this spec. */
#include <gdr_api.h>
#include <gds_api.h>
#include <gdt_api.h>

#define HOLDS(claim) _Static_assert(claim, #claim)
#define IS(value, type) HOLDS(__builtin_types_compatible_p(__typeof__(value), type))

HOLDS(GD_API_VERSION_CURRENT == GD_MAKE_VERSION(1, 17) && GD_SOIL_FLAG_CLAY == GD_BIT(1));
HOLDS(sizeof(gd_bed_properties_t) == 72 && offsetof(gd_bed_properties_t, type) == 64);
IS(gdBedGetExp, gd_result_t(uint32_t *, gd_bed_handle_t *));

HOLDS(GDS_FLOW_NONE == 0 && GDS_FLOW_GDS_TRICKLE == 1 && GD_HALF(GD_MAX_PUMPS) == 2 && GDS_NO_LIMIT == UINT64_MAX);
HOLDS(GDS_STRUCTURE_TYPE_BED_PROPERTIES == 1 && GDS_STRUCTURE_TYPE_BED_STATE == 1);
HOLDS(sizeof(gds_bed_properties_t) == 104 && offsetof(gds_pump_state_t, Pressure) == 16);
IS(gdsBedGetProperties, gd_result_t(gd_bed_handle_t, gds_bed_properties_t *));
IS(gdsBedEnumPumps, gd_result_t(gd_bed_handle_t, uint32_t *, gds_pump_handle_t *));

HOLDS(sizeof(gdt_reading_t) == 8 && sizeof(gdt_core_callbacks_t) == 16);
HOLDS(offsetof(gd_callbacks_t, Bed.pfnGetPropertiesCb) == 8);
IS(gdt_alarm_t, int (*)(void *));
IS(gdtPumpExpCreate, gd_result_t(gd_bed_handle_t, const char *, char *, gd_callbacks_t *, gdt_pump_handle_t *));

HOLDS(sizeof(gd_bed_get_b2_b_path_params_t) == 8);
HOLDS(GD_NO_SERIAL == UINT64_MAX && GD_SHED_MODE == 488 && sizeof(GD_PLOT) == 3);

IS(&gdDefaultBed, const gd_bed_properties_t *);
IS(gdrGetDefaultBed, gd_bed_handle_t(void));
