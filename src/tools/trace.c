/* Writes a scenario's trace: one line of JSON for each tick. */
#include "tools/trace.h"

#include "fray/fray.h"
#include "tools/json_builder.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

typedef struct trace_line {
    const runner *runner;
    const fray_world *world;
    const fray_defs *defs;
    json_builder builder;
} trace_line;

typedef struct flag_name {
    uint32_t flag;
    const char *key;
} flag_name;

/* Allocates an array for a core query to fill. On failure, marks the line as failed. */
static void *make_list(trace_line *line, size_t count, size_t item_size)
{
    void *list = calloc(count + 1, item_size);
    line->builder.has_failed |= !list;
    return list;
}

static void add_creature(trace_line *line, json_t *parent, const char *key, fray_entity entity)
{
    json_builder_add_text(&line->builder, parent, key, runner_label(line->runner, entity));
}

static void add_def(trace_line *line, json_t *parent, const char *key, fray_kind kind, fray_def def)
{
    json_builder_add_text(&line->builder, parent, key,
                          def ? fray_defs_id(line->defs, kind, def) : NULL);
}

/* To four decimals, as conditions read it. */
static void add_length(trace_line *line, json_t *parent, const char *key, double length)
{
    json_builder_add_number(&line->builder, parent, key, round(length * 1e4) / 1e4);
}

static void add_point(trace_line *line, json_t *parent, fray_point point)
{
    add_length(line, parent, "x", point.x);
    add_length(line, parent, "y", point.y);
}

/* Creatures. */

static void add_threats(trace_line *line, json_t *actor, fray_entity entity)
{
    json_t *table = json_builder_add_object(&line->builder, actor, "threat");
    size_t count = fray_creature_threats(line->world, entity, NULL, 0);
    fray_threat *threats = make_list(line, count, sizeof *threats);
    fray_creature_threats(line->world, entity, threats, threats ? count : 0);
    for (size_t i = 0; threats && i < count; i++) {
        const char *label = runner_label(line->runner, threats[i].entity);
        json_builder_add_number(&line->builder, table, label ? label : "", threats[i].amount);
    }
    free(threats);
}

static void add_auras(trace_line *line, json_t *actor, fray_entity entity)
{
    json_t *list = json_builder_add_array(&line->builder, actor, "auras");
    size_t count = fray_creature_auras(line->world, entity, NULL, 0);
    fray_aura_state *auras = make_list(line, count, sizeof *auras);
    fray_creature_auras(line->world, entity, auras, auras ? count : 0);
    for (size_t i = 0; auras && i < count; i++) {
        json_t *aura = json_builder_add_object(&line->builder, list, NULL);
        add_def(line, aura, "id", FRAY_KIND_AURA, auras[i].aura);
        add_creature(line, aura, "source", auras[i].source);
        json_builder_add_integer(&line->builder, aura, "stacks", auras[i].stacks);
        json_builder_add_number(&line->builder, aura, "remaining",
                                auras[i].remaining < 0 ? NAN : auras[i].remaining);
    }
    free(auras);
}

static void add_items(trace_line *line, json_t *actor, fray_entity entity)
{
    json_t *table = json_builder_add_object(&line->builder, actor, "items");
    size_t count = fray_creature_items(line->world, entity, NULL, 0);
    fray_item_state *items = make_list(line, count, sizeof *items);
    fray_creature_items(line->world, entity, items, items ? count : 0);
    for (size_t i = 0; items && i < count; i++) {
        json_builder_add_integer(&line->builder, table, items[i].id, items[i].count);
    }
    free(items);
}

static void add_flags(trace_line *line, json_t *actor, fray_entity entity)
{
    json_t *table = json_builder_add_object(&line->builder, actor, "flags");
    size_t count = fray_creature_flags(line->world, entity, NULL, 0);
    fray_flag_state *flags = make_list(line, count, sizeof *flags);
    fray_creature_flags(line->world, entity, flags, flags ? count : 0);
    for (size_t i = 0; flags && i < count; i++) {
        json_builder_add_integer(&line->builder, table, flags[i].name, flags[i].value);
    }
    free(flags);
}

