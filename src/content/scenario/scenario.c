/* The [scenario] table, and the order in which a scenario's parts are loaded. */
#include "content/scenario/scenario.h"

#include "content/base/path.h"
#include "content/world/override.h"
#include "fray/world_defs.h"

#include <math.h>

const fr_node *fr_scenario_tables(fr_scenario *scenario, const char *key)
{
    fr_loader *loader = scenario->registry->loader;
    fr_node *list = fr_node_get(scenario->root, key);
    if (!list || !fr_read_expect(loader, list, FR_NODE_ARRAY, key)) {
        return NULL;
    }
    const char *label = fr_arena_format(&loader->arena, "each `%s`", key);
    for (size_t i = 0; i < list->entries.count; i++) {
        if (!fr_read_expect(loader, fr_node_at(list, i), FR_NODE_TABLE, label)) {
            return NULL;
        }
    }
    return list;
}

int32_t fr_scenario_find_actor(fr_scenario *scenario, fr_node *id)
{
    if (!fr_node_is(id, FR_NODE_STRING) || id->has_error) {
        return FRAY_NO_ACTOR;
    }
    const fr_dict *actors = &scenario->registry->actors;
    const fr_definition *actor = fr_dict_find(actors, id->text);
    if (!actor) {
        fr_read_reject(scenario->registry->loader, id, "there is no actor `%s`", id->text)
            ->suggestion = fr_suggest_name(scenario->registry->loader, actors, id->text);
        return FRAY_NO_ACTOR;
    }
    return (int32_t)(actor->number - scenario->first_actor);
}

void fr_scenario_check_time(fr_scenario *scenario, fr_node *time)
{
    const fr_node *duration = fr_node_get(fr_node_get(scenario->root, "scenario"), "duration");
    if (time && !time->has_error && !(duration && duration->has_error) &&
        time->number > scenario->keys->duration) {
        fr_read_reject(scenario->registry->loader, time,
                       "this is after the scenario's end: its `duration` is %.15g",
                       scenario->keys->duration);
    }
}

static void collect_actor(fr_registry *registry, fr_node *table)
{
    fr_loader *loader = registry->loader;
    fr_node *id = fr_node_get(table, "id");
    if (!id) {
        fr_read_reject(loader, table, "this actor needs `id`");
    } else if (fr_read_expect(loader, id, FR_NODE_STRING, "id")) {
        if (!fr_node_get(table, "name")) {
            fr_node_append(&loader->arena, table, (fr_entry){"name", id->place, id});
        }
        fr_registry_add_actor(registry, id->text, table);
    }
}

static void read_header(fr_scenario *scenario)
{
    fr_loader *loader = scenario->registry->loader;
    fr_node *header = fr_node_get(scenario->root, "scenario");
    if (!header || !fr_read_expect(loader, header, FR_NODE_TABLE, "scenario")) {
        header = fr_node_create(&loader->arena, FR_NODE_TABLE, scenario->root->place);
        fr_node_set(&loader->arena, scenario->root, (fr_entry){"scenario", header->place, header});
    }
    scenario->keys = fr_read_struct(loader, header, &fr_scenario_schema.base);
}

void fr_scenario_collect(fr_scenario *scenario, fr_registry *registry, const fr_document *document)
{
    fr_arena *arena = &registry->loader->arena;
    scenario->registry = registry;
    scenario->root = document->root;
    fr_override_scenario(registry, scenario->root);
    read_header(scenario);
    if (scenario->keys->world) {
        fr_collect_world(registry, fr_path_resolve(arena, document->path, scenario->keys->world),
                         fr_node_get(fr_node_get(scenario->root, "scenario"), "world")->place);
    }
    fr_collect_document(registry, document, FR_TIER_SCENARIO);
    scenario->first_actor = registry->by_kind[FRAY_KIND_MOB].count + 1;
    const fr_node *actors = fr_scenario_tables(scenario, "actor");
    for (size_t i = 0; i < fr_node_count(actors); i++) {
        collect_actor(registry, fr_node_at(actors, i));
    }
}

/* The zone that it names, or the only one that it defines, or the only one there is. */
static const fr_definition *choose_zone(fr_registry *registry, const fr_node *header)
{
    if (fr_node_get(header, "zone")) {
        return fr_registry_require(registry, FRAY_KIND_ZONE, fr_node_get(header, "zone"));
    }
    const fr_definition_list *zones = &registry->by_kind[FRAY_KIND_ZONE];
    const fr_definition *own = NULL;
    size_t own_count = 0;
    for (const fr_definition *zone = zones->first; zone; zone = zone->next) {
        own = zone->tier == FR_TIER_SCENARIO ? zone : own;
        own_count += zone->tier == FR_TIER_SCENARIO;
    }
    if (own_count == 1 || zones->count == 1) {
        return own ? own : zones->first;
    }
    fr_report_error(registry->loader, header->place, "%s",
                    zones->count
                        ? "this scenario needs `zone`, to say which one it is played in"
                        : "this scenario has no zone: add [zone.arena] with size = [40, 40]");
    return NULL;
}

static uint64_t read_seed(fr_scenario *scenario, fr_node *seed)
{
    if (!seed || seed->has_error) {
        return 1;
    }
    if (seed->number != floor(seed->number)) {
        fr_read_reject(scenario->registry->loader, seed, "`seed` must be a whole number, not %.15g",
                       seed->number);
    }
    return seed->whole ? (uint64_t)seed->whole : (uint64_t)seed->number;
}

void fr_scenario_finish(fr_scenario *scenario, const fray_defs *defs)
{
    const fr_node *header = fr_node_get(scenario->root, "scenario");
    scenario->zone = choose_zone(scenario->registry, header);
    scenario->result = (fray_scenario){.defs = defs,
                                       .zone = scenario->zone ? scenario->zone->number : 0,
                                       .duration = scenario->keys->duration,
                                       .seed = read_seed(scenario, fr_node_get(header, "seed")),
                                       .tick_rates = scenario->keys->tick_rates,
                                       .tick_rate_count = scenario->keys->tick_rate_count};
    fr_scenario_read_actors(scenario);
    fr_scenario_read_steps(scenario);
    fr_scenario_read_expectations(scenario);
}

void fr_scenario_check_place(fr_scenario *scenario, fr_node *node, const fray_point *point)
{
    const fray_zone_def *zone = scenario->zone ? scenario->zone->def : NULL;
    if (zone && zone->movement != FRAY_MOVEMENT_HOST && point && !node->has_error &&
        (point->x < 0 || point->y < 0 || point->x > zone->width || point->y > zone->height)) {
        fr_read_reject(scenario->registry->loader, node,
                       "this lies outside the zone, which is %d by %d", zone->width, zone->height);
    }
}

void fr_scenario_destroy(fr_scenario *scenario)
{
    for (size_t i = 0; i < scenario->result.expectation_count; i++) {
        fray_condition_destroy((fray_condition *)scenario->result.expectations[i].condition);
    }
}
