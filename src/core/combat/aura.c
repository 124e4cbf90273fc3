/* Applying auras: stacks, groups and diminishing returns; and saving them. */
#include "combat/aura.h"

#include "archive/archive.h"
#include "combat/aura_effects.h"
#include "combat/aura_values.h"
#include "combat/cast.h"
#include "combat/protection.h"
#include "combat/queues.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "state/events.h"
#include "state/notify.h"

#define CONTROLS FR_EFFECTS_WITH(FR_CONTROL)

/* Stuns and roots in a row on a player last in full, a half, a quarter, and then not at all. */
enum {
    MOST_CONTROLS = 3
};

static const fr_aura *def_of(const fray_world *world, const fr_aura_instance *instance)
{
    return fr_defs_aura(world->defs, instance->aura);
}

static fr_fixed magnitude(fr_fixed value)
{
    return fr_max(value, -value);
}

/* An aura's strength, for ranking within its group: pulses per second, shields by what is left. */
static fr_fixed strength_of(const fray_world *world, const fr_aura_instance *instance)
{
    const fr_aura *aura = def_of(world, instance);
    fr_fixed strength = 0;
    for (size_t i = 0; i < aura->effect_count; i++) {
        fr_effect scratch;
        const fr_effect *effect = fr_aura_effect_at(aura, instance->amounts, i, &scratch);
        fr_fixed each = effect->magnitude + magnitude(effect->add) + magnitude(effect->percent);
        if (effect->period > 0) {
            each = fr_mul_div(instance->amounts[i], FR_SECOND, effect->period);
        } else if ((FR_EFFECT_BIT(effect->type) & CONTROLS) && instance->control_ends != 0) {
            each =
                effect->type == FRAY_EFFECT_ROOT ? 100 * FR_ONE : 200 * FR_ONE; /* above any slow */
        }
        strength +=
            effect->type == FRAY_EFFECT_ABSORB ? instance->amounts[i] : each * instance->stacks;
        strength = fr_saturate(strength);
    }
    return strength;
}

static fr_strongest_aura *strongest_of(fr_combat_queues *queues, fray_def group)
{
    FR_EACH (fr_strongest_aura, strongest, queues->strongest_auras) {
        if (strongest->group == group) {
            return strongest;
        }
    }
    return NULL;
}

/* Within a group only the strongest acts; of equals, the oldest. */
static void settle_groups(fray_world *world, fr_aura_set *set)
{
    fr_combat_queues *queues = world->combat;
    queues->strongest_auras.count = 0;
    for (uint32_t i = 0; i < set->auras.count; i++) {
        fr_aura_instance *instance = &set->auras.items[i];
        fray_def group = def_of(world, instance)->group;
        instance->is_suppressed = group != 0;
        if (!group) {
            continue;
        }
        fr_strongest_aura contender = {group, i, strength_of(world, instance)};
        fr_strongest_aura *strongest = strongest_of(queues, group);
        if (!strongest) {
            (void)FR_PUSH(&world->store, queues->strongest_auras, contender);
        } else if (contender.strength > strongest->strength) {
            *strongest = contender;
        }
    }
    FR_EACH (const fr_strongest_aura, strongest, queues->strongest_auras) {
        set->auras.items[strongest->position].is_suppressed = false;
    }
}

void fr_aura_changed(fray_world *world, fr_index index)
{
    fr_aura_set *set = &world->aura_sets[index];
    fr_timer_set(&world->aura_timers, index, 0);
    set->ends_on = 0;
    FR_EACH (const fr_aura_instance, instance, set->auras) {
        set->ends_on |= def_of(world, instance)->ends_on;
    }
    settle_groups(world, set);
    fr_trigger_update_types(world, index);
    fr_vitals_refresh(world, index);
    if (fr_is_controlled(world, index)) {
        fr_cast_cancel(world, index);
        fr_caster_drop_defence(world, index);
    } else if (fr_is_casting(world, index) &&
               fr_is_blocked(world, index, world->casters[index].cast.ability)) {
        fr_cast_cancel(world, index);
    }
}

static fr_aura_instance *find(const fray_world *world, fr_index index,
                              const fr_aura_application *application)
{
    FR_EACH (fr_aura_instance, instance, world->aura_sets[index].auras) {
        if (instance->aura == application->aura && instance->source.id == application->source.id &&
            instance->origin == application->origin) {
            return instance;
        }
    }
    return NULL;
}

/* Null without memory. */
static fr_aura_instance *append(fray_world *world, fr_index index, fr_aura_instance instance)
{
    fr_aura_set *set = &world->aura_sets[index];
    if (!FR_RESERVE(&world->store, set->auras, set->auras.count + 1)) {
        return NULL;
    }
    instance.amounts = fr_store_allocate(
        &world->store, fr_aura_value_count(def_of(world, &instance)), sizeof(fr_fixed));
    if (!instance.amounts) {
        return NULL;
    }
    set->auras.items[set->auras.count] = instance;
    return &set->auras.items[set->auras.count++];
}

