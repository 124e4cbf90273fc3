/* Lists the creatures of a zone that are worth reading: all of them, or those near a viewer. */
#ifndef NET_INTEREST_H
#define NET_INTEREST_H

#include "fray/world.h"
#include "net/index_set.h"

/* Start from all zeros. */
struct interest {
    fray_entity *entities; /* some may be listed more than once */
    size_t count, capacity;

    index_set squares;
    uint32_t *square_list;
    size_t square_capacity;
};

void interest_free(struct interest *interest);

void interest_list_all(struct interest *interest, const fray_world *world);

/* At least those who are within `distance` tiles of a viewer. */
void interest_list_near(struct interest *interest, fray_world *world, const fray_entity *viewers,
                        size_t viewer_count, double distance);

#endif
