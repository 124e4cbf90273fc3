/* The part of a snapshot that tells more of the creature that its player has selected. */
#include "net/own_writer.h"

#include "fray/fray.h"
#include "net/lists.h"

static Fray__EntityStatsUpdate *stats_of(own_writer *w, fray_entity entity,
                                         const fray_creature *creature)
{
    record_pools pools;
    record_read_pools(&pools, w->scene, entity, creature);
    Fray__EntityStatsUpdate *stats =
        arena_message(w->scratch, &fray__entity_stats_update__descriptor);
    stats->entity_id =
        (ProtobufCBinaryData){sizeof entity.id, arena_take(w->scratch, sizeof entity.id, 1)};
    wire_fixed(stats->entity_id.data, entity.id, sizeof entity.id);
    stats->hp_current = pools.hp;
    stats->hp_max = pools.hp_max;
    stats->mp_current = pools.mp;
    stats->mp_max = pools.mp_max;
    stats->ep_current = pools.ep;
    stats->ep_max = pools.ep_max;
    stats->n_resources = pools.resource_count;
    stats->resources =
        arena_messages(w->scratch, &fray__resource_state__descriptor, stats->n_resources);
    for (size_t i = 0; i < stats->n_resources; i++) {
        stats->resources[i]->resource = pools.resources[i].number;
        stats->resources[i]->current = pools.resources[i].current;
        stats->resources[i]->max = pools.resources[i].max;
    }
    return stats;
}

static Fray__Point *point_of(own_writer *w, fray_point at)
{
    Fray__Point *point = arena_message(w->scratch, &fray__point__descriptor);
    point->x = at.x;
    point->y = at.y;
    return point;
}

static Fray__Explanation *explanation_of(own_writer *w, fray_entity npc)
{
    fray_explanation mind = {.struct_size = sizeof mind};
    if (fray_mind_explain(w->world, npc, &mind) != FRAY_OK) {
        return NULL;
    }
    Fray__Explanation *message = arena_message(w->scratch, &fray__explanation__descriptor);
    message->plan = wire_text(fray_plan_name(mind.plan));
    message->rule = (uint32_t)mind.rule;
    message->reason = wire_text(mind.reason);
    message->target = mind.target.id;
    message->ability = mind.ability;
    message->distance = (float)mind.distance;
    message->comfort_distance = (float)mind.comfort_distance;
    message->emergency_distance = (float)mind.emergency_distance;
    message->ability_range = (float)mind.ability_range;
    message->preferred_distance = (float)mind.preferred_distance;
    message->aggro_range = (float)mind.aggro_range;
    message->detection_range = (float)mind.detection_range;
    message->leash_range = (float)mind.leash_range;
    message->home = point_of(w, mind.home);
    message->slot = mind.has_slot ? point_of(w, mind.slot) : NULL;
    message->previous_behavior = (Fray__BehaviorState)mind.previous_behavior;
    message->behavior_time = (float)mind.behavior_time;
    const fray_point *path = list_path(w->scratch, w->world, npc, &message->n_path);
    message->path = arena_take(w->scratch, message->n_path, sizeof(void *));
    for (size_t i = 0; i < message->n_path; i++) {
        message->path[i] = point_of(w, path[i]);
    }
    return message;
}

static Fray__Threat **threats_of(own_writer *w, fray_entity npc, size_t *count)
{
    size_t total = 0;
    const fray_threat *list = list_threats(w->scratch, w->world, npc, &total);
    Fray__Threat **threats = arena_messages(w->scratch, &fray__threat__descriptor, total);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        if (w->view == NULL || !view_hides(w->view, w->scene, list[i].entity)) {
            Fray__Threat *threat = threats[(*count)++];
            threat->entity = list[i].entity.id;
            threat->name = wire_text(creature_of(w->world, list[i].entity).name);
            threat->amount = (float)list[i].amount;
        }
    }
    return threats;
}

static Fray__Selection selection_of(own_writer *w, fray_entity entity, bool may_loot, bool explains)
{
    fray_creature creature = creature_of(w->world, entity);
    Fray__Selection selection = FRAY__SELECTION__INIT;
    selection.entity = entity.id;
    selection.stats = stats_of(w, entity, &creature);
    selection.level = has_levels(w->defs) ? (uint32_t)fray_creature_level(w->world, entity) : 0;
    selection.threats = threats_of(w, entity, &selection.n_threats);
    if ((creature.flags & FRAY_HAS_LOOT) != 0 && may_loot) {
        selection.loot = own_items_of(w, entity, &selection.n_loot);
    }
    selection.explanation = explains ? explanation_of(w, entity) : NULL;
    return selection;
}

Fray__Selection own_inspect(const struct scene *scene, arena *scratch, fray_entity entity)
{
    own_writer w = {.scene = scene,
                    .world = scene->world,
                    .defs = fray_world_defs(scene->world),
                    .scratch = scratch};
    return selection_of(&w, entity, true, true);
}

void own_add_selection(own_writer *w)
{
    fray_entity entity = w->selected;
    if (entity.id == 0) {
        own_add_empty(w, OWN_SELECTION, WIRE_SELECTION);
        return;
    }
    bool may_loot = fray_creature_may_loot(w->world, w->entity, entity);
    Fray__Selection selection = selection_of(w, entity, may_loot, w->own->explains);
    own_add_if_changed(w, OWN_SELECTION, WIRE_SELECTION, &selection.base);
}
