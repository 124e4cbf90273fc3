/* The ways in which an aura ends before its time. */
#include "combat/aura_values.h"

#include "combat/fighter.h"
#include "combat/trigger.h"
#include "state/events.h"

static const fr_aura *def_of(const fray_world *world, const fr_aura_instance *instance)
{
    return fr_defs_aura(world->defs, instance->aura);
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
    fr_store_free(&world->store, instance.amounts, fr_aura_value_count(def_of(world, &instance)),
                  sizeof(fr_fixed));
    set->revision++;
    if (instance.control_ends > world->now && world->entities[index].is_player) {
        recount_control(world, set);
    }
    if (def_of(world, &instance)->trigger_count > 0 &&
        fr_aura_stacks(world, index, instance.aura) == 0) {
        fr_trigger_aura_ended(world, index, &instance);
    }
    if (def_of(world, &instance)->effect_types & FR_EFFECTS_WITH(FR_CONTROL | FR_HINDERS)) {
        fr_fighter_on_freed(world, index, fr_index_of(world, instance.source));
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

static bool is_named_by(const fray_world *world, const fr_aura_instance *instance,
                        const fr_effect *effect)
{
    return instance->origin != FR_AURA_EQUIPPED &&
           (instance->aura == effect->aura ||
            fr_lists_meet(def_of(world, instance)->tags, effect->tags));
}

/* Fewer stacks hold a smaller shield. */
static void drop_stacks(fray_world *world, fr_index index, fr_aura_instance *instance,
                        int32_t count)
{
    const fr_aura *aura = def_of(world, instance);
    for (size_t i = 0; i < aura->effect_count; i++) {
        if (aura->effects[i].type == FRAY_EFFECT_ABSORB) {
            instance->amounts[i] =
                fr_mul_div(instance->amounts[i], instance->stacks - count, instance->stacks);
        }
    }
    instance->stacks = (uint16_t)(instance->stacks - count);
    fr_aura_announce(world, index, instance, world->now);
}

void fr_aura_remove_stacks(fray_world *world, fr_index index, const fr_effect *effect,
                           int32_t count)
{
    fr_aura_set *set = &world->aura_sets[index];
    int32_t left = count > 0 ? count : INT32_MAX;
    for (uint32_t i = set->auras.count; i-- > 0 && left > 0;) {
        fr_aura_instance *instance = &set->auras.items[i];
        if (!is_named_by(world, instance, effect)) {
            continue;
        }
        int32_t taken = (int32_t)fr_min(left, instance->stacks);
        left -= taken;
        if (taken < instance->stacks) {
            drop_stacks(world, index, instance, taken);
        } else {
            fr_aura_end(world, index, i, 0);
        }
    }
    fr_aura_changed(world, index);
}

void fr_aura_clear(fray_world *world, fr_index index, bool is_defeat)
{
    const fr_aura_set *set = &world->aura_sets[index];
    for (uint32_t i = set->auras.count; i-- > 0;) {
        const fr_aura_instance *instance = &set->auras.items[i];
        bool is_kept = is_defeat && def_of(world, instance)->keeps_through_death;
        if (instance->origin != FR_AURA_EQUIPPED && !is_kept) {
            fr_aura_end(world, index, i, 0);
        }
    }
    fr_aura_changed(world, index);
}

void fr_aura_end_all_on(fray_world *world, fr_index index, fray_aura_end reason, fray_entity cause)
{
    const fr_aura_set *set = &world->aura_sets[index];
    for (uint32_t i = set->auras.count; i-- > 0;) {
        const fr_aura_instance *instance = &set->auras.items[i];
        bool is_from_cause = instance->is_new && instance->source.id == cause.id;
        if ((def_of(world, instance)->ends_on >> reason & 1) && !is_from_cause) {
            fr_aura_end(world, index, i, 0);
        }
    }
    fr_aura_changed(world, index);
}

void fr_aura_spend_charge(fray_world *world, fr_index index, fray_def aura)
{
    const fr_aura *def = fr_defs_aura(world->defs, aura);
    const fr_aura_set *set = &world->aura_sets[index];
    for (uint32_t i = 0; def->charges > 0 && i < set->auras.count; i++) {
        const fr_aura_instance *instance = &set->auras.items[i];
        if (instance->aura != aura || instance->is_suppressed) {
            continue;
        }
        if (++instance->amounts[fr_aura_extra_at(def, FR_AURA_CHARGES_SPENT)] >= def->charges) {
            fr_aura_end(world, index, i, 0);
            fr_aura_changed(world, index);
        }
        return;
    }
}
