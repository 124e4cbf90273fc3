/* Writes a play as JSON, a line for each tick. */
#include "tools/watch.h"

#include "fray/fray.h"
#include "tools/document.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

typedef struct line {
    const play *play;
    const fray_world *world;
    const fray_defs *defs;
    document doc;
} line;

typedef struct flag_name {
    uint32_t flag;
    const char *key;
} flag_name;

/* Zeroed room for a list of the core's; null marks the line as failed. */
static void *make_list(line *l, size_t count, size_t item_size)
{
    void *list = calloc(count + 1, item_size);
    l->doc.has_failed |= !list;
    return list;
}

static void add_creature(line *l, json_t *parent, const char *key, fray_entity entity)
{
    document_add_text(&l->doc, parent, key, play_label(l->play, entity));
}

static void add_def(line *l, json_t *parent, const char *key, fray_kind kind, fray_def def)
{
    document_add_text(&l->doc, parent, key, def ? fray_defs_id(l->defs, kind, def) : NULL);
}

/* To four decimals, as conditions read it. */
static void add_length(line *l, json_t *parent, const char *key, double length)
{
    document_add_number(&l->doc, parent, key, round(length * 1e4) / 1e4);
}

static void add_point(line *l, json_t *parent, fray_point point)
{
    add_length(l, parent, "x", point.x);
    add_length(l, parent, "y", point.y);
}

/* Creatures. */

static void add_threats(line *l, json_t *actor, fray_entity entity)
{
    json_t *table = document_add_object(&l->doc, actor, "threat");
    size_t count = fray_creature_threats(l->world, entity, NULL, 0);
    fray_threat *threats = make_list(l, count, sizeof *threats);
    fray_creature_threats(l->world, entity, threats, threats ? count : 0);
    for (size_t i = 0; threats && i < count; i++) {
        const char *label = play_label(l->play, threats[i].entity);
        document_add_number(&l->doc, table, label ? label : "", threats[i].amount);
    }
    free(threats);
}

static void add_auras(line *l, json_t *actor, fray_entity entity)
{
    json_t *list = document_add_array(&l->doc, actor, "auras");
    size_t count = fray_creature_auras(l->world, entity, NULL, 0);
    fray_aura_state *auras = make_list(l, count, sizeof *auras);
    fray_creature_auras(l->world, entity, auras, auras ? count : 0);
    for (size_t i = 0; auras && i < count; i++) {
        json_t *aura = document_add_object(&l->doc, list, NULL);
        add_def(l, aura, "id", FRAY_KIND_AURA, auras[i].aura);
        add_creature(l, aura, "source", auras[i].source);
        document_add_integer(&l->doc, aura, "stacks", auras[i].stacks);
        document_add_number(&l->doc, aura, "remaining",
                            auras[i].remaining < 0 ? NAN : auras[i].remaining);
    }
    free(auras);
}

static void add_items(line *l, json_t *actor, fray_entity entity)
{
    json_t *table = document_add_object(&l->doc, actor, "items");
    size_t count = fray_creature_items(l->world, entity, NULL, 0);
    fray_item_state *items = make_list(l, count, sizeof *items);
    fray_creature_items(l->world, entity, items, items ? count : 0);
    for (size_t i = 0; items && i < count; i++) {
        document_add_integer(&l->doc, table, items[i].id, items[i].count);
    }
    free(items);
}

static void add_flags(line *l, json_t *actor, fray_entity entity)
{
    json_t *table = document_add_object(&l->doc, actor, "flags");
    size_t count = fray_creature_flags(l->world, entity, NULL, 0);
    fray_flag_state *flags = make_list(l, count, sizeof *flags);
    fray_creature_flags(l->world, entity, flags, flags ? count : 0);
    for (size_t i = 0; flags && i < count; i++) {
        document_add_integer(&l->doc, table, flags[i].name, flags[i].value);
    }
    free(flags);
}

static void add_states(line *l, json_t *actor, const fray_creature *c)
{
    static const flag_name states[] = {
        {FRAY_IS_MOVING, "moving"}, {FRAY_IS_SPRINTING, "sprinting"}, {FRAY_IS_STUNNED, "stunned"},
        {FRAY_IS_ROOTED, "rooted"}, {FRAY_IS_EVADING, "evading"},
    };
    document_add_number(&l->doc, actor, "hp_max", c->hp_max);
    document_add_number(&l->doc, actor, "mp_max", c->mp_max);
    document_add_number(&l->doc, actor, "ep_max", c->ep_max);
    add_length(l, actor, "speed", c->speed);
    add_def(l, actor, "casting", FRAY_KIND_ABILITY, c->casting);
    for (size_t i = 0; i < COUNT(states); i++) {
        document_add_bool(&l->doc, actor, states[i].key, c->flags & states[i].flag);
    }
}

