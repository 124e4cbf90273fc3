/* Looks up a sentence's names in a world. */
#include "narrator/narrator.h"

#include "fray/defs.h"
#include "fray/world.h"

const char *narrator_article(const fray_creature *creature)
{
    return creature->flags & FRAY_IS_PLAYER ? "" : sentence_article(creature->name);
}

const char *narrator_outcome_name(const fray_defs *defs, uint32_t outcome)
{
    const char *id = fray_defs_outcome_id(defs, outcome);
    const char *name = id ? fray_defs_settings(defs)->outcomes[outcome - 1].name : NULL;
    return name ? name : id;
}

const char *narrator_pool_name(const fray_defs *defs, uint32_t pool)
{
    static const char *const built_in[] = {"HP", "MP", "EP"};
    return pool <= FRAY_POOL_EP ? built_in[pool]
                                : fray_defs_name(defs, FRAY_KIND_RESOURCE, pool - FRAY_POOL_EP);
}

static const char *creature_name(const void *context, fray_entity entity, bool *is_proper)
{
    const narrator *teller = context;
    const char *name = teller->name ? teller->name(teller->context, entity) : NULL;
    fray_creature creature = FRAY_CREATURE_INIT;
    if (name || fray_creature_get(teller->world, entity, &creature) != FRAY_OK) {
        *is_proper = true;
        return name;
    }
    *is_proper = creature.flags & FRAY_IS_PLAYER;
    return creature.name;
}

static const char *def_name(const void *context, fray_kind kind, fray_def def)
{
    const narrator *teller = context;
    const fray_defs *defs = fray_world_defs(teller->world);
    return kind == SENTENCE_KIND_OUTCOME ? narrator_outcome_name(defs, def)
                                         : fray_defs_name(defs, kind, def);
}

bool narrator_tell(const narrator *teller, const fray_event *event, narration *line)
{
    const sentence_names names = {teller->viewer, creature_name, def_name, teller};
    return sentence_write(&names, event, line);
}
