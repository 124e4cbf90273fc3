/* A cast from its start to its execution. */
#include "combat/cast.h"

#include "combat/effects.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/protection.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "expr/template.h"
#include "movement/movement.h"
#include "state/events.h"
#include "state/notify.h"

/* A player who never lets go of a full charge does so after this long. */
#define LONGEST_HOLD (10 * FR_SECOND)
/* An attack with no cooldown repeats ten times a second, whatever the tick rate. */
#define SHORTEST_REPEAT (FR_SECOND / FRAY_MIN_TICK_RATE)

static const fr_ability *ability_of(const fray_world *world, const fr_cast *cast)
{
    return fr_defs_ability(world->defs, cast->ability);
}

static fr_time duration_of(const fr_ability *ability)
{
    return ability->cast_time + ability->charge_time + ability->channel_time;
}

static fr_position aim_of(const fray_world *world, const fr_cast *cast)
{
    fr_index target = fr_index_of(world, cast->target);
    return target == FR_NOBODY ? cast->point : fr_position_of(world, target);
}

static fray_event *announce(fray_world *world, fray_event_type type, fr_index index,
                            const fr_cast *cast)
{
    fray_event *event = fr_emit(world, type, index, fr_index_of(world, cast->target));
    event->ability = cast->ability;
    event->item = cast->item;
    fr_event_at(event, aim_of(world, cast));
    event->sound = ability_of(world, cast)->sound;
    event->graphic = ability_of(world, cast)->graphic;
    return event;
}

static void refuse(fray_world *world, fr_index index, const fr_cast *cast, fray_refusal refusal)
{
    if (!cast->is_silent) {
        fr_cast_explain(world, index, cast, refusal);
        fr_emit_refusal(world, fr_entity_at(world, index), cast->order, refusal, cast->ability,
                        cast->item);
    }
}

static fr_scope scope_of(const fray_world *world, fr_index index, const fr_cast *cast)
{
    return fr_scope_of(index, fr_index_of(world, cast->target));
}

/* All are read before any is paid, as they were when they were checked. */
static void pay_costs(fray_world *world, const fr_ability *ability, fr_scope scope)
{
    fr_fixed amounts[FR_MAX_POOLS];
    for (size_t i = 0; i < ability->cost_count; i++) {
        amounts[i] = FR_READ(world, &ability->cost[i], amount, scope);
    }
    for (size_t i = 0; i < ability->cost_count; i++) {
        fr_pool_add(world, scope.self, ability->cost[i].pool, -amounts[i]);
    }
}

static void start_cooldown(fray_world *world, fr_index index, const fr_cast *cast, fr_time at)
{
    const fr_ability *ability = ability_of(world, cast);
    fr_time cooldown = FR_ROLL(world, ability, cooldown, scope_of(world, index, cast));
    fr_time taken =
        ability->cast_time_formula ? at - world->casters[index].started : duration_of(ability);
    fr_time pause =
        fr_max(cooldown, cast->is_repeat && taken < SHORTEST_REPEAT ? SHORTEST_REPEAT : 0);
    if (pause > 0) {
        fr_cooldown_spend(world, index, cast->ability, at, pause);
    }
    if (cooldown > 0) {
        fray_event *event = fr_emit(world, FRAY_EVENT_COOLDOWN, index, index);
        event->ability = cast->ability;
        event->duration = fr_time_out(cooldown);
    }
}

/* Costs, the cooldown and `cast` triggers. False, with nothing paid, if its item's actions fail. */
static bool pay(fray_world *world, fr_index index, const fr_cast *cast, fr_time at)
{
    fr_scope scope = scope_of(world, index, cast);
    if (cast->item && !fr_item_consume(world, index, cast->item, scope.other)) {
        return false;
    }
    pay_costs(world, ability_of(world, cast), scope);
    start_cooldown(world, index, cast, at);
    fr_event_facts facts = {.ability = cast->ability, .school_stat = FR_NO_STAT};
    fr_trigger_fire(world, index, FRAY_TRIGGER_CAST, scope.other, &facts);
    if (world->aura_sets[index].ends_on >> FRAY_ENDS_ON_CAST & 1) {
        (void)FR_PUSH(&world->store, world->combat->casters, index);
    }
    return true;
}

