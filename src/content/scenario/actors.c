/* Reads the keys that an actor has in addition to those of a mob: position, owner and so on. */
#include "content/scenario/scenario.h"

#include "fray/creature_defs.h"

static fray_actor read_actor(fr_scenario *scenario, const fr_definition *definition)
{
    fr_loader *loader = scenario->registry->loader;
    fr_node *table = fr_read_select(&loader->arena, definition->table, &fr_actor_schema.base);
    const fr_actor_keys *keys = fr_read_struct(loader, table, &fr_actor_schema.base);
    const fray_creature_def *mob = definition->def;
    fr_scenario_check_place(scenario, fr_node_get(table, "at"), keys->at);
    return (fray_actor){.id = definition->id,
                        .mob = definition->number,
                        .is_player = keys->player,
                        .at = keys->at,
                        .owner = fr_scenario_find_actor(scenario, fr_node_get(table, "owner")),
                        .stance = mob->stance,
                        .group = mob->group,
                        .role = mob->role,
                        .place = definition->place};
}

static void check_owners(fr_loader *loader, const fray_actor *actors, size_t count)
{
    /* For each actor, the first whose chain of owners led through it, plus 1. */
    size_t *reached_from = FR_ARENA_NEW(&loader->arena, size_t, count);
    for (size_t start = 0; start < count; start++) {
        int32_t at = (int32_t)start;
        while (at != FRAY_NO_ACTOR && !reached_from[at]) {
            reached_from[at] = start + 1;
            at = actors[at].owner;
        }
        if (at != FRAY_NO_ACTOR && reached_from[at] == start + 1) {
            fr_report_error(loader, actors[at].place,
                            "this is a cycle: the `owner` of `%s` leads back to it", actors[at].id);
        }
    }
}

void fr_scenario_read_actors(fr_scenario *scenario)
{
    fr_loader *loader = scenario->registry->loader;
    const fr_definition_list *mobs = &scenario->registry->by_kind[FRAY_KIND_MOB];
    size_t count = mobs->count + 1 - scenario->first_actor;
    fray_actor *actors = FR_ARENA_NEW(&loader->arena, fray_actor, count);
    for (const fr_definition *mob = mobs->first; mob; mob = mob->next) {
        if (mob->is_actor) {
            actors[mob->number - scenario->first_actor] = read_actor(scenario, mob);
        }
    }
    check_owners(loader, actors, count);
    scenario->result.actors = actors;
    scenario->result.actor_count = count;
}
