/* The messages about a creature or an event. */
#include "net/records.h"

#include "fray/orders.h"
#include "fray/world.h"
#include "memory/heap.h"
#include "net/audience.h"
#include "net/lists.h"
#include "net/wire.h"

#include <string.h>

static uint64_t to_ticks(const struct scene *scene, double seconds)
{
    return seconds > 0 ? (uint64_t)(seconds * fray_world_tick_rate(scene->world) + 0.999) : 0;
}

uint64_t record_tick_after(const struct scene *scene, double seconds)
{
    return seconds > 0 ? scene->tick + to_ticks(scene, seconds) : 0;
}

static ProtobufCBinaryData id_bytes(struct scene *scene, fray_entity entity)
{
    uint8_t *bytes = arena_take(&scene->scratch, sizeof entity.id, 1);
    for (size_t i = 0; i < sizeof entity.id; i++) {
        bytes[i] = (uint8_t)(entity.id >> (8 * i));
    }
    return (ProtobufCBinaryData){.len = entity.id == 0 ? 0 : sizeof entity.id, .data = bytes};
}

static void add_resources(struct scene *scene, fray_entity entity, Fray__EntityStatsUpdate *stats)
{
    size_t count = 0;
    const fray_pool_state *pools = list_pools(&scene->scratch, scene->world, entity, &count);
    stats->resources = arena_messages(&scene->scratch, &fray__resource_state__descriptor, count);
    for (size_t i = FRAY_POOL_EP + 1; i < count; i++) {
        Fray__ResourceState *resource = stats->resources[stats->n_resources++];
        resource->resource = pools[i].pool - FRAY_POOL_EP;
        resource->current = scene_points_down(pools[i].value);
        resource->max = scene_points_down(pools[i].max);
    }
}

Fray__EntityStatsUpdate *record_stats(struct scene *scene, fray_entity entity,
                                      const fray_creature *creature)
{
    Fray__EntityStatsUpdate *stats =
        arena_message(&scene->scratch, &fray__entity_stats_update__descriptor);
    stats->entity_id = id_bytes(scene, entity);
    /* Through float, as the health column is, so that the two never disagree. */
    stats->hp_current = scene_points_up((float)creature->hp);
    stats->hp_max = scene_points_up((float)creature->hp_max);
    stats->mp_current = scene_points_down(creature->mp);
    stats->mp_max = scene_points_down(creature->mp_max);
    stats->ep_current = scene_points_down(creature->ep);
    stats->ep_max = scene_points_down(creature->ep_max);
    if (scene->has_resources) {
        add_resources(scene, entity, stats);
    }
    return stats;
}

static void pack_stats(struct scene *scene, const fray_look *look)
{
    fray_creature creature = creature_of(scene->world, look->entity);
    wire_add_message(&scene->packed, WIRE_STATS,
                     &record_stats(scene, look->entity, &creature)->base);
}

static void pack_state(struct scene *scene, const fray_look *look)
{
    Fray__EntityStateSync state = FRAY__ENTITY_STATE_SYNC__INIT;
    state.entity_id = id_bytes(scene, look->entity);
    state.emotional_state = (Fray__EmotionalState)look->emotion;
    state.behavior_state = (Fray__BehaviorState)look->behavior;
    state.combat_state = (Fray__CombatState)look->combat;
    state.target_id = id_bytes(scene, look->target);
    if (look->combat == FRAY_COMBAT_DISENGAGING) {
        state.disengage_timer = (float)creature_of(scene->world, look->entity).disengage_remaining;
    }
    wire_add_message(&scene->packed, WIRE_STATES, &state.base);
}

static void pack_status(struct scene *scene, const fray_look *look)
{
    Fray__EntityStatus status = FRAY__ENTITY_STATUS__INIT;
    Fray__Cast cast = FRAY__CAST__INIT;
    status.entity = look->entity.id;
    status.flags = look->flags & SCENE_SHOWN_FLAGS;
    status.posture = (Fray__Posture)look->posture;
    if (look->casting != 0) {
        fray_creature creature = creature_of(scene->world, look->entity);
        uint64_t length = to_ticks(scene, creature.cast_duration);
        cast.ability = look->casting;
        cast.target = creature.cast_target.id;
        cast.end_tick = scene->tick + to_ticks(scene, creature.cast_remaining);
        cast.start_tick = cast.end_tick > length ? cast.end_tick - length : 0;
        status.cast = &cast;
    }
    wire_add_message(&scene->packed, WIRE_STATUSES, &status.base);
}

