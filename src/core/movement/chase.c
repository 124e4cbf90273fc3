#include "movement/chase.h"

/* Near enough to a slot to stop. */
#define SLOT_TOLERANCE (FR_TILE / 8)
/* A chaser aims at most 40 degrees further around its target at a time. */
#define ORBIT_COSINE 50203
#define ORBIT_SINE 42126

bool fr_chase_keeps_circling(fray_world *world, fr_index index, fr_index target)
{
    fr_mover *mover = &world->movers[index];
    if (fr_is_active(world, target) && !world->bodies[target].is_moving &&
        fr_reach(world, index, target, mover->range) == FRAY_REFUSAL_NONE) {
        return true;
    }
    mover->flags &= (uint8_t)~FR_MOVE_CIRCLING;
    fr_slot_seek(world, index);
    return false;
}

/*
 * The offset to a slot or, if that is on the target's far side, to a point part of the way around.
 */
static fr_point to_slot(const fr_chase *chase, fr_point slot)
{
    fr_point from_target = fr_point_subtract(chase->target_move, chase->offset);
    int64_t along = fr_dot(from_target, slot) / ORBIT_COSINE;
    int64_t across = fr_cross(from_target, slot) / ORBIT_SINE;
    if (along < across || along < -across) {
        fr_point turn = {ORBIT_COSINE, across < 0 ? -ORBIT_SINE : ORBIT_SINE};
        slot = fr_point_resize(fr_rotate(from_target, turn), fr_standing_distance(&chase->reach));
    }
    return fr_point_add(chase->offset, slot);
}

static bool is_targets_opponent(const fr_chase *chase)
{
    const fr_mover *other = &chase->world->movers[chase->target];
    return other->goal == FR_GOAL_CHASE && fray_entity_index(other->target) == chase->index;
}

/* A chaser goes to its slot once. After that it only follows, in formation if the target walks. */
static bool seeks_slot(const fr_chase *chase)
{
    fr_mover *mover = chase->mover;
    if (mover->ring != FR_RING_INNER || is_targets_opponent(chase)) {
        return false;
    }
    if (!fr_point_is_zero(chase->target_move) && fr_leads_formation(chase->world, chase->target)) {
        return true;
    }
    if (fr_count_down(&mover->seek_timer)) {
        return false;
    }
    if (fr_point_is_within(fr_point_add(chase->offset, mover->slot), SLOT_TOLERANCE) &&
        fr_chase_reaches_after(chase, FR_NO_MOVE)) {
        mover->seek_timer = 0;
    }
    return mover->seek_timer > 0;
}

bool fr_chase_aim_for_slot(const fr_chase *chase, fr_point *aim)
{
    if (!seeks_slot(chase)) {
        return false;
    }
    *aim = to_slot(chase, chase->mover->slot);
    return true;
}

/* A waiting chaser aims between the first outer ring and its own, until its seek timer runs out. */
bool fr_chase_aim_to_wait(const fr_chase *chase, fr_point *aim)
{
    bool is_following = !fr_point_is_zero(chase->target_move);
    if (is_following) {
        fr_slot_seek(chase->world, chase->index);
    }
    if (fr_count_down(&chase->mover->seek_timer)) {
        return false;
    }
    fr_length nearest = fr_ring_radius(chase->world, &chase->reach, FR_RING_OUTER);
    fr_length furthest = fr_ring_radius(chase->world, &chase->reach, chase->mover->ring);
    if (fr_point_is_within(chase->offset, nearest - 2 * SLOT_TOLERANCE)) {
        *aim = fr_chase_to_distance(chase, nearest);
        return true;
    }
    *aim = fr_chase_to_distance(chase, furthest);
    if (!is_following && fr_point_is_within(chase->offset, furthest + SLOT_TOLERANCE)) {
        chase->mover->seek_timer = 0;
        return false;
    }
    return !fr_point_is_within(chase->offset, furthest);
}

bool fr_chase_aim_to_circle(const fr_chase *chase, fr_point *aim)
{
    *aim = to_slot(chase, fr_point_resize(chase->mover->aim, fr_standing_distance(&chase->reach)));
    return !fr_point_is_within(*aim, SLOT_TOLERANCE);
}
