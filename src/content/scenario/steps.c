/* Turns a scenario's steps into orders. */
#include "content/scenario/scenario.h"

#include "fray/defs.h"

#include <stdlib.h>
#include <string.h>

static void check_verb_keys(fr_loader *loader, fr_node *table, const fr_verb *verb)
{
    const fray_schema *schema = &fr_step_schema.base;
    const char *name = fr_choice_name_of(fr_field_find(schema, "do")->choices, (int)verb->type);
    for (size_t i = 0; i < schema->field_count; i++) {
        const char *key = fr_field_at(schema, i)->key;
        const fr_entry *entry = fr_node_entry(table, key);
        if (fr_verb_lists(verb->required, key)) {
            if (!entry) {
                fr_read_reject(loader, table, "a step that does `%s` needs `%s`", name, key);
            }
        } else if (entry && !fr_verb_lists("time do", key) && !fr_verb_lists(verb->optional, key)) {
            entry->node->has_error = true;
            fr_report_error(loader, entry->place, "a step that does `%s` takes no `%s`", name, key);
        }
    }
}

static void check_target(fr_loader *loader, fr_node *table, const fr_step_keys *keys)
{
    const char *place = keys->verb == FRAY_ORDER_FLEE ? "from" : "to";
    fr_node *point = fr_node_get(table, place);
    fr_node *target = fr_node_get(table, "target");
    if (point && target && !point->has_error && !target->has_error) {
        fr_read_reject(loader, point, "a step has `target` or `%s`, not both", place);
    } else if ((keys->verb == FRAY_ORDER_FLEE || keys->verb == FRAY_ORDER_FACE) && !point &&
               !target) {
        fr_read_reject(loader, table, "a step that does `%s` needs `target` or `%s`",
                       keys->verb == FRAY_ORDER_FLEE ? "flee" : "face", place);
    }
}

static const char *school_name(const fray_defs *defs, uint32_t index)
{
    const fray_settings_def *settings = fray_defs_settings(defs);
    return index < settings->school_count ? settings->schools[index].name : NULL;
}

/* Those of every zone. */
static const char *door_name(const fray_defs *defs, uint32_t index)
{
    for (fray_def number = 1; fray_defs_zone(defs, number); number++) {
        const fray_zone_def *zone = fray_defs_zone(defs, number);
        if (index < zone->door_count) {
            return zone->doors[index].id;
        }
        index -= (uint32_t)zone->door_count;
    }
    return NULL;
}

/* Rejects a string that is none of those that `name_at` gives, from 0 until null. */
static void check_name(fr_scenario *scenario, const fr_node *table, const char *key,
                       const char *(*name_at)(const fray_defs *defs, uint32_t index))
{
    const fray_defs *defs = scenario->result.defs;
    fr_node *node = fr_node_get(table, key);
    if (!defs || !node || node->has_error) {
        return;
    }
    fray_suggestion suggestion = {.wanted = node->text};
    for (uint32_t i = 0; name_at(defs, i); i++) {
        if (fray_id_compare(name_at(defs, i), node->text) == 0) {
            return;
        }
        fray_suggestion_offer(&suggestion, name_at(defs, i));
    }
    fr_read_reject(scenario->registry->loader, node, "there is no %s `%s`", key, node->text)
        ->suggestion = suggestion.best;
}

static void check_values(fr_scenario *scenario, fr_node *table, const fr_step_keys *keys)
{
    fr_loader *loader = scenario->registry->loader;
    if (keys->amount < 0 && keys->verb != FRAY_ORDER_ADD_STAT) {
        fr_read_reject(loader, fr_node_get(table, "amount"),
                       "`amount` must be at least 0, not %.15g", keys->amount);
    }
    if (keys->count == 0 && keys->verb != FRAY_ORDER_OFFER) {
        fr_read_reject(loader, fr_node_get(table, "count"), "`count` must be at least 1, not 0");
    }
    check_target(loader, table, keys);
    check_name(scenario, table, "door", door_name);
    check_name(scenario, table, "school", school_name);
    check_name(scenario, table, "pool", fray_defs_pool_id);
    check_name(scenario, table, "stat", fray_defs_stat_name);
    fr_scenario_check_time(scenario, fr_node_get(table, "time"));
    fr_scenario_check_place(scenario, fr_node_get(table, "at"), keys->at);
}

/* A verb takes at most one key that names a definition. */
static fray_def find_def(fr_registry *registry, const fr_node *table)
{
    static const fray_kind kinds[] = {FRAY_KIND_ABILITY, FRAY_KIND_ITEM, FRAY_KIND_AURA};
    for (size_t i = 0; i < FR_COUNT_OF(kinds); i++) {
        const fr_definition *found =
            fr_registry_require(registry, kinds[i], fr_node_get(table, fray_kind_name(kinds[i])));
        if (found) {
            return found->number;
        }
    }
    return 0;
}

