/* Standing, resting, sleeping and flying. */
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "movement/movement.h"
#include "state/events.h"

fray_posture fr_posture_of(const fray_world *world, fr_index index)
{
    if (world->entities[index].life == FR_LIFE_UNCONSCIOUS) {
        return FRAY_POSTURE_UNCONSCIOUS;
    }
    if (fr_is_fighting(world, index)) {
        return FRAY_POSTURE_FIGHTING;
    }
    return world->bodies[index].is_flying ? FRAY_POSTURE_FLYING : world->vitals[index].rest;
}

static void take_up(fray_world *world, fr_index index, fray_posture posture)
{
    world->vitals[index].rest =
        (uint8_t)(posture == FRAY_POSTURE_FLYING ? FRAY_POSTURE_STANDING : posture);
    fr_vitals_refresh_regen(world, index);
    fr_update_move_status(world, index);
    fr_emit(world, FRAY_EVENT_POSTURE, FR_NOBODY, index)->value = posture;
}

void fr_stand_up(fray_world *world, fr_index index)
{
    if (world->vitals[index].rest != FRAY_POSTURE_STANDING) {
        take_up(world, index, FRAY_POSTURE_STANDING);
    }
}

fray_refusal fr_posture_order(fray_world *world, fr_index index, fray_posture posture)
{
    bool flies = posture == FRAY_POSTURE_FLYING;
    bool rests = posture == FRAY_POSTURE_RESTING || posture == FRAY_POSTURE_SLEEPING;
    bool is_flying = world->bodies[index].is_flying;
    if (posture == (is_flying ? FRAY_POSTURE_FLYING : world->vitals[index].rest)) {
        return FRAY_REFUSAL_NONE;
    }
    if (flies && !fr_def_of(world, index)->can_fly) {
        return FRAY_REFUSAL_UNKNOWN;
    }
    if (fr_is_controlled(world, index) || (rests && fr_is_fighting(world, index))) {
        return FRAY_REFUSAL_STATE;
    }
    if (flies != is_flying && !fr_move_set_flying(world, index, flies)) {
        return FRAY_REFUSAL_STATE;
    }
    if (rests) {
        fr_move_stop(world, index);
        fr_cast_cancel(world, index);
    }
    take_up(world, index, posture);
    return FRAY_REFUSAL_NONE;
}
