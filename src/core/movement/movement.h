/*
 * Movement and spatial queries, for the rest of the core. The queries handle every kind of zone:
 * they take the shortest way in one that wraps, and count height and ask the host in a host zone.
 */
#ifndef FR_MOVEMENT_MOVEMENT_H
#define FR_MOVEMENT_MOVEMENT_H

#include "movement/body.h"
#include "movement/status.h"
#include "movement/wish.h"
#include "space/geometry.h"
#include "state/world.h"

/* Lifecycle. Except for create, these need the per-creature arrays to exist. */

bool fr_movement_create(fray_world *world);
void fr_movement_destroy(fray_world *world); /* also after a failed create, or none */
/* Grows movement's own arrays. Called before the world's arrays grow to `capacity`. */
bool fr_movement_reserve(fray_world *world, uint32_t capacity);
/* Initialises the body and mover from the definition, at the nearest position that fits. */
void fr_movement_spawn(fray_world *world, fr_index index, fr_position at);
void fr_movement_despawn(fray_world *world, fr_index index);
/* The world's own state (changed tiles) must be archived before the creatures'. */
void fr_movement_archive(fr_archive *archive, fray_world *world);
void fr_movement_archive_creature(fr_archive *archive, fray_world *world, fr_index index);
/* After loading: rebuilds derived state, and moves bodies out of any walls that are new. */
void fr_movement_loaded(fray_world *world);

/* The phases of a tick. */

/* Uses at most one input per player. An input with a direction replaces the player's goal. */
void fr_movement_take_inputs(fray_world *world);
void fr_movement_resolve_intents(fray_world *world);
/* Moves the bodies. A player who enters a warp is teleported, or raises FRAY_EVENT_WARP. */
void fr_movement_advance(fray_world *world);

/* Inputs. */

void fr_input_push(fray_world *world, fr_index index, uint32_t sequence, fr_point direction,
                   bool sprint);
/* Whether the input with this sequence is still in the queue. */
bool fr_input_is_waiting(const fray_world *world, fr_index index, uint32_t sequence);
uint32_t fr_input_last(const fray_world *world, fr_index index);
uint32_t fr_input_count(const fray_world *world, fr_index index);

/* Goals. A new goal replaces the old one; setting the same goal again is cheap and harmless. */

typedef enum fr_goal {
    FR_GOAL_NONE,
    FR_GOAL_STEER,
    FR_GOAL_WALK,
    FR_GOAL_APPROACH,
    FR_GOAL_CHASE
} fr_goal;

enum {
    FR_MOVE_SPRINT = 1 << 0,
    FR_MOVE_APPEND = 1 << 1,
    FR_MOVE_NO_RUN = 1 << 2,
    FR_MOVE_USE_SLOTS = 1 << 3,
    FR_MOVE_KEEP_SLOT = 1 << 4,     /* a walk that keeps the slot from the preceding chase */
    FR_MOVE_OUT_OF_COMBAT = 1 << 5, /* in a tile zone, it steps only every step_interval */
    FR_MOVE_CIRCLING = 1 << 6       /* set by fr_move_circle_to */
};

fr_goal fr_move_goal(const fray_world *world, fr_index index);

/* Also releases its slot. Combat calls it on death. */
void fr_move_stop(fray_world *world, fr_index index);
/* Keeps moving in a direction, which need not be normalised. */
void fr_move_steer(fray_world *world, fr_index index, fr_point direction, uint32_t flags);
/* The goal ends on arrival, or when permanently blocked. False if `to` is known to be unreachable.
 */
bool fr_move_walk_to(fray_world *world, fr_index index, fr_position to, uint32_t flags);
/*
 * Walks towards the target, dead or alive. The goal ends when the target is within `distance` and
 * in sight, or when it can get no closer.
 */
void fr_move_approach(fray_world *world, fr_index index, fr_index target, fr_length distance,
                      uint32_t flags);
/*
 * Combat movement: gets the target within `range` (as in fr_reach) and keeps it there, until
 * stopped or until the target is no longer active. An NPC uses the chase behaviour's speed instead
 * of its pace. A chaser stands still during a cast that moving would cancel.
 */
void fr_move_chase(fray_world *world, fr_index index, fr_index target, fr_length range,
                   uint32_t flags);
/*
 * Makes a chaser circle its target, staying in reach and at its own pace, until it is in the
 * direction `side` from the target. It reverts to a plain chase as soon as the target moves.
 */
void fr_move_circle_to(fray_world *world, fr_index index, fr_point side);
/* Tiles a second before sprint and pace; 0 when it cannot move. */
void fr_move_set_speed(fray_world *world, fr_index index, fr_length speed);
void fr_move_set_status(fray_world *world, fr_index index, fr_move_status status);
void fr_move_set_locked(fray_world *world, fr_index index, bool is_locked);

/* Pace is the speed multiplier of an NPC's behaviour. It starts at 1. */
void fr_move_set_pace(fray_world *world, fr_index index, fr_fixed pace);
/* Whether it chases a target, but must wait for a slot or for the bodies in its way. */
bool fr_move_is_queuing(const fray_world *world, fr_index index);
/* Where its slot is, if it has one. */
bool fr_move_slot(const fray_world *world, fr_index index, fr_point *slot);

/*
 * Instant moves. Teleports and shoves raise FRAY_EVENT_TELEPORT, and never end in a wall.
 * In a host zone they only become wishes, and the body stays where it is until it is placed.
 */