static void face_aim(fray_world *world, fr_index index, const fr_cast *cast)
{
    if (fr_index_of(world, cast->target) != index) {
        fr_move_face(world, index, aim_of(world, cast));
    }
}

static void launch(fray_world *world, fr_index index, const fr_cast *cast, fr_fixed power,
                   fr_time at)
{
    fr_length speed = ability_of(world, cast)->projectile_speed;
    fr_delivery delivery = {
        .at = at,
        .source = fr_entity_at(world, index),
        .target = cast->target,
        .point = aim_of(world, cast),
        .power = power,
        .def = cast->ability,
    };
    if (speed > 0) {
        fr_time flight =
            fr_distance(world, fr_position_of(world, index), delivery.point) * FR_SECOND / speed;
        announce(world, FRAY_EVENT_PROJECTILE, index, cast)->duration = fr_time_out(flight);
        delivery.at += flight;
    }
    face_aim(world, index, cast);
    fr_delivery_queue(world, &delivery);
}

static void end(fray_world *world, fr_index index)
{
    fr_caster *caster = &world->casters[index];
    caster->cast = (fr_cast){0};
    caster->is_rooted_by_cast = false;
    fr_update_move_status(world, index);
    fr_timer_set(&world->cast_timers, index, 0);
    fr_notify(world, FR_NOTIFY_READY, index);
}

static void break_off(fray_world *world, fr_index index)
{
    const fr_cast *cast = &world->casters[index].cast;
    fr_emit(world, FRAY_EVENT_INTERRUPT, FR_NOBODY, index)->ability = cast->ability;
    end(world, index);
}

void fr_cast_cancel(fray_world *world, fr_index index)
{
    fr_caster *caster = &world->casters[index];
    if (fr_is_casting(world, index)) {
        break_off(world, index);
    }
    if (fr_has_queued_cast(caster)) {
        refuse(world, index, &caster->extra->queued, FRAY_REFUSAL_STATE);
        caster->extra->queued = (fr_cast){0};
    }
}

/* Moves on from the wind-up to the charge or the channel, if it has one. */
static bool begin_holding(fray_world *world, fr_index index, fr_time at)
{
    fr_caster *caster = &world->casters[index];
    const fr_ability *ability = ability_of(world, &caster->cast);
    if (ability->charge_time > 0) {
        caster->stage = FR_CAST_CHARGING;
        caster->due =
            at + ability->charge_time + (world->entities[index].is_player ? LONGEST_HOLD : 0);
    } else if (ability->channel_time > 0) {
        caster->stage = FR_CAST_CHANNELLING;
        caster->due = at + ability->channel_period;
    } else {
        return false;
    }
    caster->started = at;
    return true;
}

/* What starting any ability does to its user. */
static void commit(fray_world *world, fr_index index, const fr_cast *cast, fr_time at)
{
    fr_caster *caster = &world->casters[index];
    fr_index target = fr_index_of(world, cast->target);
    if (!cast->is_repeat && !ability_of(world, cast)->off_global_cooldown) {
        caster->global_ready = at + world->settings->global_cooldown;
    }
    fr_stand_up(world, index);
    fr_respawn_protection_end(world, index);
    bool is_hostile_act = target != FR_NOBODY && fr_is_hostile(world, index, target);
    if (is_hostile_act && world->entities[index].is_player && !caster->is_attacking) {
        fr_fighter_set_target(world, index, target);
    }
}