static void add_states(trace_line *line, json_t *actor, const fray_creature *c)
{
    static const flag_name states[] = {
        {FRAY_IS_MOVING, "moving"}, {FRAY_IS_SPRINTING, "sprinting"}, {FRAY_IS_STUNNED, "stunned"},
        {FRAY_IS_ROOTED, "rooted"}, {FRAY_IS_EVADING, "evading"},
    };
    json_builder_add_number(&line->builder, actor, "hp_max", c->hp_max);
    json_builder_add_number(&line->builder, actor, "mp_max", c->mp_max);
    json_builder_add_number(&line->builder, actor, "ep_max", c->ep_max);
    add_length(line, actor, "speed", c->speed);
    add_def(line, actor, "casting", FRAY_KIND_ABILITY, c->casting);
    for (size_t i = 0; i < COUNT(states); i++) {
        json_builder_add_bool(&line->builder, actor, states[i].key, c->flags & states[i].flag);
    }
}

static void add_resources(trace_line *line, json_t *actor, fray_entity entity)
{
    fray_pool_state pools[FRAY_POOL_EP + 1 + FRAY_MAX_RESOURCES];
    size_t count = fray_creature_pools(line->world, entity, pools, COUNT(pools));
    json_t *resources = count > FRAY_POOL_EP + 1
                            ? json_builder_add_object(&line->builder, actor, "resources")
                            : NULL;
    for (size_t i = FRAY_POOL_EP + 1; i < count; i++) {
        json_builder_add_number(&line->builder, resources,
                                fray_defs_pool_id(line->defs, pools[i].pool), pools[i].value);
    }
}

static void add_actor(trace_line *line, json_t *actors, const runner_creature *tracked)
{
    fray_creature c = FRAY_CREATURE_INIT;
    if (fray_creature_get(line->world, tracked->entity, &c) != FRAY_OK) {
        return;
    }
    json_t *actor = json_builder_add_object(&line->builder, actors, tracked->label);
    add_point(line, actor, c.position);
    json_builder_add_number(&line->builder, actor, "hp", c.hp);
    json_builder_add_number(&line->builder, actor, "mp", c.mp);
    json_builder_add_number(&line->builder, actor, "ep", c.ep);
    add_resources(line, actor, tracked->entity);
    json_builder_add_text(&line->builder, actor, "emotion", fray_emotion_name(c.emotion));
    json_builder_add_text(&line->builder, actor, "behavior", fray_behavior_name(c.behavior));
    json_builder_add_text(&line->builder, actor, "combat", fray_combat_state_name(c.combat));
    json_builder_add_text(&line->builder, actor, "posture", fray_posture_name(c.posture));
    add_creature(line, actor, "target", c.target);
    add_threats(line, actor, tracked->entity);
    add_auras(line, actor, tracked->entity);
    add_states(line, actor, &c);
    add_items(line, actor, tracked->entity);
    add_flags(line, actor, tracked->entity);
}

#define MAX_SCORES 256

static void add_scores(trace_line *line, json_t *explanation, fray_entity npc)
{
    fray_option options[MAX_SCORES];
    size_t count = fray_mind_scores(line->world, npc, options, MAX_SCORES);
    json_t *list = count > 0 ? json_builder_add_array(&line->builder, explanation, "scores") : NULL;
    for (size_t i = 0; i < count && i < MAX_SCORES; i++) {
        json_t *object = json_builder_add_object(&line->builder, list, NULL);
        add_creature(line, object, "target", options[i].target);
        add_def(line, object, "ability", FRAY_KIND_ABILITY, options[i].ability);
        json_builder_add_number(&line->builder, object, "score", options[i].score);
    }
}

static void add_explanation(trace_line *line, json_t *actors, fray_entity npc)
{
    fray_explanation why = {.struct_size = sizeof why};
    if (fray_mind_explain(line->world, npc, &why) != FRAY_OK) {
        return;
    }
    json_t *actor = json_object_get(actors, runner_label(line->runner, npc));
    json_t *object = json_builder_add_object(&line->builder, actor, "explain");
    json_builder_add_integer(&line->builder, object, "tick", (int64_t)why.tick);
    json_builder_add_text(&line->builder, object, "plan", fray_plan_name(why.plan));
    json_builder_add_integer(&line->builder, object, "rule", why.rule);
    json_builder_add_text(&line->builder, object, "reason", why.reason);
    add_creature(line, object, "target", why.target);
    add_def(line, object, "ability", FRAY_KIND_ABILITY, why.ability);
    add_length(line, object, "distance", why.distance);
    add_length(line, object, "ability_range", why.ability_range);
    add_length(line, object, "preferred_distance", why.preferred_distance);
    add_length(line, object, "comfort_distance", why.comfort_distance);
    add_length(line, object, "emergency_distance", why.emergency_distance);
    json_builder_add_bool(&line->builder, object, "should_flee", why.should_flee);
    json_builder_add_bool(&line->builder, object, "is_casting", why.is_casting);
    json_builder_add_bool(&line->builder, object, "may_retreat", why.may_retreat);
    add_scores(line, object, npc);
}