/* To the nearest place that fits, which it returns. It ends a walk. */
fr_position fr_move_teleport(fray_world *world, fr_index index, fr_position to);
/* A teleport within this zone, or else a warp event for the host. Returns the destination. */
fr_position fr_move_send(fray_world *world, fr_index index, const fr_location *to);
/* A dash or a knock-back: moves in a straight line, stopping at the first wall. */
void fr_move_shove(fray_world *world, fr_index index, fr_point offset);
/* For the predictor: overwrites the body with the one that the server sent. */
void fr_move_restore(fray_world *world, fr_index index, const fr_body *body);
/* Landing over a low obstacle fails, and changes nothing. */
bool fr_move_set_flying(fray_world *world, fr_index index, bool is_flying);
void fr_move_face(fray_world *world, fr_index index, fr_position at);
/* Raises FRAY_EVENT_TILE, and moves bodies out of a new wall. The tile must be in the zone. */
void fr_move_set_tile(fray_world *world, int32_t x, int32_t y, fray_tile tile);

/* Host zones. */

/* `at` is within FR_MAX_COORDINATE, `facing` may be zero, and the flags are an order's. */
void fr_move_place(fray_world *world, fr_index index, fr_position at, fr_point facing,
                   uint32_t flags);
/* Null if it is to stand still. */
const fr_wish *fr_move_wish(const fray_world *world, fr_index index);
fr_length fr_move_wish_speed(const fray_world *world, fr_index index, const fr_wish *wish);
/*
 * Set this around queries that the host makes for itself, so that they leave the cache of its
 * answers alone. Returns the old value.
 */
bool fr_set_host_asking(const fray_world *world, bool is_asking);

/* Queries. */

/* In a host zone, melee and narrow areas overlook a difference in height of this much. */
#define FR_STEP_HEIGHT FR_HALF_TILE

static inline fr_position fr_position_of(const fray_world *world, fr_index index)
{
    fr_length height = fr_is_host_zone(world) ? world->heights[index] : 0;
    return fr_with_height(world->bodies[index].position, height);
}

fr_position fr_zone_start(const fray_world *world);
/* A position plus a horizontal offset, wrapped if the zone wraps. */
fr_position fr_shift(const fray_world *world, fr_position point, fr_point offset);
/* The horizontal part of the way between two positions. */
fr_point fr_offset(const fray_world *world, fr_position from, fr_position to);
/* The vertical part, which is 0 outside host zones. */
fr_length fr_rise(const fray_world *world, fr_position from, fr_position to);
fr_length fr_distance(const fray_world *world, fr_position from, fr_position to);
bool fr_is_within(const fray_world *world, fr_position from, fr_position to, fr_length distance);
/* The distance from the nearest part of a region; 0 inside it. */
fr_length fr_distance_outside(const fray_world *world, fr_box region, fr_position position);
bool fr_is_inside(const fray_world *world, fr_box region, fr_position position);
/* The same without the far edges, so that a region of one tile covers one tile. */
bool fr_is_in_region(const fray_world *world, const fr_box *region, fr_position at);
/* Whether the creature stands there, as closely as walking can bring it. */
bool fr_is_at(const fray_world *world, fr_index index, fr_position position);
bool fr_has_sight(const fray_world *world, fr_position from, fr_position to);
/* fr_has_sight between two creatures. Prefer it: in a host zone its answers are cached. */
bool fr_can_see(const fray_world *world, fr_index index, fr_index other);
/* Whether a creature of this definition could stand there. */
bool fr_fits(const fray_world *world, const fr_creature *def, fr_position at);
/* Whether a path leads there. It does not search for one. */
bool fr_can_walk_to(const fray_world *world, fr_index index, fr_position to);

/*
 * The range check for everything: returns FRAY_REFUSAL_NONE, _RANGE or _SIGHT. A range of 0 is
 * melee, which also needs both creatures flying or both on the ground.
 */
fray_refusal fr_reach(const fray_world *world, fr_index index, fr_index target, fr_length range);
/* The same for a spot on the ground. */
fray_refusal fr_reach_point(const fray_world *world, fr_index index, fr_position point,
                            fr_length range);
/* The centre-to-centre distance that a range amounts to against this target. */
fr_length fr_reach_distance(const fray_world *world, fr_index index, fr_index target,
                            fr_length range);
/* The offset to the nearest position in melee reach of the target, ignoring terrain. */
fr_point fr_offset_to_melee(const fray_world *world, fr_index index, fr_index target);
/* Whether it can walk to a position from which the target is in range. Ignores other bodies. */
bool fr_can_get_in_range(const fray_world *world, fr_index index, fr_index target, fr_length range);

/*
 * Calls `visit` for each creature whose centre is within the radius, including the dead and the
 * sleeping, until it returns false. The order survives saving and loading. `visit` may run other
 * queries, but must not move a body.
 */
typedef bool fr_visitor(void *context, fr_index index);
void fr_visit_near(const fray_world *world, fr_position center, fr_length radius, fr_visitor *visit,
                   void *context);
/* Like fr_visit_near, but at any height. */
void fr_visit_column(const fray_world *world, fr_point center, fr_length radius, fr_visitor *visit,
                     void *context);
/* Like fr_visit_near around a creature, but faster: it skips most (not all) non-hostiles. */
void fr_visit_hostiles(const fray_world *world, fr_index index, fr_length radius, fr_visitor *visit,
                       void *context);
/* Likewise, it skips most of those who are neither allies nor the creature itself. */
void fr_visit_allies(const fray_world *world, fr_index index, fr_length radius, fr_visitor *visit,
                     void *context);

#endif
