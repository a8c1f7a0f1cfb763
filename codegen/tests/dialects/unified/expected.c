/* Compiles only if the headers say what upstream's generator would make of this spec. */
#include <mill_ddi.h>

#define HOLDS(claim) _Static_assert(claim, #claim)

HOLDS(MILL_FUNCTION_WHEEL_GET_INFO == 1 && MILL_FUNCTION_TEAR_DOWN == 104);
HOLDS(MILL_FUNCTION_WHEEL_USM_FILL_2D_EXP == 36 && sizeof(mill_wheel_usm_fill_2d_exp_params_t) == 40);
HOLDS(MILL_WHEEL_INFO_GRIT == 2 && MILL_WHEEL_INFO_FILL_EXP == 0x2000 && MILL_WHEEL_INFO_TAKEN_EXP == 1);
HOLDS(sizeof(mill_file_t) == 4 && sizeof(mill_property_t) == 8 && sizeof(mill_load_t) == 12);
HOLDS(__builtin_classify_type((mill_native_handle_t)0) == __builtin_classify_type((void *)0));
HOLDS(offsetof(mill_wheel_exp_dditable_t, pfnUSMFill2DExp) == 0);

HOLDS(MILL_FUNCTION_WHEEL_CORN_2_FLOUR_EXP == 37 && sizeof(mill_wheel_corn_2_flour_exp_params_t) == 8);
HOLDS(MILL_FUNCTION_TENSOR_MAP_ENCODE_IM_2_COL_EXP == 38);
HOLDS(sizeof(mill_tensor_map_encode_im_2_col_exp_params_t) == 8);
HOLDS(MILL_FUNCTION_WHEEL_USM_FILL2_D_EXP == 36);

/* The names that our own rule for digits gives are there too. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
HOLDS(MILL_FUNCTION_WHEEL_CORN2_FLOUR_EXP == 37 && sizeof(mill_wheel_corn2_flour_exp_params_t) == 8);