static void add_actor(line *l, json_t *actors, const play_member *member)
{
    fray_creature c = FRAY_CREATURE_INIT;
    if (fray_creature_get(l->world, member->entity, &c) != FRAY_OK) {
        return;
    }
    json_t *actor = document_add_object(&l->doc, actors, member->label);
    add_point(l, actor, c.position);
    document_add_number(&l->doc, actor, "hp", c.hp);
    document_add_number(&l->doc, actor, "mp", c.mp);
    document_add_number(&l->doc, actor, "ep", c.ep);
    document_add_text(&l->doc, actor, "emotion", fray_emotion_name(c.emotion));
    document_add_text(&l->doc, actor, "behavior", fray_behavior_name(c.behavior));
    document_add_text(&l->doc, actor, "combat", fray_combat_state_name(c.combat));
    document_add_text(&l->doc, actor, "posture", fray_posture_name(c.posture));
    add_creature(l, actor, "target", c.target);
    add_threats(l, actor, member->entity);
    add_auras(l, actor, member->entity);
    add_states(l, actor, &c);
    add_items(l, actor, member->entity);
    add_flags(l, actor, member->entity);
}

static void add_explanation(line *l, json_t *actors, fray_entity npc)
{
    fray_explanation why = {.struct_size = sizeof why};
    if (fray_mind_explain(l->world, npc, &why) != FRAY_OK) {
        return;
    }
    json_t *actor = json_object_get(actors, play_label(l->play, npc));
    json_t *object = document_add_object(&l->doc, actor, "explain");
    document_add_integer(&l->doc, object, "tick", (int64_t)why.tick);
    document_add_text(&l->doc, object, "plan", fray_plan_name(why.plan));
    document_add_integer(&l->doc, object, "rule", why.rule);
    document_add_text(&l->doc, object, "reason", why.reason);
    add_creature(l, object, "target", why.target);
    add_def(l, object, "ability", FRAY_KIND_ABILITY, why.ability);
    add_length(l, object, "distance", why.distance);
    add_length(l, object, "ability_range", why.ability_range);
    add_length(l, object, "preferred_distance", why.preferred_distance);
    add_length(l, object, "comfort_distance", why.comfort_distance);
    add_length(l, object, "emergency_distance", why.emergency_distance);
    document_add_bool(&l->doc, object, "should_flee", why.should_flee);
    document_add_bool(&l->doc, object, "is_casting", why.is_casting);
    document_add_bool(&l->doc, object, "may_retreat", why.may_retreat);
}

/* Events. */

enum {
    HAS_AMOUNT = 1 << 0,
    HAS_DURATION = 1 << 1,
    HAS_POINT = 1 << 2
};

