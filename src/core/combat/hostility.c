#include "combat/hostility.h"

#include "combat/fighter.h"
#include "combat/protection.h"
#include "combat/strike_range.h"
#include "state/events.h"
#include "state/notify.h"
#include "state/sheet.h"

void fr_alert_pets(fray_world *world, fr_index owner, fr_index enemy)
{
    if (!world->sheets[owner]) {
        return;
    }
    FR_EACH (const fray_entity, pet, world->sheets[owner]->pets) {
        if (fr_is_active(world, fray_entity_index(*pet))) {
            fr_notify_with(world, (fr_notification){FR_NOTIFY_OWNER_FIGHTS, fray_entity_index(*pet),
                                                    .other = enemy});
        }
    }
}

void fr_provoke(fray_world *world, fr_index source, fr_index target, fr_fixed threat)
{

    bool has_enemy =
        fr_is_active(world, source) && source != target && fr_is_hostile(world, source, target);
    fr_wake(world, target);
    if (has_enemy) {
        fr_fighter_note_hostility(world, source);
        fr_fighter_note_hostility(world, target);
        fr_threat_add(world, target, source, threat);
        fr_threat *answered = fr_threat_find(world, source, target);
        if (answered) {
            answered->renewed = world->now;
        }
        fr_alert_pets(world, source, target);
        fr_alert_pets(world, target, source);
    }
    if (source != target) {
        fr_notify_with(world, (fr_notification){FR_NOTIFY_ATTACKED, target,
                                                .other = has_enemy ? source : FR_NOBODY});
    }
}

void fr_harm_missed(fray_world *world, fr_index source, fr_index target, fray_def ability,
                    fray_miss why)
{
    fr_harm_avoided(world, source, target, ability, why, 0);
}

void fr_harm_avoided(fray_world *world, fr_index source, fr_index target, fray_def ability,
                     fray_miss why, uint8_t outcome)
{
    fray_event *event = fr_emit(world, FRAY_EVENT_MISS, source, target);
    event->ability = ability;
    event->value = why;
    event->outcome = outcome;
    if (why != FRAY_MISS_EVADING && !world->entities[target].is_protected) {
        fr_provoke(world, source, target, 0);
    }
}

bool fr_harm_gets_through(fray_world *world, fr_index source, fr_index target, fray_def ability)
{
    if (!fr_is_active(world, target)) {
        return false;
    }
    const fr_entity_info *info = &world->entities[target];
    if (info->is_evading) {
        fr_harm_missed(world, source, target, ability, FRAY_MISS_EVADING);
        return false;
    }
    if (source == target) {
        return true;
    }
    if (source != FR_NOBODY && !fr_may_harm(world, source, target)) {
        return false;
    }
    fr_number_list tags =
        ability ? fr_defs_ability(world->defs, ability)->tags : (fr_number_list){0};
    if (info->is_protected || fr_is_immune_to_tags(world, target, tags)) {
        fr_harm_missed(world, source, target, ability, FRAY_MISS_IMMUNE);
        return false;
    }
    bool needs_answer =
        !info->is_player && !world->settings->safe_spots && fr_is_active(world, source);
    if (needs_answer && !fr_can_reach(world, target, source)) {
        fr_harm_missed(world, source, target, ability, FRAY_MISS_UNREACHABLE);
        return false;
    }
    return true;
}

void fr_note_help(fray_world *world, fr_index source, fr_index target)
{
    if (source != target && fr_is_active(world, source)) {
        fr_fighter_join(world, source, target);
    }
}
