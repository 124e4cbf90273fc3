#include "combat/interception.h"

#include "movement/movement.h"
#include "state/entity_set.h"

/* A polearm's reach. Anything longer without a projectile is a spell, which cannot be blocked. */
#define LONGEST_MELEE_RANGE (2 * FR_TILE)

/* Where the ward's interceptors begin in the list. */
static uint32_t first_for(const fr_combat_queues *queues, fray_entity ward)
{
    return fr_entity_position(queues->interceptors.items, queues->interceptors.count,
                              sizeof(fr_interceptor), ward);
}

static bool is_for(const fr_combat_queues *queues, uint32_t position, fray_entity ward)
{
    return position < queues->interceptors.count &&
           queues->interceptors.items[position].ward.id == ward.id;
}

/* Where this one is in the list, or belongs. */
static uint32_t position_of(const fr_combat_queues *queues, fr_index interceptor, fray_entity ward)
{
    uint32_t at = first_for(queues, ward);
    while (is_for(queues, at, ward) && queues->interceptors.items[at].index < interceptor) {
        at++;
    }
    return at;
}

void fr_interceptor_add(fray_world *world, fr_index interceptor, fray_entity ward)
{
    uint32_t at = position_of(world->combat, interceptor, ward);
    (void)FR_INSERT(&world->store, world->combat->interceptors, at,
                    (fr_interceptor){ward, interceptor});
}

void fr_interceptor_remove(fray_world *world, fr_index interceptor, fray_entity ward)
{
    fr_combat_queues *queues = world->combat;
    uint32_t at = position_of(queues, interceptor, ward);
    if (is_for(queues, at, ward) && queues->interceptors.items[at].index == interceptor) {
        FR_REMOVE(queues->interceptors, at);
    }
}

/* How far along the line from `from` to `to` a body is; negative if the line misses it. */
static int64_t distance_along(const fray_world *world, fr_index index, fr_position from,
                              fr_position to)
{
    fr_point line = fr_offset(world, from, to);
    fr_length length = fr_point_length(line);
    if (length == 0) {
        return -1;
    }
    fr_position center = fr_position_of(world, index);
    int64_t along = fr_dot(fr_offset(world, from, center), line) / length;
    if (along <= 0 || along >= length) {
        return -1;
    }
    fr_position nearest = fr_shift(world, from, fr_point_resize(line, (fr_length)along));
    nearest.height += (fr_length)(fr_rise(world, from, to) * along / length);
    fr_length rise = fr_abs(fr_rise(world, nearest, center));
    bool is_crossed =
        fr_point_is_within(fr_offset(world, nearest, center), world->bodies[index].radius) &&
        rise <= 2 * FR_STEP_HEIGHT;
    return is_crossed ? along : -1;
}

static bool can_be_intercepted(const fr_ability *ability)
{
    return ability->harms && !ability->area &&
           (ability->projectile_speed > 0 || ability->range <= LONGEST_MELEE_RANGE);
}

static bool is_able(const fray_world *world, fr_index interceptor, fr_index source, fr_index ward)
{
    return fr_is_active(world, interceptor) && !world->entities[interceptor].is_evading &&
           fr_is_hostile(world, source, interceptor) && fr_is_hostile(world, source, ward) &&
           world->bodies[interceptor].is_flying == world->bodies[ward].is_flying;
}

fr_index fr_intercept(const fray_world *world, const fr_ability *ability, fr_index source,
                      fr_index target)
{
    if (!fr_is_active(world, target) || !can_be_intercepted(ability)) {
        return target;
    }
    const fr_combat_queues *queues = world->combat;
    fray_entity ward = fr_entity_at(world, target);
    fr_index hit = target;
    int64_t nearest = INT64_MAX;
    for (uint32_t at = first_for(queues, ward); is_for(queues, at, ward); at++) {
        fr_index interceptor = queues->interceptors.items[at].index;
        if (!is_able(world, interceptor, source, target)) {
            continue;
        }
        int64_t along = distance_along(world, interceptor, fr_position_of(world, source),
                                       fr_position_of(world, target));
        if (along >= 0 && along < nearest) {
            hit = interceptor;
            nearest = along;
        }
    }
    return hit;
}