/* How long its stuns and roots last this time; 0 for not at all. */
static fr_time diminish(fray_world *world, fr_index index, fr_time duration, fr_time at)
{
    fr_aura_set *set = &world->aura_sets[index];
    if (!world->entities[index].is_player || duration == FR_NEVER) {
        return duration;
    }
    if (at > set->control_ends + world->settings->diminishing_window) {
        set->control_count = 0;
    }
    if (set->control_count >= MOST_CONTROLS) {
        return 0;
    }
    duration >>= set->control_count++;
    set->control_ends = fr_max(set->control_ends, at + duration);
    return duration;
}

static fr_time after(fr_time at, fr_time duration)
{
    return duration == FR_NEVER ? FR_NEVER : at + duration;
}

void fr_aura_announce(fray_world *world, fr_index index, const fr_aura_instance *instance,
                      fr_time at)
{
    fray_event *event = fr_emit(world, FRAY_EVENT_AURA, FR_NOBODY, index);
    event->source = instance->source;
    event->aura = instance->aura;
    event->value = instance->stacks;
    event->duration = instance->expires == FR_NEVER ? 0 : fr_time_out(instance->expires - at);
    world->aura_sets[index].revision++;
    fr_timer_set(&world->aura_timers, index, 0);
}

/* Adds a stack if there is room, and gives the instance the new values. */
static void renew(const fr_aura *aura, fr_aura_instance *instance, const fr_fixed *values)
{
    instance->stacks = (uint16_t)fr_min(instance->stacks + 1, aura->max_stacks);
    for (size_t i = 0; i < fr_aura_value_count(aura); i++) {
        bool is_shield = i < aura->effect_count && aura->effects[i].type == FRAY_EFFECT_ABSORB;
        instance->amounts[i] = is_shield ? fr_saturate(values[i] * instance->stacks) : values[i];
    }
}

/* Whether a new stack, or new values, can change anything that fr_aura_changed works out. */
static bool affects_bearer(const fray_world *world, fr_index index, const fr_aura *aura)
{
    return fr_aura_modifies(aura) || aura->trigger_count > 0 || aura->ends_on ||
           fr_def_of(world, index)->derived_stat_count > 0;
}

/* Adds it or renews it. `control` is how long its stuns, roots and fears last. */
static void put_on(fray_world *world, fr_index index, const fr_aura_application *application,
                   const fr_fixed *values, fr_time duration, fr_time control)
{
    const fr_aura *aura = fr_defs_aura(world->defs, application->aura);
    fr_aura_instance *instance = find(world, index, application);
    if (!instance) {
        instance = append(world, index,
                          (fr_aura_instance){.aura = application->aura,
                                             .origin = (uint8_t)application->origin,
                                             .source = application->source,
                                             .credit = application->credit,
                                             .started = application->at});
    }
    if (!instance) {
        return;
    }
    bool is_same =
        instance->stacks == aura->max_stacks &&
        memcmp(instance->amounts, values, fr_aura_value_count(aura) * sizeof *values) == 0;
    renew(aura, instance, values);
    instance->is_reaction = application->is_reaction;
    instance->is_new = application->origin == FR_AURA_APPLIED;
    instance->expires = fr_max(instance->expires, after(application->at, duration));
    instance->control_ends =
        fr_max(instance->control_ends, control ? after(application->at, control) : 0);
    fr_aura_announce(world, index, instance, application->at);
    if (aura->group || control != 0 || (!is_same && affects_bearer(world, index, aura))) {
        fr_aura_changed(world, index);
    }
}

bool fr_aura_apply(fray_world *world, fr_index index, const fr_aura_application *application)
{
    const fr_aura *aura = fr_defs_aura(world->defs, application->aura);
    bool is_applied = application->origin == FR_AURA_APPLIED;
    if (is_applied && aura->kind == FRAY_AURA_DEBUFF &&
        fr_is_immune_to_tags(world, index, aura->tags)) {
        return false;
    }
    fr_fixed values[FR_MAX_AURA_VALUES];
    fr_effect_set happening = fr_aura_read_values(world, index, application, values);
    fr_effect_set acting = happening & ~fr_def_of(world, index)->immunities;
    bool is_timed = aura->duration > 0 && application->origin != FR_AURA_EQUIPPED;
    fr_time duration = is_timed ? fr_aura_duration(aura, values) : FR_NEVER;
    fr_time control = acting & CONTROLS ? diminish(world, index, duration, application->at) : 0;
    /* An aura that is nothing but crowd control lasts only as long as that does. */
    if (aura->effect_types && !(acting & ~CONTROLS) && aura->trigger_count == 0) {
        duration = control;
    }
    if (duration == 0) {
        return happening == 0;
    }
    put_on(world, index, application, values, duration, control);
    if (is_applied) {
        fr_wake(world, index);
    }
    return true;
}

