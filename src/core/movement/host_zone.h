/*
 * Movement in a host zone, for the files in this folder. Goals and slots work as in a free zone,
 * but each tick turns a goal into a wish instead of a move, and the host answers with a placement.
 */
#ifndef FR_MOVEMENT_HOST_ZONE_H
#define FR_MOVEMENT_HOST_ZONE_H

#include "movement/hosted.h"
#include "movement/state.h"

/*
 * A host zone has no size, so its spatial index wraps at this many tiles. Creatures that far apart
 * share buckets, and queries then check their true positions.
 */
#define FR_HOST_INDEX_SIDE 512

/* The position that the spatial index holds for a body. */
static inline fr_point fr_index_position(const fray_world *world, fr_point point)
{
    fr_length mask = fr_is_host_zone(world) ? FR_HOST_INDEX_SIDE * FR_TILE - 1 : -1;
    return (fr_point){point.x & mask, point.y & mask};
}

static inline fr_length fr_clamp_coordinate(int64_t value)
{
    return (fr_length)fr_clamp(value, -FR_MAX_COORDINATE, FR_MAX_COORDINATE);
}

static inline fr_position fr_clamp_position(fr_position at)
{
    return (fr_position){fr_clamp_coordinate(at.x), fr_clamp_coordinate(at.y),
                         fr_clamp_coordinate(at.height)};
}

static inline bool fr_wish_is_jump(const fr_wish *wish)
{
    return wish->type >= FRAY_WISH_SHOVE;
}

/* host_placement.c */

/* Turns the placements since the last tick into this tick's movement. */
void fr_host_apply_travel(fray_world *world, fr_index index);
void fr_host_on_cast_start(fray_world *world, fr_index index);

/* host_wishes.c */

/* The Intents phase. */
void fr_host_update_wishes(fray_world *world);
void fr_host_on_new_goal(fray_world *world, fr_index index);
void fr_host_teleport(fray_world *world, fr_index index, fr_position to);
void fr_host_shove(fray_world *world, fr_index index, fr_point offset);

/* host_queries.c */

bool fr_host_has_sight(const fray_world *world, fr_position from, fr_position to);
/* Reuses a recent answer only if neither has moved since. */
bool fr_host_can_see(const fray_world *world, fr_index index, fr_index other);
/* Reuses any recent answer: good enough to choose where to walk, but not to decide a hit. */
bool fr_host_saw_recently(const fray_world *world, fr_index index, fr_index other);
bool fr_host_has_path(const fray_world *world, fr_index index, fr_position from, fr_position to);
/* `distance` is from centre to centre. */
bool fr_host_can_get_within(const fray_world *world, fr_index index, fr_index target,
                            fr_length distance);

/* host_archive.c */

/* For state that has heights. Loading discards it if the zone is no longer a host zone. */
void fr_host_archive_creature(fr_archive *archive, fray_world *world, fr_index index);

#endif
