/* Queries of the spatial index. Members come row by row of buckets, and then in list order. */
#ifndef FR_SPACE_NEARBY_H
#define FR_SPACE_NEARBY_H

#include "space/index.h"

/* Calls `visit` for each member of these kinds within `radius`, until it returns false. */
void fr_spatial_visit(const fr_spatial_index *index, fr_point center, fr_length radius,
                      uint8_t kinds, bool (*visit)(void *context, uint32_t member), void *context);

/* Limits the work of fr_spatial_gather, however many are piled on one spot. */
#define FR_MAX_GATHERED 160

typedef struct fr_gathered {
    uint32_t count;
    uint32_t members[FR_MAX_GATHERED];
    fr_point offsets[FR_MAX_GATHERED]; /* from the centre */
} fr_gathered;

/* Those within `radius`, among the first FR_MAX_GATHERED members of the buckets that it touches. */
void fr_spatial_gather(const fr_spatial_index *index, fr_point center, fr_length radius,
                       fr_gathered *found);

#endif
