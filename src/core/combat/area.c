#include "combat/area.h"

#include "combat/protection.h"
#include "movement/movement.h"
#include "state/events.h"

enum {
    DEFAULT_CHAIN_LENGTH = 100
};

bool fr_can_be_victim(const fray_world *world, const fr_impact *impact, fr_index index)
{
    if (index == FR_NOBODY || world->entities[index].life != FR_LIFE_DEAD) {
        return index != FR_NOBODY;
    }
    for (size_t i = 0; i < impact->effect_count; i++) {
        if (impact->effects[i].type == FRAY_EFFECT_REVIVE) {
            return !fr_is_hostile(world, impact->source, index);
        }
    }
    return false;
}

fr_area_place fr_area_place_of(const fray_world *world, const fr_impact *impact,
                               const fr_area *area)
{
    fr_position from = fr_position_of(world, impact->source);
    fr_point aim = fr_offset(world, from, impact->point);
    fr_length rise = fr_rise(world, from, impact->point);
    return (fr_area_place){
        .origin = fr_area_is_directed(area) ? from : impact->point,
        .direction =
            fr_point_is_zero(aim) ? world->bodies[impact->source].facing : fr_direction(aim),
        .pitch = rise == 0 ? 0 : fr_angle_of((fr_point){fr_point_length(aim), rise}),
    };
}

bool fr_area_affects(const fray_world *world, const fr_area *area, fr_index source, fr_index index)
{
    switch (area->affects) {
    case FRAY_AFFECTS_ENEMIES:
        return fr_is_hostile(world, source, index);
    case FRAY_AFFECTS_ALLIES:
        return !fr_is_hostile(world, source, index);
    default:
        return index != source || area->shape == FRAY_SHAPE_CIRCLE;
    }
}

/* For an offset that is known to be within fr_area_radius. */
static bool is_in_shape(const fr_area *area, fr_point direction, fr_point offset)
{
    int64_t ahead = fr_dot(offset, direction) / FR_TILE;
    int64_t aside = fr_cross(direction, offset) / FR_TILE;
    switch (area->shape) {
    case FRAY_SHAPE_CONE:
        /* Two units of slack keep rounding from excluding what is exactly on its edge. */
        return ahead + 2 >= (int64_t)fr_point_length(offset) *
                                fr_cosine(fr_angle_from_degrees(area->angle / 2)) / FR_TILE;
    case FRAY_SHAPE_LINE:
        return ahead >= 0 && ahead <= area->length && 2 * fr_max(aside, -aside) <= area->width;
    default:
        return true;
    }
}

/*
 * A cone or a line is round about its axis. So in 3D, the test is the flat one on the distances
 * along that axis and away from it.
 */
static bool is_in_shape_3d(const fr_area *area, fr_area_place place, fr_point offset,
                           fr_length rise)
{
    fr_point level = fr_rotate(offset, (fr_point){place.direction.x, -place.direction.y});
    fr_point upright =
        fr_rotate((fr_point){level.x, rise}, fr_direction_at((fr_angle)-place.pitch));
    fr_length above = (fr_length)fr_max(fr_abs(upright.y) - FR_STEP_HEIGHT, 0);
    fr_length away = fr_point_length((fr_point){level.y, above});
    return is_in_shape(area, (fr_point){FR_TILE, 0}, (fr_point){upright.x, away});
}

bool fr_area_covers(const fray_world *world, const fr_area *area, fr_area_place place,
                    fr_position position)
{
    if (!fr_is_within(world, place.origin, position, fr_area_radius(area))) {
        return false;
    }
    fr_point offset = fr_offset(world, place.origin, position);
    bool is_inside = fr_is_host_zone(world) ? is_in_shape_3d(area, place, offset,
                                                             fr_rise(world, place.origin, position))
                                            : is_in_shape(area, place.direction, offset);
    return is_inside && fr_has_sight(world, place.origin, position);
}

typedef struct area_query {
    fray_world *world;
    const fr_impact *impact;
    const fr_area *area;
    fr_area_place place;
    fr_victim nearest; /* for a chain's next hop */
} area_query;

/* Where only some can be hit, an enemy that harm cannot touch takes nobody's place. */
static bool is_candidate(const area_query *query, fr_index index)
{
    const fray_world *world = query->world;
    fr_index source = query->impact->source;
    if (!fr_can_be_victim(world, query->impact, index) ||
        !fr_area_affects(world, query->area, source, index)) {
        return false;
    }
    bool is_limited = query->area->max_targets > 0 || query->area->shape == FRAY_SHAPE_CHAIN;
    const fr_entity_info *info = &world->entities[index];
    return !is_limited || !fr_is_hostile(world, source, index) ||
           (fr_is_active(world, index) && !info->is_evading && !info->is_protected);
}