/* Events. */

enum {
    HAS_AMOUNT = 1 << 0,
    HAS_DURATION = 1 << 1,
    HAS_POINT = 1 << 2
};

/* The members that each event type always has. Optional ones are written only when set. */
static const struct {
    uint32_t parts;
    const char *value_key;
} event_layouts[] = {
    [FRAY_EVENT_SPAWN] = {HAS_POINT, NULL},
    [FRAY_EVENT_DESPAWN] = {HAS_POINT, NULL},
    [FRAY_EVENT_REFUSED] = {0, "reason"},
    [FRAY_EVENT_DAMAGE] = {HAS_AMOUNT, "damage_type"},
    [FRAY_EVENT_HEAL] = {HAS_AMOUNT, NULL},
    [FRAY_EVENT_RESTORE] = {HAS_AMOUNT, "pool"},
    [FRAY_EVENT_MISS] = {0, "reason"},
    [FRAY_EVENT_RESPAWN] = {HAS_POINT, NULL},
    [FRAY_EVENT_CAST_START] = {HAS_DURATION, NULL},
    [FRAY_EVENT_COOLDOWN] = {HAS_DURATION, NULL},
    [FRAY_EVENT_PROJECTILE] = {HAS_DURATION | HAS_POINT, NULL},
    [FRAY_EVENT_AREA] = {HAS_POINT, NULL},
    [FRAY_EVENT_AURA] = {HAS_DURATION, "stacks"},
    [FRAY_EVENT_COUNTER] = {0, "defence"},
    [FRAY_EVENT_COMBAT] = {0, "state"},
    [FRAY_EVENT_EMOTION] = {0, "state"},
    [FRAY_EVENT_BEHAVIOR] = {0, "state"},
    [FRAY_EVENT_POSTURE] = {0, "state"},
    [FRAY_EVENT_TELEPORT] = {HAS_POINT, NULL},
    [FRAY_EVENT_WARP] = {HAS_POINT, "zone"},
    [FRAY_EVENT_TILE] = {HAS_POINT, "tile"},
    [FRAY_EVENT_DROP] = {0, "count"},
    [FRAY_EVENT_ITEM] = {0, "count"},
    [FRAY_EVENT_EQUIP] = {0, "value"},
    [FRAY_EVENT_FLAG] = {0, "value"},
    [FRAY_EVENT_STAT] = {HAS_AMOUNT, NULL},
    [FRAY_EVENT_LEARN] = {0, "value"},
};

/* Null where the value is a plain number. */
static const char *name_of_value(const trace_line *line, const fray_event *event)
{
    static const char *const tiles[] = {"open", "wall", "low"};
    switch (event->type) {
    case FRAY_EVENT_REFUSED:
        return fray_refusal_name((fray_refusal)event->value);
    case FRAY_EVENT_DAMAGE:
        return fray_damage_type_name((fray_damage_type)event->value);
    case FRAY_EVENT_RESTORE:
        return fray_defs_pool_id(line->defs, (uint32_t)event->value);
    case FRAY_EVENT_MISS:
        return fray_miss_name((fray_miss)event->value);
    case FRAY_EVENT_COUNTER:
        return fray_defs_id(line->defs, FRAY_KIND_ABILITY, (fray_def)event->value);
    case FRAY_EVENT_COMBAT:
        return fray_combat_state_name((fray_combat_state)event->value);
    case FRAY_EVENT_EMOTION:
        return fray_emotion_name((fray_emotion)event->value);
    case FRAY_EVENT_BEHAVIOR:
        return fray_behavior_name((fray_behavior)event->value);
    case FRAY_EVENT_POSTURE:
        return fray_posture_name((fray_posture)event->value);
    case FRAY_EVENT_WARP:
        return fray_defs_id(line->defs, FRAY_KIND_ZONE, (fray_def)event->value);
    case FRAY_EVENT_TILE:
        return (size_t)event->value < COUNT(tiles) ? tiles[event->value] : NULL;
    default:
        return NULL;
    }
}

static void add_event_values(trace_line *line, json_t *object, const fray_event *event)
{
    if (event->type >= COUNT(event_layouts)) {
        return;
    }
    uint32_t parts = event_layouts[event->type].parts;
    const char *value_key = event_layouts[event->type].value_key;
    if (parts & HAS_AMOUNT) {
        json_builder_add_number(&line->builder, object, "amount", event->amount);
    }
    if (parts & HAS_DURATION) {
        json_builder_add_number(&line->builder, object, "duration",
                                event->duration < 0 ? NAN : event->duration);
    }
    if (parts & HAS_POINT) {
        add_point(line, object, event->point);
    }
    if (value_key && name_of_value(line, event)) {
        json_builder_add_text(&line->builder, object, value_key, name_of_value(line, event));
    } else if (value_key) {
        json_builder_add_integer(&line->builder, object, value_key, event->value);
    }
}

