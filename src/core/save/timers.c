#include "save/timers.h"

#include "base/memory.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "mind/mind.h"

/* As a record holds it: the milliseconds until a moment, or 0 if that is past. */
static int64_t time_left(const fr_record_subject *subject, fr_time moment)
{
    return fr_record_milliseconds(fr_max(moment - subject->world->now, 0));
}

/*
 * The reverse, in the new world; after an absence it may be in the past. Most timers start a
 * microsecond into a tick. That is put back, or they would end a tick sooner.
 */
static fr_time deadline(const fr_record_subject *subject, int64_t left)
{
    return subject->world->now + fr_record_duration(left) - subject->absence + 1;
}

/* Cooldowns. */

static void write_cooldowns(const fr_record_subject *subject)
{
    const fray_world *world = subject->world;
    const fr_caster *caster = &world->casters[subject->index];
    FR_EACH (const fr_cooldown, cooldown, caster->cooldowns) {
        const char *id = fray_defs_id(world->defs, FRAY_KIND_ABILITY, cooldown->ability);
        if (id && cooldown->ready > world->now) {
            fr_record_write(
                subject,
                (fr_record){FR_TAG_COOLDOWN, id, 1, {time_left(subject, cooldown->ready)}});
        } else if (id && fr_cooldown_charges(world, subject->index, cooldown->ability) <
                             fr_defs_ability(world->defs, cooldown->ability)->charges) {
            int64_t ago = fr_record_milliseconds(world->now - cooldown->ready);
            fr_record_write(subject, (fr_record){FR_TAG_COOLDOWN, id, 2, {0, ago}});
        }
    }
    fr_time recovery_ends = fr_caster_extra_of(caster)->recovery_ends;
    if (fr_max(caster->global_ready, recovery_ends) > world->now) {
        fr_record_write(subject, (fr_record){FR_TAG_RECOVERY,
                                             "",
                                             2,
                                             {time_left(subject, caster->global_ready),
                                              time_left(subject, recovery_ends)}});
    }
}

void fr_read_cooldown(const fr_record_subject *subject, fray_def def, const int64_t *values)
{
    fr_cooldown_start(subject->world, subject->index, def,
                      deadline(subject, values[0]) - fr_record_duration(values[1]));
}

void fr_read_recovery(const fr_record_subject *subject, fray_def def, const int64_t *values)
{
    (void)def;
    fr_caster_restore(subject->world, subject->index, deadline(subject, values[0]),
                      deadline(subject, values[1]));
}

/* Auras. */

static int64_t since_start(const fr_aura_instance *instance, fr_time moment)
{
    if (moment == FR_NEVER) {
        return -1;
    }
    return moment == 0 ? 0 : fr_record_milliseconds(moment - instance->started);
}

static void write_aura(const fr_record_subject *subject, const fr_aura_instance *instance)
{
    const fray_world *world = subject->world;
    size_t amounts = fr_aura_value_count(fr_defs_aura(world->defs, instance->aura));
    fr_record record = {
        FR_TAG_AURA,
        fray_defs_id(world->defs, FRAY_KIND_AURA, instance->aura),
        (uint32_t)(FR_AURA_FIELDS + amounts),
        {instance->stacks, instance->origin, fr_index_of(world, instance->source) == subject->index,
         /* Rounded down, so that a pulse that is almost due is not skipped on loading. */
         (world->now - instance->started) / FR_MILLISECOND,
         since_start(instance, instance->expires), since_start(instance, instance->control_ends)},
    };
    memcpy(&record.values[FR_AURA_FIELDS], instance->amounts, amounts * sizeof(fr_fixed));
    fr_record_write(subject, record);
}

/* A debuff waits, or logging out would be a way to skip its damage. */
static fr_time absence_for(const fr_record_subject *subject, fray_def aura)
{
    return fray_defs_is_debuff(subject->world->defs, aura) ? 0 : subject->absence;
}

static fr_time from_start(const fray_world *world, fr_time started, int64_t stored)
{
    return stored < 0 ? FR_NEVER : fr_max(started + fr_record_duration(stored), world->now + 1);
}

void fr_read_aura(const fr_record_subject *subject, fray_def def, const int64_t *values)
{
    fray_world *world = subject->world;
    fray_entity source = values[2] ? fr_entity_at(world, subject->index) : (fray_entity){0};
    fr_time absence = absence_for(subject, def);
    fr_time started = world->now - fr_record_duration(values[3]) - absence;
    fr_aura_instance instance = {
        .aura = def,
        .stacks = (uint16_t)fr_clamp(values[0], 1, UINT16_MAX),
        .origin = (uint8_t)fr_clamp(values[1], FR_AURA_APPLIED, FR_AURA_EQUIPPED),
        .source = source,
        .credit = source,
        .started = started,
        .expires = from_start(world, started, values[4]),
        .control_ends = values[5] ? from_start(world, started, values[5]) : 0,
        .amounts = (fr_fixed *)&values[FR_AURA_FIELDS],
    };
    bool has_run_out = absence > 0 && instance.expires == world->now + 1;
    bool is_no_longer_innate = instance.origin == FR_AURA_INNATE &&
                               !fr_aura_is_innate(fr_def_of(world, subject->index), def);
    if (has_run_out) {
        fr_trigger_aura_ended(world, subject->index, &instance);
    } else if (!is_no_longer_innate) {
        fr_aura_restore(world, subject->index, &instance,
                        fr_aura_value_count(fr_defs_aura(world->defs, def)));
    }
}