bool fr_aura_is_innate(const fr_creature *def, fray_def aura)
{
    for (size_t i = 0; i < def->aura_count; i++) {
        if (def->auras[i] == aura) {
            return true;
        }
    }
    return false;
}

void fr_aura_apply_innate(fray_world *world, fr_index index, bool with_timed)
{
    const fr_creature *def = fr_def_of(world, index);
    fray_entity self = fr_entity_at(world, index);
    for (size_t i = 0; i < def->aura_count; i++) {
        fr_aura_application application = {.aura = def->auras[i],
                                           .source = self,
                                           .credit = self,
                                           .origin = FR_AURA_INNATE,
                                           .at = world->begin};
        const fr_aura *aura = fr_defs_aura(world->defs, def->auras[i]);
        bool can_end =
            aura->duration > 0 || aura->ends_on || aura->charges > 0 || aura->lasts_while;
        bool is_wanted = with_timed || !can_end;
        if (is_wanted && !find(world, index, &application)) {
            fr_aura_apply(world, index, &application);
        }
    }
}

void fr_aura_restore(fray_world *world, fr_index index, const fr_aura_instance *instance,
                     size_t amount_count)
{
    const fr_aura *aura = def_of(world, instance);
    fr_aura_instance *added = append(world, index, *instance);
    if (added) {
        fr_aura_restore_values(aura, instance->amounts, amount_count, added->amounts);
        added->stacks = (uint16_t)fr_clamp(added->stacks, 1, aura->max_stacks);
    }
}

void fr_aura_restore_controls(fray_world *world, fr_index index, int64_t count, fr_time ends)
{
    world->aura_sets[index].control_count = (uint8_t)fr_clamp(count, 0, MOST_CONTROLS);
    world->aura_sets[index].control_ends = ends;
}

void fr_aura_set_free(fray_world *world, fr_index index)
{
    fr_aura_set *set = &world->aura_sets[index];
    FR_EACH (const fr_aura_instance, instance, set->auras) {
        fr_store_free(&world->store, instance->amounts,
                      fr_aura_value_count(def_of(world, instance)), sizeof(fr_fixed));
    }
    FR_FREE(&world->store, set->auras);
    FR_FREE(&world->store, set->triggers);
}

static void archive_instance(fr_archive *archive, fray_world *world, fr_index index,
                             fr_aura_instance instance)
{
    fr_fixed loaded[FR_MAX_AURA_VALUES];
    uint8_t amount_count =
        instance.aura ? (uint8_t)fr_aura_value_count(def_of(world, &instance)) : 0;
    bool is_reaction = instance.is_reaction;
    instance.amounts = instance.aura ? instance.amounts : memset(loaded, 0, sizeof loaded);
    fr_archive_def(archive, FRAY_KIND_AURA, &instance.aura);
    fr_archive_u16(archive, &instance.stacks);
    fr_archive_u8(archive, &instance.origin, FR_AURA_EQUIPPED);
    fr_archive_bool(archive, &is_reaction);
    fr_archive_entity(archive, &instance.source);
    fr_archive_entity(archive, &instance.credit);
    fr_archive_time(archive, &instance.started);
    fr_archive_time(archive, &instance.expires);
    fr_archive_time(archive, &instance.control_ends);
    fr_archive_u8(archive, &amount_count, FR_MAX_AURA_VALUES);
    for (uint8_t i = 0; i < amount_count; i++) {
        fr_archive_fixed(archive, &instance.amounts[i]);
    }
    if (fr_archive_is_loading(archive) && instance.aura &&
        fr_archive_check(archive, instance.started <= world->now)) {
        instance.is_reaction = is_reaction;
        fr_aura_restore(world, index, &instance, amount_count);
    }
}

void fr_aura_set_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_aura_set *set = &world->aura_sets[index];
    bool is_loading = fr_archive_is_loading(archive);
    uint32_t count = set->auras.count;
    fr_archive_u32(archive, &count);
    for (uint32_t i = 0; i < count && fr_archive_check(archive, true); i++) {
        archive_instance(archive, world, index,
                         is_loading ? (fr_aura_instance){0} : set->auras.items[i]);
    }
    fr_archive_u32(archive, &set->revision);
    fr_archive_u8(archive, &set->control_count, MOST_CONTROLS);
    fr_archive_moment(archive, &set->control_ends);
    fr_trigger_archive(archive, world, index);
}
