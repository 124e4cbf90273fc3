/* Lists of entities kept in order of id, so that they come out the same however they were built. */
#ifndef FR_STATE_ENTITY_SET_H
#define FR_STATE_ENTITY_SET_H

#include "state/world.h"

/* Where the entity is, or would go, among `count` items that each begin with a fray_entity. */
static inline uint32_t fr_entity_position(const void *items, uint32_t count, size_t item_size,
                                          fray_entity entity)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        const fray_entity *item = (const void *)((const char *)items + middle * item_size);
        if (item->id < entity.id) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* It must not be there yet. False without memory. */
static inline bool fr_entity_set_add(fr_store *store, fr_entity_list *set, fray_entity entity)
{
    uint32_t at = fr_entity_position(set->items, set->count, sizeof entity, entity);
    return FR_INSERT(store, *set, at, entity);
}

static inline void fr_entity_set_remove(fr_entity_list *set, fray_entity entity)
{
    uint32_t at = fr_entity_position(set->items, set->count, sizeof entity, entity);
    if (at < set->count && set->items[at].id == entity.id) {
        FR_REMOVE(*set, at);
    }
}

#endif