static void start(fray_world *world, fr_index index, const fr_cast *cast, fr_time at)
{
    fr_caster *caster = &world->casters[index];
    const fr_ability *ability = ability_of(world, cast);
    fr_time cast_time = FR_ROLL(world, ability, cast_time, scope_of(world, index, cast));
    fr_time duration = cast_time + ability->charge_time + ability->channel_time;
    commit(world, index, cast, at);
    caster->cast = *cast;
    caster->stage = FR_CAST_WINDING;
    caster->has_paid = false;
    caster->started = at;
    caster->due = at + cast_time;
    fr_timer_set(&world->cast_timers, index, 0);
    if (duration == 0) {
        return;
    }
    caster->is_rooted_by_cast = !ability->while_moving;
    fr_update_move_status(world, index);
    fr_goal goal = fr_move_goal(world, index);
    if (caster->is_rooted_by_cast && (goal == FR_GOAL_WALK || goal == FR_GOAL_APPROACH)) {
        fr_move_stop(world, index);
    }
    if (cast_time == 0) {
        begin_holding(world, index, at);
    }
    face_aim(world, index, cast);
    fray_event *event = announce(world, FRAY_EVENT_CAST_START, index, cast);
    event->duration = fr_time_out(duration);
    event->text = fr_template_fill(world, ability->telegraph, scope_of(world, index, cast));
    fr_index target = fr_index_of(world, cast->target);
    if (ability->countered_by_count > 0 && target != FR_NOBODY) {
        fr_notify_with(world, (fr_notification){FR_NOTIFY_TELEGRAPHED, target, index,
                                                .ability = cast->ability,
                                                .time = at + cast_time + ability->charge_time});
    }
}

static fray_refusal defend(fray_world *world, fr_index index, const fr_cast *cast, fr_time at)
{
    fr_caster_extra *extra = fr_caster_extra_edit(world, index);
    const fr_ability *ability = ability_of(world, cast);
    if (!extra) {
        return FRAY_REFUSAL_STATE;
    }
    if (!pay(world, index, cast, at)) {
        return FRAY_REFUSAL_CONDITION;
    }
    commit(world, index, cast, at);
    extra->defence = cast->ability;
    extra->defence_ends = at + ability->active;
    extra->recovery_ends = extra->defence_ends + ability->recovery;
    announce(world, FRAY_EVENT_CAST, index, cast)->duration = fr_time_out(ability->active);
    launch(world, index, cast, FR_ONE, at);
    return FRAY_REFUSAL_NONE;
}

static fr_time earliest_start(const fray_world *world, fr_index index, const fr_cast *cast,
                              fr_time not_before)
{
    fr_time ready = cast->is_repeat ? fr_cooldown_end(world, index, cast->ability)
                                    : fr_cast_ready_time(world, index, cast->ability);
    fr_time last_begin = world->begin - FR_SECOND / world->tick_rate;
    return fr_max(ready, not_before ? fr_clamp(not_before, last_begin, world->now) : world->begin);
}

fray_refusal fr_cast_request(fray_world *world, fr_index index, const fr_cast *cast,
                             fr_time not_before)
{
    fr_cast aimed = fr_cast_aim(world, index, *cast);
    fray_refusal refusal = fr_cast_check(world, index, &aimed);
    if (refusal) {
        return refusal;
    }
    fr_time at = earliest_start(world, index, &aimed, not_before);
    if (ability_of(world, &aimed)->active > 0) {
        return defend(world, index, &aimed, at);
    }
    if (fr_is_casting(world, index) || at > world->now) {
        return fr_caster_enqueue(world, index, &aimed);
    }
    start(world, index, &aimed, at);
    return FRAY_REFUSAL_NONE;
}

fray_refusal fr_cast_release(fray_world *world, fr_index index)
{
    fr_caster *caster = &world->casters[index];
    if (!fr_is_casting(world, index) || caster->stage != FR_CAST_CHARGING) {
        return FRAY_REFUSAL_STATE;
    }
    caster->due = fr_max(world->begin, caster->started);
    fr_timer_set(&world->cast_timers, index, 0);
    return FRAY_REFUSAL_NONE;
}

static fr_fixed power_of(const fr_caster *caster, const fr_ability *ability)
{
    if (caster->stage != FR_CAST_CHARGING || ability->charge_time == 0) {
        return FR_ONE;
    }
    fr_time held = fr_min(caster->due - caster->started, ability->charge_time);
    return ability->charge_minimum +
           fr_mul_div(FR_ONE - ability->charge_minimum, held, ability->charge_time);
}