/* What each type carries, besides what is left out when it is absent. */
static const struct {
    uint32_t parts;
    const char *value_key;
} shapes[] = {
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
static const char *name_of_value(const line *l, const fray_event *event)
{
    static const char *const pools[] = {"hp", "mp", "ep"};
    static const char *const tiles[] = {"open", "wall", "low"};
    switch (event->type) {
    case FRAY_EVENT_REFUSED:
        return fray_refusal_name((fray_refusal)event->value);
    case FRAY_EVENT_DAMAGE:
        return fray_damage_type_name((fray_damage_type)event->value);
    case FRAY_EVENT_RESTORE:
        return (size_t)event->value < COUNT(pools) ? pools[event->value] : NULL;
    case FRAY_EVENT_MISS:
        return fray_miss_name((fray_miss)event->value);
    case FRAY_EVENT_COUNTER:
        return fray_defs_id(l->defs, FRAY_KIND_ABILITY, (fray_def)event->value);
    case FRAY_EVENT_COMBAT:
        return fray_combat_state_name((fray_combat_state)event->value);
    case FRAY_EVENT_EMOTION:
        return fray_emotion_name((fray_emotion)event->value);
    case FRAY_EVENT_BEHAVIOR:
        return fray_behavior_name((fray_behavior)event->value);
    case FRAY_EVENT_POSTURE:
        return fray_posture_name((fray_posture)event->value);
    case FRAY_EVENT_WARP:
        return fray_defs_id(l->defs, FRAY_KIND_ZONE, (fray_def)event->value);
    case FRAY_EVENT_TILE:
        return (size_t)event->value < COUNT(tiles) ? tiles[event->value] : NULL;
    default:
        return NULL;
    }
}

static void add_shape(line *l, json_t *object, const fray_event *event)
{
    if (event->type >= COUNT(shapes)) {
        return;
    }
    uint32_t parts = shapes[event->type].parts;
    const char *value_key = shapes[event->type].value_key;
    if (parts & HAS_AMOUNT) {
        document_add_number(&l->doc, object, "amount", event->amount);
    }
    if (parts & HAS_DURATION) {
        document_add_number(&l->doc, object, "duration",
                            event->duration < 0 ? NAN : event->duration);
    }
    if (parts & HAS_POINT) {
        add_point(l, object, event->point);
    }
    if (value_key && name_of_value(l, event)) {
        document_add_text(&l->doc, object, value_key, name_of_value(l, event));
    } else if (value_key) {
        document_add_integer(&l->doc, object, value_key, event->value);
    }
}

static void add_names(line *l, json_t *object, const fray_event *event)
{
    const struct {
        const char *key;
        const char *text;
    } names[] = {
        {"ability",
         event->ability ? fray_defs_id(l->defs, FRAY_KIND_ABILITY, event->ability) : NULL},
        {"aura", event->aura ? fray_defs_id(l->defs, FRAY_KIND_AURA, event->aura) : NULL},
        {"item", event->item ? fray_defs_id(l->defs, FRAY_KIND_ITEM, event->item) : NULL},
        {"text", event->text},
        {"sound", event->sound},
        {"graphic", event->graphic},
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        if (names[i].text) {
            document_add_text(&l->doc, object, names[i].key, names[i].text);
        }
    }
}

static void add_choices(line *l, json_t *object, const fray_event *event)
{
    fray_talk talk;
    if (!fray_talk_get(l->world, event->target, &talk) || talk.text != event->text) {
        return;
    }
    document_add_text(&l->doc, object, "node", talk.node);
    json_t *choices = document_add_array(&l->doc, object, "choices");
    for (size_t i = 0; i < talk.choice_count; i++) {
        document_add_text(&l->doc, choices, NULL, talk.choices[i]);
    }
}

static void add_event(line *l, json_t *events, const fray_event *event)
{
    static const flag_name flags[] = {{FRAY_EVENT_CRITICAL, "critical"},
                                      {FRAY_EVENT_PERIODIC, "periodic"},
                                      {FRAY_EVENT_UNDEFENDED, "undefended"},
                                      {FRAY_EVENT_DISPELLED, "dispelled"}};
    json_t *object = document_add_object(&l->doc, events, NULL);
    document_add_text(&l->doc, object, "type", fray_event_name(event->type));
    add_creature(l, object, "source", event->source);
    add_creature(l, object, "target", event->target);
    add_shape(l, object, event);
    add_names(l, object, event);
    for (size_t i = 0; i < COUNT(flags); i++) {
        if (event->flags & flags[i].flag) {
            document_add_bool(&l->doc, object, flags[i].key, true);
        }
    }
    if (event->absorbed > 0) {
        document_add_number(&l->doc, object, "absorbed", event->absorbed);
    }
    if (event->order) {
        document_add_integer(&l->doc, object, "step", event->order);
    }
    if (event->type == FRAY_EVENT_DIALOGUE) {
        add_choices(l, object, event);
    }
}

static fray_status write_line(const play *p, const char *const *explained, size_t explained_count,
                              FILE *out)
{
    line l = {p, p->world, p->scenario->defs, document_begin()};
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, fray_world_hash(p->world));
    document_add_integer(&l.doc, l.doc.root, "tick", p->tick);
    document_add_number(&l.doc, l.doc.root, "time", (double)p->tick / p->tick_rate);
    document_add_text(&l.doc, l.doc.root, "hash", hash);
    json_t *actors = document_add_object(&l.doc, l.doc.root, "actors");
    for (size_t i = 0; i < p->member_count; i++) {
        add_actor(&l, actors, &p->members[i]);
    }
    for (size_t i = 0; i < explained_count; i++) {
        add_explanation(&l, actors, play_find(p, explained[i]));
    }
    json_t *list = document_add_array(&l.doc, l.doc.root, "events");
    size_t count = 0;
    const fray_event *events = fray_world_events(p->world, &count);
    for (size_t i = 0; i < count; i++) {
        add_event(&l, list, &events[i]);
    }
    fray_status status = document_write(&l.doc, out, false);
    document_free(&l.doc);
    return status;
}

fray_status trace_write(play *p, const char *const *explained, size_t explained_count, FILE *out)
{
    fray_status status = write_line(p, explained, explained_count, out);
    while (status == FRAY_OK && !play_is_over(p)) {
        status = play_advance(p);
        if (status == FRAY_OK) {
            status = write_line(p, explained, explained_count, out);
        }
    }
    return status;
}
