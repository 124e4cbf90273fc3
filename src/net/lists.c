/* Copies of a creature's lists, such as its auras, in scratch memory. */
#include "net/lists.h"

#include "fray/text.h"
#include "fray/world.h"

enum {
    TYPICAL_LENGTH = 16
};

#define DEFINE_LIST(name, type)                                              \
    LIST_SIGNATURE(name, type)                                               \
    {                                                                        \
        void *items = arena_take(scratch, TYPICAL_LENGTH, sizeof(type));     \
        *count = fray_creature_##name(world, entity, items, TYPICAL_LENGTH); \
        if (*count > TYPICAL_LENGTH) {                                       \
            items = arena_take(scratch, *count, sizeof(type));               \
            fray_creature_##name(world, entity, items, *count);              \
        }                                                                    \
        return items;                                                        \
    }
CREATURE_LISTS(DEFINE_LIST)

fray_creature creature_of(const fray_world *world, fray_entity entity)
{
    fray_creature creature = FRAY_CREATURE_INIT;
    if (fray_creature_get(world, entity, &creature) != FRAY_OK) {
        return (fray_creature){.name = "", .faction = ""};
    }
    return creature;
}

const fray_creature_def *creature_definition(const fray_world *world, const fray_creature *creature)
{
    const fray_defs *defs = fray_world_defs(world);
    return creature->kind == FRAY_KIND_CLASS ? fray_defs_class(defs, creature->def)
                                             : fray_defs_mob(defs, creature->def);
}

const char *filled_text(arena *scratch, const fray_world *world, const char *text,
                        fray_entity reader, fray_entity other)
{
    size_t size = fray_text_fill(world, text, reader, other, NULL, 0) + 1;
    char *filled = arena_take(scratch, size, 1);
    fray_text_fill(world, text, reader, other, filled, size);
    return filled;
}