static void pack_auras(struct scene *scene, const fray_look *look)
{
    Fray__EntityAuras all = FRAY__ENTITY_AURAS__INIT;
    const fray_aura_state *auras =
        list_auras(&scene->scratch, scene->world, look->entity, &all.n_auras);
    all.entity = look->entity.id;
    all.auras = arena_messages(&scene->scratch, &fray__aura__descriptor, all.n_auras);
    for (size_t i = 0; i < all.n_auras; i++) {
        Fray__Aura *aura = all.auras[i];
        aura->aura = auras[i].aura;
        aura->stacks = (uint32_t)auras[i].stacks;
        aura->source = auras[i].source.id;
        aura->end_tick = record_tick_after(scene, auras[i].remaining);
        aura->duration = auras[i].duration > 0 ? (float)auras[i].duration : 0;
        aura->suppressed = auras[i].is_suppressed;
    }
    wire_add_message(&scene->packed, WIRE_AURAS, &all.base);
}

static void pack_entry(struct scene *scene, const fray_look *look)
{
    uint32_t index = fray_entity_index(look->entity);
    fray_creature creature = creature_of(scene->world, look->entity);
    Fray__EntityEntry entry = FRAY__ENTITY_ENTRY__INIT;
    entry.entity = look->entity.id;
    entry.name = wire_text(creature.name);
    entry.mob = creature.kind == FRAY_KIND_MOB ? creature.def : 0;
    entry.character_class = creature.kind == FRAY_KIND_CLASS ? creature.def : 0;
    entry.x = (uint32_t)scene->bodies[index].x;
    entry.y = (uint32_t)scene->bodies[index].y;
    entry.facing = scene_facing_of(scene, index);
    entry.radius = (float)creature.radius;
    entry.size = (uint32_t)creature.size;
    entry.owner = creature.owner.id;
    entry.faction = wire_text(creature.faction);
    wire_add_fields(&scene->packed, &entry.base);
}

static void (*const packers[SCENE_RECORD_COUNT])(struct scene *scene, const fray_look *look) = {
    [SCENE_STATS] = pack_stats, [SCENE_STATE] = pack_state, [SCENE_STATUS] = pack_status,
    [SCENE_AURAS] = pack_auras, [SCENE_ENTRY] = pack_entry,
};

static scene_span *spans_of(struct scene *scene, uint32_t index)
{
    if (scene->details[index].records == 0) {
        size_t first = scene->record_span_count;
        scene->record_span_count += SCENE_RECORD_COUNT;
        HEAP_RESERVE(scene->record_spans, scene->record_span_capacity, scene->record_span_count);
        memset(&scene->record_spans[first], 0, SCENE_RECORD_COUNT * sizeof(scene_span));
        scene->details[index].records = (uint32_t)first + 1;
    }
    return &scene->record_spans[scene->details[index].records - 1];
}

static void add_span(buffer *out, const struct scene *scene, scene_span span)
{
    if (span.end != 0) {
        buffer_add(out, scene->packed.data + span.start, span.end - span.start);
    }
}

void record_add(buffer *out, struct scene *scene, uint32_t index, scene_record kind)
{
    scene_span *span = spans_of(scene, index) + kind;
    if (span->end == 0) {
        span->start = (uint32_t)scene->packed.size;
        packers[kind](scene, &scene->looks[index]);
        span->end = (uint32_t)scene->packed.size;
    }
    add_span(out, scene, *span);
}

Fray__Event record_of_event(const fray_event *event)
{
    bool needs_reason = event->type == FRAY_EVENT_REFUSED && event->text == NULL;
    Fray__Event message = FRAY__EVENT__INIT;
    message.type = (Fray__EventType)event->type;
    message.source = event->source.id;
    message.target = event->target.id;
    message.flags = event->flags;
    message.ability = event->ability;
    message.aura = event->aura;
    message.item = event->item;
    message.value = event->value;
    message.amount = (float)event->amount;
    message.absorbed = (float)event->absorbed;
    message.duration = (float)event->duration;
    message.x = (float)event->point.x;
    message.y = (float)event->point.y;
    message.text =
        wire_text(needs_reason ? fray_refusal_text((fray_refusal)event->value) : event->text);
    message.order = event->order;
    message.sound = wire_text(event->sound);
    message.graphic = wire_text(event->graphic);
    message.outcome = event->outcome;
    message.quest = event->quest;
    return message;
}

void record_event(buffer *out, const fray_event *event)
{
    Fray__Event message = record_of_event(event);
    wire_add_message(out, WIRE_EVENTS, &message.base);
}

void record_add_event(buffer *out, struct scene *scene, uint32_t event)
{
    scene_span *span = &scene->event_spans[event];
    if (span->end == 0 && audience_gets_event(scene->events[event].type)) {
        span->start = (uint32_t)scene->packed.size;
        record_event(&scene->packed, &scene->events[event]);
        span->end = (uint32_t)scene->packed.size;
    }
    add_span(out, scene, *span);
}

void record_tile_change(buffer *out, const fray_event *event)
{
    Fray__TileChange change = FRAY__TILE_CHANGE__INIT;
    change.x = (uint32_t)event->point.x;
    change.y = (uint32_t)event->point.y;
    change.tile = (uint32_t)event->value;
    wire_add_message(out, WIRE_TILES, &change.base);
}
