/* Auras coming and going: stacks, groups, diminishing returns and dispels. */
#include "combat/aura.h"

#include "archive/archive.h"
#include "combat/aura_effects.h"
#include "combat/cast.h"
#include "combat/damage.h"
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

bool fr_aura_effect_acts(const fray_world *world, fr_index index, const fr_aura_instance *instance,
                         const fr_effect *effect)
{
    uint32_t bit = FR_EFFECT_BIT(effect->type);
    return !instance->is_suppressed && !(fr_def_of(world, index)->immunities & bit) &&
           (!(bit & CONTROLS) || instance->control_ends != 0);
}

static fr_fixed magnitude(fr_fixed value)
{
    return fr_max(value, -value);
}

/* What its effects come to: pulses by the second, shields by what is left. */
static fr_fixed strength_of(const fray_world *world, const fr_aura_instance *instance)
{
    const fr_aura *aura = def_of(world, instance);
    fr_fixed strength = 0;
    for (size_t i = 0; i < aura->effect_count; i++) {
        const fr_effect *effect = &aura->effects[i];
        fr_fixed each = effect->magnitude + magnitude(effect->add) + magnitude(effect->percent);
        if (effect->period > 0) {
            each = fr_mul_div(instance->amounts[i], FR_SECOND, effect->period);
        } else if ((FR_EFFECT_BIT(effect->type) & CONTROLS) && instance->control_ends != 0) {
            each =
                effect->type == FRAY_EFFECT_STUN ? 200 * FR_ONE : 100 * FR_ONE; /* above any slow */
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
    world->aura_due[index] = 0;
    settle_groups(world, &world->aura_sets[index]);
    fr_trigger_update_types(world, index);
    fr_vitals_refresh(world, index);
    if (world->vitals[index].is_stunned) {
        fr_cast_cancel(world, index);
        world->casters[index].defence = 0;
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
    instance.amounts =
        fr_store_allocate(&world->store, def_of(world, &instance)->effect_count, sizeof(fr_fixed));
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

/* Returns whether that may have changed a stat, a trigger or which of a group acts. */
static bool renew(fray_world *world, fr_aura_instance *instance, fr_time expires,
                  fr_time control_ends)
{
    const fr_aura *aura = def_of(world, instance);
    bool adds_stack = instance->stacks < aura->max_stacks;
    instance->stacks = (uint16_t)(instance->stacks + adds_stack);
    instance->expires = fr_max(instance->expires, expires);
    instance->control_ends = fr_max(instance->control_ends, control_ends);
    fr_index source = fr_index_of(world, instance->source);
    for (size_t i = 0; i < aura->effect_count; i++) {
        int64_t stacks = aura->effects[i].type == FRAY_EFFECT_ABSORB ? instance->stacks : 1;
        instance->amounts[i] =
            fr_saturate(fr_effect_amount(world, source, &aura->effects[i]) * stacks);
    }
    bool modifies = fr_aura_modifies(aura) || aura->trigger_count > 0;
    return aura->group || control_ends != 0 || (adds_stack && modifies);
}

static void announce(fray_world *world, fr_index index, const fr_aura_instance *instance,
                     fr_time at)
{
    fray_event *event = fr_emit(world, FRAY_EVENT_AURA, FR_NOBODY, index);
    event->source = instance->source;
    event->aura = instance->aura;
    event->value = instance->stacks;
    event->duration = instance->expires == FR_NEVER ? 0 : fr_time_out(instance->expires - at);
    world->aura_sets[index].revision++;
    world->aura_due[index] = 0;
}

bool fr_aura_apply(fray_world *world, fr_index index, const fr_aura_application *application)
{
    const fr_aura *aura = fr_defs_aura(world->defs, application->aura);
    bool is_timed = aura->duration > 0 && application->origin != FR_AURA_EQUIPPED;
    fr_time duration = is_timed ? aura->duration : FR_NEVER;
    uint32_t acting = aura->effect_types & ~fr_def_of(world, index)->immunities;
    fr_time control = acting & CONTROLS ? diminish(world, index, duration, application->at) : 0;
    if (aura->effect_types && !(acting & ~CONTROLS) && aura->trigger_count == 0) {
        duration = control;
    }
    if (duration == 0) {
        return false;
    }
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
        return true;
    }
    instance->is_reaction = application->is_reaction;
    bool matters = renew(world, instance, after(application->at, duration),
                         control ? after(application->at, control) : 0);
    announce(world, index, instance, application->at);
    if (matters) {
        fr_aura_changed(world, index);
    }
    if (application->origin == FR_AURA_APPLIED) {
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
        bool is_wanted = with_timed || fr_defs_aura(world->defs, def->auras[i])->duration == 0;
        if (is_wanted && !find(world, index, &application)) {
            fr_aura_apply(world, index, &application);
        }
    }
}

/* A stun that is cut short starts the window of diminishing returns early. */
static void recount_control(const fray_world *world, fr_aura_set *set)
{
    set->control_ends = fr_min(set->control_ends, world->now);
    FR_EACH (const fr_aura_instance, instance, set->auras) {
        if (instance->control_ends != FR_NEVER) {
            set->control_ends = fr_max(set->control_ends, instance->control_ends);
        }
    }
}

void fr_aura_end(fray_world *world, fr_index index, uint32_t position, uint32_t event_flags)
{
    fr_aura_set *set = &world->aura_sets[index];
    fr_aura_instance instance = set->auras.items[position];
    FR_REMOVE(set->auras, position);
    fr_store_free(&world->store, instance.amounts, def_of(world, &instance)->effect_count,
                  sizeof(fr_fixed));
    set->revision++;
    if (instance.control_ends > world->now && world->entities[index].is_player) {
        recount_control(world, set);
    }
    if (def_of(world, &instance)->trigger_count > 0 &&
        fr_aura_stacks(world, index, instance.aura) == 0) {
        fr_trigger_aura_ended(world, index, &instance);
    }
    fray_event *event = fr_emit(world, FRAY_EVENT_AURA_END, FR_NOBODY, index);
    event->source = instance.source;
    event->aura = instance.aura;
    event->flags = event_flags;
}

void fr_aura_remove(fray_world *world, fr_index index, fray_def aura, fr_aura_origin origin)
{
    const fr_aura_set *set = &world->aura_sets[index];
    for (uint32_t i = set->auras.count; i-- > 0;) {
        if (set->auras.items[i].aura == aura && set->auras.items[i].origin == origin) {
            fr_aura_end(world, index, i, 0);
        }
    }
    fr_aura_changed(world, index);
}

void fr_aura_dispel(fray_world *world, fr_index index, fray_aura_kind kind, int32_t count)
{
    const fr_aura_set *set = &world->aura_sets[index];
    int32_t left = count > 0 ? count : INT32_MAX;
    for (uint32_t i = set->auras.count; i-- > 0 && left > 0;) {
        const fr_aura *aura = def_of(world, &set->auras.items[i]);
        if (set->auras.items[i].origin == FR_AURA_APPLIED && aura->dispellable &&
            aura->kind == kind) {
            fr_aura_end(world, index, i, FRAY_EVENT_DISPELLED);
            left--;
        }
    }
    fr_aura_changed(world, index);
}

void fr_aura_clear(fray_world *world, fr_index index)
{
    const fr_aura_set *set = &world->aura_sets[index];
    for (uint32_t i = set->auras.count; i-- > 0;) {
        if (set->auras.items[i].origin != FR_AURA_EQUIPPED) {
            fr_aura_end(world, index, i, 0);
        }
    }
    fr_aura_changed(world, index);
}

void fr_aura_restore(fray_world *world, fr_index index, const fr_aura_instance *instance,
                     size_t amount_count)
{
    const fr_aura *aura = def_of(world, instance);
    fr_aura_instance *added = append(world, index, *instance);
    for (size_t i = 0; added && i < aura->effect_count; i++) {
        added->amounts[i] = i < amount_count ? fr_clamp(instance->amounts[i], 0, FR_FIXED_MAX)
                                             : aura->effects[i].amount;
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
        fr_store_free(&world->store, instance->amounts, def_of(world, instance)->effect_count,
                      sizeof(fr_fixed));
    }
    FR_FREE(&world->store, set->auras);
    FR_FREE(&world->store, set->triggers);
}

static void archive_instance(fr_archive *archive, fray_world *world, fr_index index,
                             fr_aura_instance instance)
{
    fr_fixed loaded[FRAY_MAX_AURA_EFFECTS];
    uint8_t amount_count = instance.aura ? (uint8_t)def_of(world, &instance)->effect_count : 0;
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
    fr_archive_u8(archive, &amount_count, FRAY_MAX_AURA_EFFECTS);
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