static fr_victim victim_at(const area_query *query, fr_index index)
{
    fr_length distance =
        fr_distance(query->world, query->place.origin, fr_position_of(query->world, index));
    return (fr_victim){.index = index,
                       .distance = index == query->impact->target ? -1 : distance,
                       .falloff = FR_ONE};
}

static bool is_nearer(const fr_victim *a, const fr_victim *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->index < b->index);
}

static bool collect(void *context, fr_index index)
{
    const area_query *query = context;
    fray_world *world = query->world;
    if (!is_candidate(query, index) ||
        !fr_area_covers(world, query->area, query->place, fr_position_of(world, index))) {
        return true;
    }
    return FR_PUSH(&world->store, world->combat->victims, victim_at(query, index));
}

/* Keeps the aimed target and then the nearest, in that order. */
static void keep_nearest(fr_combat_queues *queues, uint32_t count)
{
    fr_victim *victims = queues->victims.items;
    count = (uint32_t)fr_min(count, queues->victims.count);
    for (uint32_t kept = 0; kept < count; kept++) {
        uint32_t nearest = kept;
        for (uint32_t i = kept + 1; i < queues->victims.count; i++) {
            nearest = is_nearer(&victims[i], &victims[nearest]) ? i : nearest;
        }
        fr_victim chosen = victims[nearest];
        victims[nearest] = victims[kept];
        victims[kept] = chosen;
    }
    queues->victims.count = count;
}

static bool was_hit(const fray_world *world, fr_index index)
{
    FR_EACH (const fr_victim, victim, world->combat->victims) {
        if (victim->index == index) {
            return true;
        }
    }
    return false;
}

static bool offer_hop(void *context, fr_index index)
{
    area_query *query = context;
    const fray_world *world = query->world;
    fr_victim offered = victim_at(query, index);
    if (is_nearer(&offered, &query->nearest) && is_candidate(query, index) &&
        !was_hit(world, index) && !fr_is_hidden_from(world, index, query->impact->source) &&
        fr_has_sight(world, query->place.origin, fr_position_of(world, index))) {
        query->nearest = offered;
    }
    return true;
}

static fray_event *announce(const area_query *query, fr_index target, fr_position at)
{
    fray_event *event = fr_emit(query->world, FRAY_EVENT_AREA, query->impact->source, target);
    event->ability = query->impact->ability;
    event->flags = query->impact->is_pulse ? FRAY_EVENT_PERIODIC : 0;
    fr_event_at(event, at);
    return event;
}

static void follow_chain(area_query *query)
{
    fray_world *world = query->world;
    int32_t length = query->area->max_targets > 0 ? query->area->max_targets : DEFAULT_CHAIN_LENGTH;
    fr_position from = fr_position_of(world, query->impact->source);
    fr_fixed falloff = FR_ONE;
    for (int32_t hop = 0; hop < length; hop++) {
        query->nearest = (fr_victim){.index = FR_NOBODY, .distance = INT32_MAX};
        fr_visit_near(world, query->place.origin, query->area->radius, offer_hop, query);
        query->nearest.falloff = falloff;
        if (query->nearest.index == FR_NOBODY ||
            !FR_PUSH(&world->store, world->combat->victims, query->nearest)) {
            return;
        }
        announce(query, query->nearest.index, from)->value = hop;
        from = query->place.origin = fr_position_of(world, query->nearest.index);
        falloff = fr_scale(falloff, query->area->falloff);
    }
}

void fr_area_find_victims(fray_world *world, fr_impact *impact, const fr_area *area)
{
    area_query query = {world, impact, area,
                        .place =
                            impact->place ? *impact->place : fr_area_place_of(world, impact, area)};
    if (impact->target == FR_NOBODY) {
        impact->origin = query.place.origin;
    }
    if (area->shape == FRAY_SHAPE_CHAIN) {
        follow_chain(&query);
        return;
    }
    announce(&query, impact->target, impact->point);
    fr_visit_near(world, query.place.origin, fr_area_radius(area), collect, &query);
    if (area->max_targets > 0) {
        keep_nearest(world->combat, (uint32_t)area->max_targets);
    }
}