static int64_t value_of(const fr_step_keys *keys)
{
    const struct {
        fray_order_type verb;
        int64_t value;
    } values[] = {
        {FRAY_ORDER_POSTURE, keys->posture},      {FRAY_ORDER_REPLY, keys->choice},
        {FRAY_ORDER_PET_STANCE, keys->stance},    {FRAY_ORDER_DAMAGE, keys->damage_type},
        {FRAY_ORDER_LOCK_MOVEMENT, keys->locked}, {FRAY_ORDER_SET_TILE, keys->tile},

        {FRAY_ORDER_SET_FLAG, keys->value},       {FRAY_ORDER_SET_ZONE_FLAG, keys->value},
        {FRAY_ORDER_SET_PARTY, keys->party},      {FRAY_ORDER_SET_EMOTION, keys->emotion},
    };
    for (size_t i = 0; i < FR_COUNT_OF(values); i++) {
        if (values[i].verb == keys->verb) {
            return values[i].value;
        }
    }
    return fr_verb_lists(fr_verb_of(keys->verb)->optional, "count") ? keys->count : 0;
}

/* A verb takes at most one. */
static const fray_point *point_of(const fr_step_keys *keys)
{
    if (keys->direction || keys->to) {
        return keys->direction ? keys->direction : keys->to;
    }
    return keys->at ? keys->at : keys->from;
}

static fray_order order_of(const fr_step_keys *keys)
{
    fray_order order = {.type = keys->verb, .value = value_of(keys)};
    const fray_point *point = point_of(keys);
    if (point) {
        bool could_have_target = fr_verb_lists(fr_verb_of(keys->verb)->optional, "target");
        order.point = *point;
        order.flags |= could_have_target ? FRAY_ORDER_AT_POINT : 0;
    }
    order.name = keys->school ? keys->school : keys->flag;
    order.name = order.name ? order.name : keys->stat;
    order.name = order.name ? order.name : keys->door;
    order.flags |= keys->sprint ? FRAY_ORDER_SPRINT : 0;
    order.flags |= keys->append ? FRAY_ORDER_APPEND : 0;
    order.flags |= keys->no_run ? FRAY_ORDER_NO_RUN : 0;
    order.amount = keys->verb == FRAY_ORDER_SET_EMOTION ? keys->duration : keys->amount;
    return order;
}

/* HP for a null id. */
static uint32_t find_pool(const fray_defs *defs, const char *id)
{
    for (uint32_t pool = 0; defs && id && fray_defs_pool_id(defs, pool); pool++) {
        if (fray_id_compare(fray_defs_pool_id(defs, pool), id) == 0) {
            return pool;
        }
    }
    return FRAY_POOL_HP;
}

static fray_step read_step(fr_scenario *scenario, fr_node *table)
{
    fr_loader *loader = scenario->registry->loader;
    const fr_step_keys *keys = fr_read_struct(loader, table, &fr_step_schema.base);
    fray_step step = {.time = keys->time, .place = table->place};
    if (fr_verb_of(keys->verb)) {
        check_verb_keys(loader, table, fr_verb_of(keys->verb));
        check_values(scenario, table, keys);
        step.order = order_of(keys);
    }
    if (keys->verb == FRAY_ORDER_HEAL) {
        step.order.value = find_pool(scenario->result.defs, keys->pool);
    }
    step.order.def = find_def(scenario->registry, table);
    step.actor = fr_scenario_find_actor(scenario, fr_node_get(table, "actor"));
    step.target = fr_scenario_find_actor(scenario, fr_node_get(table, "target"));
    return step;
}

static int compare_steps(const void *left, const void *right)
{
    const fray_step *a = left;
    const fray_step *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->order.id > b->order.id) - (a->order.id < b->order.id);
}

void fr_scenario_read_steps(fr_scenario *scenario)
{
    fr_arena *arena = &scenario->registry->loader->arena;
    const fr_node *tables = fr_scenario_tables(scenario, "step");
    size_t count = fr_node_count(tables);
    fray_step *steps = FR_ARENA_NEW(arena, fray_step, count);
    for (size_t i = 0; i < count; i++) {
        steps[i] = read_step(scenario, fr_node_at(tables, i));
        steps[i].order.id = (uint32_t)i;
    }
    qsort(steps, count, sizeof *steps, compare_steps);
    uint32_t *inputs_sent = FR_ARENA_NEW(arena, uint32_t, scenario->result.actor_count);
    for (size_t i = 0; i < count; i++) {
        steps[i].order.id = (uint32_t)i + 1;
        if (steps[i].order.type == FRAY_ORDER_INPUT && steps[i].actor != FRAY_NO_ACTOR) {
            steps[i].order.sequence = ++inputs_sent[steps[i].actor];
        }
    }
    scenario->result.steps = steps;
    scenario->result.step_count = count;
}
