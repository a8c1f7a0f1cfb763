#pragma once

#define ZOO_API extern

#ifdef ZOO_WITH_AVIARY
ZOO_API int zoo_count_birds(void);
#endif
