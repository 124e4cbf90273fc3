/* Movement and space as the rest of the core sees them. Every answer takes the short way round. */
#ifndef FR_MOVEMENT_MOVEMENT_H
#define FR_MOVEMENT_MOVEMENT_H

#include "movement/body.h"
#include "movement/status.h"
#include "space/geometry.h"
#include "state/world.h"

/* The life cycle. Arrays for world->capacity creatures exist before any of these but create. */

bool fr_movement_create(fray_world *world);
void fr_movement_destroy(fray_world *world); /* also after a failed create, or none */
/* Called before the world's arrays grow to `capacity`, for any of its own. */
bool fr_movement_reserve(fray_world *world, uint32_t capacity);
/* Sets up the zeroed body and mover from the creature's definition, at the nearest place that fits.
 */
void fr_movement_spawn(fray_world *world, fr_index index, fr_position at);
void fr_movement_despawn(fray_world *world, fr_index index);
/* The world's part (changed tiles) comes before the creatures'. */
void fr_movement_archive(fr_archive *archive, fray_world *world);
void fr_movement_archive_creature(fr_archive *archive, fray_world *world, fr_index index);
/* After loading: rebuilds what is derived, and frees any body that a new map has walled in. */
void fr_movement_loaded(fray_world *world);

/* The phases of a tick. */

/* Each player uses at most one input. One with a direction replaces its goal; an empty one does
 * not. */
void fr_movement_take_inputs(fray_world *world);
void fr_movement_resolve_intents(fray_world *world);
/* Moves the bodies, and takes players who enter a warp through it or raises the warp event. */
void fr_movement_advance(fray_world *world);

/* Inputs. */

void fr_input_push(fray_world *world, fr_index index, uint32_t sequence, fr_point direction,
                   bool sprint);
/* Whether the input with this sequence is still in the queue. */
bool fr_input_is_waiting(const fray_world *world, fr_index index, uint32_t sequence);
uint32_t fr_input_last(const fray_world *world, fr_index index);
uint32_t fr_input_count(const fray_world *world, fr_index index);

/* Goals. Each replaces the last, and setting the same one again is cheap and disturbs nothing. */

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
    FR_MOVE_KEEP_SLOT = 1 << 4, /* a walk that holds on to the slot of the chase before it */
    FR_MOVE_OUT_OF_COMBAT =
        1 << 5,               /* an NPC out of combat: on tiles it steps every step_interval */
    FR_MOVE_CIRCLING = 1 << 6 /* set by fr_move_circle_to */
};

fr_goal fr_move_goal(const fray_world *world, fr_index index);

/* Also releases its slot. Combat calls it on death. */
void fr_move_stop(fray_world *world, fr_index index);
/* Holds a direction, which may be of any length. */
void fr_move_steer(fray_world *world, fr_index index, fr_point direction, uint32_t flags);
/* The goal ends on arrival, or when it is blocked for good. False if it only gets as near as it
 * can. */
bool fr_move_walk_to(fray_world *world, fr_index index, fr_position to, uint32_t flags);
/*
 * Follows by an ordinary path until the target, alive or not, is within `distance` and in sight, or
 * it is as near as it can get; then the goal ends.
 */
void fr_move_approach(fray_world *world, fr_index index, fr_index target, fr_length distance,
                      uint32_t flags);
/*
 * Combat movement: gets and keeps the target within `range` (as fr_reach takes it), until it is
 * stopped or the target is no longer active. An NPC chases at the chase behaviour's speed whatever
 * its pace, and anyone stands still while a cast holds it.
 */
void fr_move_chase(fray_world *world, fr_index index, fr_index target, fr_length range,
                   uint32_t flags);
/*
 * Has a chaser edge round its target to the side that lies in this direction from it, at its own
 * pace and within reach. It is a plain chase again from the tick in which the target moves.
 */
void fr_move_circle_to(fray_world *world, fr_index index, fr_point side);
/* Tiles a second before sprint and pace; 0 when it cannot move. */
void fr_move_set_speed(fray_world *world, fr_index index, fr_length speed);
void fr_move_set_status(fray_world *world, fr_index index, fr_move_status status);
void fr_move_set_locked(fray_world *world, fr_index index, bool is_locked);

