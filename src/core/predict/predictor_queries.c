/* What a host reads from a predictor. */
#include "predict/predictor.h"

#include "base/sized.h"
#include "fray/terrain.h"
#include "predict/foresight.h"

/* The replica stands at the end of the last input's tick, which is only now being shown. */
static double seconds_ahead(const fray_predictor *predictor)
{
    double ticks = predictor->last_due + 1 - predictor->pacer.clock;
    return ticks > 0 ? ticks / predictor->pacer.tick_rate : 0;
}

fray_status fray_predictor_get(const fray_predictor *predictor, fray_prediction *prediction)
{
    if (!predictor || !prediction) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (!predictor->has_capture) {
        return FRAY_ERROR_NOT_FOUND;
    }
    fray_creature player = FRAY_CREATURE_INIT;
    fray_creature_get(predictor->replica.world, predictor->replica.player, &player);
    const fr_zone *zone = fr_predictor_zone(predictor);
    fray_point picture = fr_picture_at(&predictor->picture, zone, predictor->pacer.clock);

    fray_prediction report = predictor->report;
    report.position = player.position;
    picture = fr_picture_shift(zone, picture, predictor->chase_lag);
    report.picture = fr_picture_shift(zone, picture, predictor->error);
    report.facing = player.facing;
    report.mp = player.mp;
    report.ep = player.ep;
    report.is_sprinting = player.flags & FRAY_IS_SPRINTING;
    report.casting = player.casting;
    report.cast_duration = player.cast_duration;
    report.cast_remaining =
        player.cast_remaining > 0 ? player.cast_remaining + seconds_ahead(predictor) : 0;
    report.unanswered_inputs = fr_unacked_count(predictor);
    report.awaits_server = predictor->replica.awaits_server;
    return fr_sized_write(prediction, &report, sizeof report) ? FRAY_OK : FRAY_ERROR_ARGUMENT;
}

fray_refusal fray_predictor_check(const fray_predictor *predictor, fray_def ability, double *wait)
{
    if (wait) {
        *wait = 0;
    }
    if (!predictor || !predictor->has_capture) {
        return FRAY_REFUSAL_STALE_ACTOR;
    }
    const fr_replica *replica = &predictor->replica;
    if (ability == 0 || ability > replica->header.ability_count) {
        return FRAY_REFUSAL_UNKNOWN;
    }
    fr_time left =
        fr_cast_ready_time(replica->world, replica->index, ability) - replica->world->now;
    if (wait && left > 0) {
        *wait = fr_time_out(left) + seconds_ahead(predictor);
    }
    return fr_cast_check_caster(replica->world, replica->index, ability);
}

int32_t fray_predictor_charges(const fray_predictor *predictor, fray_def ability)
{
    const fr_replica *replica = predictor && predictor->has_capture ? &predictor->replica : NULL;
    if (!replica || ability == 0 || ability > replica->header.ability_count ||
        replica->header.foresights[ability - 1] == FR_FORESEES_NOTHING) {
        return FRAY_UNSET;
    }
    return fr_cooldown_charges(replica->world, replica->index, ability);
}

fray_status fray_predictor_pool(const fray_predictor *predictor, uint32_t pool,
                                fray_pool_state *state)
{
    if (!predictor || !state) {
        return FRAY_ERROR_ARGUMENT;
    }
    const fr_replica *replica = &predictor->replica;
    fray_pool_state all[FR_MAX_POOLS];
    size_t count = fray_creature_pools(replica->world, replica->player, all, FR_MAX_POOLS);
    for (size_t i = FRAY_POOL_MP; predictor->has_capture && i < count; i++) {
        if (all[i].pool == pool) {
            *state = all[i];
            return FRAY_OK;
        }
    }
    return FRAY_ERROR_NOT_FOUND;
}

bool fray_predictor_has_sight(const fray_predictor *predictor, fray_point point)
{
    return predictor && predictor->has_capture &&
           fray_world_has_sight(predictor->replica.world, fr_predictor_position(predictor), point);
}