static void execute(fray_world *world, fr_index index)
{
    fr_caster *caster = &world->casters[index];
    const fr_cast cast = caster->cast;
    const fr_ability *ability = ability_of(world, &cast);
    fray_refusal refusal = fr_cast_recheck(world, index, &cast, caster->has_paid);
    if (!refusal && !caster->has_paid && !pay(world, index, &cast, caster->due)) {
        refusal = FRAY_REFUSAL_CONDITION;
    }
    if (refusal) {
        refuse(world, index, &cast, refusal);
        (duration_of(ability) > 0 ? break_off : end)(world, index);
        return;
    }
    announce(world, FRAY_EVENT_CAST, index, &cast)->flags =
        caster->has_paid ? FRAY_EVENT_PERIODIC : 0;
    caster->has_paid = true;
    launch(world, index, &cast, power_of(caster, ability), caster->due);
    if (caster->stage == FR_CAST_CHANNELLING &&
        caster->due + ability->channel_period <= caster->started + ability->channel_time) {
        caster->due += ability->channel_period;
    } else {
        end(world, index);
    }
}

static bool start_queued(fray_world *world, fr_index index, fr_time free_since)
{
    fr_cast *queued = &world->casters[index].extra->queued;
    if (!ability_of(world, queued)->off_global_cooldown &&
        world->casters[index].global_ready > world->now) {
        return false;
    }
    fr_cast cast = *queued;
    *queued = (fr_cast){0};
    fray_refusal refusal = fr_cast_request(world, index, &cast, free_since);
    if (refusal) {
        refuse(world, index, &cast, refusal);
    }
    return true;
}

static bool start_swing(fray_world *world, fr_index index, fr_time free_since)
{
    fr_index target = fr_target_of(world, index);
    fr_cast swing = {.ability = fr_attack_of(world, index),
                     .target = fr_entity_at(world, target),
                     .is_repeat = true,
                     .is_silent = true};
    if (!swing.ability || target == FR_NOBODY ||
        fr_cooldown_end(world, index, swing.ability) > world->now) {
        return false;
    }
    const fr_ability *ability = ability_of(world, &swing);
    bool would_break =
        world->bodies[index].has_moved && duration_of(ability) > 0 && !ability->while_moving;
    if (would_break || fr_reach(world, index, target, fr_cast_range(world, index, swing.ability))) {
        return false;
    }
    return !fr_cast_request(world, index, &swing, free_since) && fr_is_casting(world, index);
}

/* Advances the cast or the auto-attack by one stage, if that is due. A refused swing waits a tick.
 */
static bool advance_once(fray_world *world, fr_index index, fr_time *free_since, bool *has_swung)
{
    fr_caster *caster = &world->casters[index];
    if (fr_is_casting(world, index)) {
        if (caster->due > world->now) {
            return false;
        }
        *free_since = caster->due;
        if (caster->stage != FR_CAST_WINDING || !begin_holding(world, index, caster->due)) {
            execute(world, index);
        }
        return true;
    }
    if (fr_has_queued_cast(caster)) {
        return start_queued(world, index, *free_since);
    }
    if (!caster->is_attacking || *has_swung) {
        return false;
    }
    *has_swung = true;
    return start_swing(world, index, *free_since);
}

fr_time fr_cast_advance(fray_world *world, fr_index index)
{
    const fr_caster *caster = &world->casters[index];
    if (caster->is_rooted_by_cast && world->bodies[index].has_moved) {
        fr_cast_cancel(world, index);
    }
    fr_time free_since = 0;
    bool has_swung = false;
    while (advance_once(world, index, &free_since, &has_swung)) {
    }
    if (fr_is_casting(world, index)) {
        return caster->is_rooted_by_cast ? world->now : caster->due;
    }
    return fr_has_queued_cast(caster) || caster->is_attacking ? world->now : FR_NEVER;
}