/* Triggers. */

static void write_trigger(const fr_record_subject *subject, const fr_trigger_state *state)
{
    const char *aura = fray_defs_id(subject->world->defs, FRAY_KIND_AURA, state->aura);
    if (state->is_spent || state->ready > subject->world->now) {
        fr_record_write(subject,
                        (fr_record){aura ? FR_TAG_AURA_TRIGGER : FR_TAG_OWN_TRIGGER,
                                    aura ? aura : "",
                                    3,
                                    {state->number, fr_max(state->ready - subject->world->now, 0),
                                     state->is_spent}});
    }
}

void fr_read_trigger(const fr_record_subject *subject, fray_def def, const int64_t *values)
{
    fray_world *world = subject->world;
    fr_trigger_state state = {
        .aura = def,
        .number = (uint32_t)fr_clamp(values[0], 0, UINT32_MAX),
        .ready = world->now + fr_clamp(values[1], 0, FR_FIXED_MAX) - absence_for(subject, def),
        .is_spent = values[2],
    };
    fr_trigger_set_state(world, subject->index, state);
}

/* Diminishing returns. */

static void write_controls(const fr_record_subject *subject)
{
    const fray_world *world = subject->world;
    const fr_aura_set *set = &world->aura_sets[subject->index];
    fr_time left = set->control_ends - world->now;
    if (set->control_count > 0 && left + world->settings->diminishing_window >= 0) {
        fr_record_write(
            subject,
            (fr_record){FR_TAG_CONTROLS, "", 2, {set->control_count, left / FR_MILLISECOND}});
    }
}

void fr_read_controls(const fr_record_subject *subject, fray_def def, const int64_t *values)
{
    (void)def;
    fr_time ago = values[1] < 0 ? fr_record_duration(-fr_max(values[1], -INT64_MAX)) : 0;
    fr_aura_restore_controls(subject->world, subject->index, values[0],
                             deadline(subject, values[1]) - ago);
}

/* An imposed emotion. */

static void write_emotion(const fr_record_subject *subject)
{
    fr_time ends = FR_NEVER;
    if (fr_emotion_is_imposed(subject->world, subject->index, &ends)) {
        int64_t left = ends == FR_NEVER ? 0 : fr_max(time_left(subject, ends), 1);
        fr_record_write(
            subject,
            (fr_record){
                FR_TAG_EMOTION, "", 2, {subject->world->vitals[subject->index].emotion, left}});
    }
}

void fr_read_emotion(const fr_record_subject *subject, fray_def def, const int64_t *values)
{
    (void)def;
    fr_time duration = values[1] ? deadline(subject, values[1]) - subject->world->now : 0;
    if ((duration > 1 || !values[1]) && values[0] >= 0 && values[0] < FR_EMOTION_COUNT) {
        fr_emotion_impose(subject->world, subject->index, (fray_emotion)values[0], duration);
    }
}

/* A player's combat state. An NPC's follows from its threat list, which stays behind. */

static void write_combat(const fr_record_subject *subject)
{
    const fray_world *world = subject->world;
    const fr_fighter *fighter = &world->fighters[subject->index];
    if (world->entities[subject->index].is_player && fr_is_fighting(world, subject->index)) {
        fr_record_write(
            subject,
            (fr_record){
                FR_TAG_COMBAT, "", 2, {fighter->state, time_left(subject, fighter->state_ends)}});
    }
}

void fr_read_combat(const fr_record_subject *subject, fray_def def, const int64_t *values)
{
    (void)def;
    fray_world *world = subject->world;
    if (world->entities[subject->index].is_player && values[0] > FRAY_COMBAT_OUT &&
        values[0] < FRAY_COMBAT_DEAD) {
        fr_fighter_resume(world, subject->index, (fray_combat_state)values[0],
                          world->now + fr_record_duration(values[1]));
    }
}

void fr_timers_write(const fr_record_subject *subject)
{
    const fr_aura_set *set = &subject->world->aura_sets[subject->index];
    write_cooldowns(subject);
    /* Triggers come first, so that an aura that has run out in an absence can re-arm its own. */
    FR_EACH (const fr_trigger_state, state, set->triggers) {
        write_trigger(subject, state);
    }
    FR_EACH (const fr_aura_instance, instance, set->auras) {
        write_aura(subject, instance);
    }
    write_controls(subject);
    write_emotion(subject);
    write_combat(subject);
}