/* The factor of an NPC's behaviour; it starts at 1. */
void fr_move_set_pace(fray_world *world, fr_index index, fr_fixed pace);
/* Whether it chases a target, but must wait for a slot or for the bodies in its way. */
bool fr_move_is_queuing(const fray_world *world, fr_index index);
/* Where its slot is, if it has one. */
bool fr_move_slot(const fray_world *world, fr_index index, fr_point *slot);

/* Moves that are not walked. The first two raise the teleport event, and never end in a wall. */

/* To the nearest place that fits, which it returns. It ends a walk. */
fr_position fr_move_teleport(fray_world *world, fr_index index, fr_position to);
/* In a straight line, as far as the ground lets it: a dash or a knock-back. */
void fr_move_shove(fray_world *world, fr_index index, fr_point offset);
/* For prediction: makes it exactly this body, which holds all that its next input depends on. */
void fr_move_restore(fray_world *world, fr_index index, const fr_body *body);
/* Landing over a low obstacle fails, and changes nothing. */
bool fr_move_set_flying(fray_world *world, fr_index index, bool is_flying);
void fr_move_face(fray_world *world, fr_index index, fr_position at);
/* Raises the tile event, and moves any body that it walls in. The tile lies within the zone. */
void fr_move_set_tile(fray_world *world, int32_t x, int32_t y, fray_tile tile);

/* Questions. Asking changes nothing that the simulation depends on, so the host may ask too. */

static inline fr_position fr_position_of(const fray_world *world, fr_index index)
{
    fr_length height = fr_is_host_zone(world) ? world->heights[index] : 0;
    return fr_with_height(world->bodies[index].position, height);
}

fr_position fr_zone_start(const fray_world *world);
/* A position plus an offset, brought back into the zone if that wraps. */
fr_position fr_shift(const fray_world *world, fr_position point, fr_point offset);
/* The horizontal part of the way between two positions. */
fr_point fr_offset(const fray_world *world, fr_position from, fr_position to);
fr_length fr_distance(const fray_world *world, fr_position from, fr_position to);
bool fr_is_within(const fray_world *world, fr_position from, fr_position to, fr_length distance);
/* The distance from the nearest part of a region; 0 inside it. */
fr_length fr_distance_outside(const fray_world *world, fr_box region, fr_position position);
bool fr_is_inside(const fray_world *world, fr_box region, fr_position position);
/* Whether the creature stands there, as closely as walking can bring it. */
bool fr_is_at(const fray_world *world, fr_index index, fr_position position);
bool fr_has_sight(const fray_world *world, fr_position from, fr_position to);
/* fr_has_sight between two creatures. Prefer it: in a host zone its answers are cached. */
bool fr_can_see(const fray_world *world, fr_index index, fr_index other);
/* Whether a creature of this definition could stand there. */
bool fr_fits(const fray_world *world, const fr_creature *def, fr_position at);
/* Whether it could walk there; known at once. */
bool fr_can_walk_to(const fray_world *world, fr_index index, fr_position to);

/*
 * The one reach test: FRAY_REFUSAL_NONE, RANGE or SIGHT. A range of 0 is melee, which also needs
 * both flying or both on the ground.
 */
fray_refusal fr_reach(const fray_world *world, fr_index index, fr_index target, fr_length range);
/* The same for a spot on the ground. */
fray_refusal fr_reach_point(const fray_world *world, fr_index index, fr_position point,
                            fr_length range);
/* What a range comes to against this target, from centre to centre. */
fr_length fr_reach_distance(const fray_world *world, fr_index index, fr_index target,
                            fr_length range);
/* The offset to the nearest place in melee reach of the target, terrain aside. */
fr_point fr_offset_to_melee(const fray_world *world, fr_index index, fr_index target);
/* Whether terrain leaves it any place to attack from; other bodies do not count. Quick when in
 * reach. */
bool fr_can_get_in_range(const fray_world *world, fr_index index, fr_index target, fr_length range);

/*
 * Calls `visit` for each present creature, the dead and sleeping too, whose centre is within the
 * radius, until it returns false. The order is the same after saving and loading. `visit` may ask
 * anything, but must not move a body.
 */
typedef bool fr_visitor(void *context, fr_index index);
void fr_visit_near(const fray_world *world, fr_position center, fr_length radius, fr_visitor *visit,
                   void *context);
/* The same around a creature, but quicker: it leaves out most who are not hostile to that one. */
void fr_visit_hostiles(const fray_world *world, fr_index index, fr_length radius, fr_visitor *visit,
                       void *context);

#endif