static void add_names(trace_line *line, json_t *object, const fray_event *event)
{
    const struct {
        const char *key;
        const char *text;
    } names[] = {
        {"ability",
         event->ability ? fray_defs_id(line->defs, FRAY_KIND_ABILITY, event->ability) : NULL},
        {"aura", event->aura ? fray_defs_id(line->defs, FRAY_KIND_AURA, event->aura) : NULL},
        {"item", event->item ? fray_defs_id(line->defs, FRAY_KIND_ITEM, event->item) : NULL},
        {"text", event->text},
        {"sound", event->sound},
        {"graphic", event->graphic},
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        if (names[i].text) {
            json_builder_add_text(&line->builder, object, names[i].key, names[i].text);
        }
    }
}

static void add_choices(trace_line *line, json_t *object, const fray_event *event)
{
    fray_talk talk;
    if (!fray_talk_get(line->world, event->target, &talk) || talk.text != event->text) {
        return;
    }
    json_builder_add_text(&line->builder, object, "node", talk.node);
    json_t *choices = json_builder_add_array(&line->builder, object, "choices");
    for (size_t i = 0; i < talk.choice_count; i++) {
        json_builder_add_text(&line->builder, choices, NULL, talk.choices[i]);
    }
}

static void add_event(trace_line *line, json_t *events, const fray_event *event)
{
    static const flag_name flags[] = {{FRAY_EVENT_CRITICAL, "critical"},
                                      {FRAY_EVENT_PERIODIC, "periodic"},
                                      {FRAY_EVENT_UNDEFENDED, "undefended"},
                                      {FRAY_EVENT_DISPELLED, "dispelled"}};
    json_t *object = json_builder_add_object(&line->builder, events, NULL);
    json_builder_add_text(&line->builder, object, "type", fray_event_name(event->type));
    add_creature(line, object, "source", event->source);
    add_creature(line, object, "target", event->target);
    add_event_values(line, object, event);
    add_names(line, object, event);
    for (size_t i = 0; i < COUNT(flags); i++) {
        if (event->flags & flags[i].flag) {
            json_builder_add_bool(&line->builder, object, flags[i].key, true);
        }
    }
    if (event->absorbed > 0) {
        json_builder_add_number(&line->builder, object, "absorbed", event->absorbed);
    }
    if (event->outcome) {
        json_builder_add_text(&line->builder, object, "outcome",
                              fray_defs_outcome_id(line->defs, event->outcome));
    }
    if (event->order) {
        json_builder_add_integer(&line->builder, object, "step", event->order);
    }
    if (event->type == FRAY_EVENT_DIALOGUE) {
        add_choices(line, object, event);
    }
}

static fray_status write_line(const runner *r, const char *const *explained, size_t explained_count,
                              FILE *out)
{
    trace_line line = {r, r->world, r->scenario->defs, json_builder_begin()};
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, fray_world_hash(r->world));
    json_builder_add_integer(&line.builder, line.builder.root, "tick", r->tick);
    json_builder_add_number(&line.builder, line.builder.root, "time",
                            (double)r->tick / r->tick_rate);
    json_builder_add_text(&line.builder, line.builder.root, "hash", hash);
    json_t *actors = json_builder_add_object(&line.builder, line.builder.root, "actors");
    for (size_t i = 0; i < r->creature_count; i++) {
        add_actor(&line, actors, &r->creatures[i]);
    }
    for (size_t i = 0; i < explained_count; i++) {
        add_explanation(&line, actors, runner_find(r, explained[i]));
    }
    json_t *list = json_builder_add_array(&line.builder, line.builder.root, "events");
    size_t count = 0;
    const fray_event *events = fray_world_events(r->world, &count);
    for (size_t i = 0; i < count; i++) {
        add_event(&line, list, &events[i]);
    }
    fray_status status = json_builder_write(&line.builder, out, false);
    json_builder_free(&line.builder);
    return status;
}

fray_status trace_write(runner *r, const char *const *explained, size_t explained_count, FILE *out)
{
    fray_status status = write_line(r, explained, explained_count, out);
    while (status == FRAY_OK && !runner_is_over(r)) {
        status = runner_advance(r);
        if (status == FRAY_OK) {
            status = write_line(r, explained, explained_count, out);
        }
    }
    return status;
}
