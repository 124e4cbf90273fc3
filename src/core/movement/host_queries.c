/* Asking the host about its level. Rays and paths are costly, so answers about creatures are
 * cached. */
#include "movement/host_zone.h"

/* How long an answer is reused. A door may open or close although nobody has moved. */
#define SIGHT_MILLISECONDS 500
#define NO_PATH_MILLISECONDS 500
#define PATH_MILLISECONDS 2000

typedef bool level_callback(void *context, const fray_world *world, const fray_level_query *query);

static fray_point_3d position_out(fr_position at)
{
    return (fray_point_3d){fr_length_out(at.x), fr_length_out(at.y), fr_length_out(at.height)};
}

static fray_level_query query_for(const fray_world *world, fr_index index, fr_position from,
                                  fr_position to)
{
    return (fray_level_query){
        .creature = fr_entity_at(world, index),
        .from = position_out(from),
        .to = position_out(to),
        .is_flying = index != FR_NOBODY && world->bodies[index].is_flying,
    };
}

static bool ask(const fray_world *world, level_callback *callback, fray_level_query query)
{
    return !callback || callback(world->host.context, world, &query);
}

bool fr_host_has_sight(const fray_world *world, fr_position from, fr_position to)
{
    return fr_is_within(world, from, to, 0) ||
           ask(world, world->host.can_see, query_for(world, FR_NOBODY, from, to));
}

bool fr_host_has_path(const fray_world *world, fr_index index, fr_position from, fr_position to)
{
    return ask(world, world->host.can_reach, query_for(world, index, from, to));
}

static uint32_t age_of(const fray_world *world, const fr_cached_answer *answer)
{
    return answer->other.id ? (uint32_t)world->ticks - answer->tick : UINT32_MAX;
}

static bool is_younger(const fray_world *world, const fr_cached_answer *answer,
                       uint32_t milliseconds)
{
    return (uint64_t)age_of(world, answer) * 1000 < (uint64_t)milliseconds * world->tick_rate;
}

/* The entry about `other`, or else the oldest, to be replaced. */
static fr_cached_answer *find_entry(const fray_world *world, fr_cached_answer *answers,
                                    fray_entity other)
{
    fr_cached_answer *oldest = answers;
    for (fr_cached_answer *answer = answers; answer < answers + FR_CACHED_ANSWERS; answer++) {
        if (answer->other.id == other.id) {
            return answer;
        }
        oldest = age_of(world, answer) > age_of(world, oldest) ? answer : oldest;
    }
    return oldest;
}

static fray_level_query query_between(const fray_world *world, fr_index index, fr_index other)
{
    fray_level_query query =
        query_for(world, index, fr_position_of(world, index), fr_position_of(world, other));
    query.target = fr_entity_at(world, other);
    return query;
}

/* What the host asks for itself must not change the state, or a replay would differ. */
static bool remember(const fray_world *world, fr_cached_answer *entry, fray_entity other,
                     uint32_t key, bool is_yes)
{
    if (world->is_stepping && !world->movement->is_host_asking) {
        *entry = (fr_cached_answer){other, (uint32_t)world->ticks, key, is_yes};
    }
    return is_yes;
}

static bool can_see(const fray_world *world, fr_index index, fr_index other, bool may_have_moved)
{
    if (!world->host.can_see || index == other) {
        return true;
    }
    fray_entity entity = fr_entity_at(world, other);
    fr_cached_answer *entry = find_entry(world, world->answer_caches[index].sight, entity);
    uint32_t key = world->hosted[index].revision + world->hosted[other].revision;
    if (entry->other.id == entity.id && (may_have_moved || entry->key == key) &&
        is_younger(world, entry, SIGHT_MILLISECONDS)) {
        return entry->is_yes;
    }
    return remember(world, entry, entity, key,
                    ask(world, world->host.can_see, query_between(world, index, other)));
}

bool fr_host_can_see(const fray_world *world, fr_index index, fr_index other)
{
    return can_see(world, index, other, false);
}

bool fr_host_saw_recently(const fray_world *world, fr_index index, fr_index other)
{
    return can_see(world, index, other, true);
}

bool fr_host_can_get_within(const fray_world *world, fr_index index, fr_index target,
                            fr_length distance)
{
    if (!world->host.can_reach) {
        return true;
    }
    fray_entity entity = fr_entity_at(world, target);
    fr_cached_answer *entry = find_entry(world, world->answer_caches[index].reach, entity);
    uint32_t key = (uint32_t)distance << 1 | world->bodies[index].is_flying;
    if (entry->other.id == entity.id && entry->key == key &&
        is_younger(world, entry, entry->is_yes ? PATH_MILLISECONDS : NO_PATH_MILLISECONDS)) {
        return entry->is_yes;
    }
    fray_level_query query = query_between(world, index, target);
    query.range = fr_length_out(distance);
    return remember(world, entry, entity, key, ask(world, world->host.can_reach, query));
}

bool fr_set_host_asking(const fray_world *world, bool is_asking)
{
    bool was_asking = world->movement->is_host_asking;
    if (fr_is_host_zone(world)) {
        world->movement->is_host_asking = is_asking;
    }
    return was_asking;
}
