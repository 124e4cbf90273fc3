/* Copies of a creature's lists, such as its auras, in scratch memory. */
#ifndef NET_LISTS_H
#define NET_LISTS_H

#include "fray/defs.h"
#include "fray/economy.h"
#include "net/arena.h"

/* X(name, type): `type *list_name(scratch, world, entity, &count)` calls fray_creature_name. */
#define CREATURE_LISTS(X)            \
    X(auras, fray_aura_state)        \
    X(threats, fray_threat)          \
    X(abilities, fray_ability_state) \
    X(pools, fray_pool_state)        \
    X(items, fray_item_state)        \
    X(bank, fray_item_state)         \
    X(quests, fray_quest_state)      \
    X(flags, fray_flag_state)        \
    X(pets, fray_entity)             \
    X(path, fray_point)

#define LIST_SIGNATURE(name, type)                                                       \
    const type *list_##name(arena *scratch, const fray_world *world, fray_entity entity, \
                            size_t *count)
#define DECLARE_LIST(name, type) LIST_SIGNATURE(name, type);
CREATURE_LISTS(DECLARE_LIST)

/* Fills in a struct that need not be cleared first, which would take about as long. */
static inline void creature_read(const fray_world *world, fray_entity entity,
                                 fray_creature *creature)
{
    creature->struct_size = sizeof *creature;
    fray_creature_get(world, entity, creature);
}

/* All zeros but for an empty name and faction if the entity is stale. */
fray_creature creature_of(const fray_world *world, fray_entity entity);

/* Its mob or class; null for a creature of defaults. */
const struct fray_creature_def *creature_definition(const fray_world *world,
                                                    const fray_creature *creature);

/* A text of the definitions with its `${...}` filled in for a reader. "" for a null one. */
const char *filled_text(arena *scratch, const fray_world *world, const char *text,
                        fray_entity reader, fray_entity other);

static inline bool has_levels(const fray_defs *defs)
{
    return fray_defs_experience_for(defs, 1) >= 0;
}

static inline const char *door_name(const fray_door_def *door)
{
    return door->name == NULL ? door->id : door->name;
}

#endif
