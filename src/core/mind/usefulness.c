#include "mind/usefulness.h"

#include "combat/area.h"
#include "combat/aura.h"
#include "combat/fighter.h"
#include "combat/lasting_area.h"
#include "combat/protection.h"
#include "combat/strike_range.h"
#include "mind/senses.h"
#include "mind/spare.h"
#include "movement/movement.h"
#include "pools/pools.h"

#define BIT(type) FR_EFFECT_BIT(FRAY_EFFECT_##type)

/* Applying one of these a second time adds nothing. */
#define SWITCH_EFFECTS (BIT(FLEE) | BIT(BLOCK) | BIT(IMMUNE) | BIT(HIDDEN))
/* How many hops of a chain are allowed for. */
#define MAX_HOPS 4

typedef struct use {
    const fray_world *world;
    fr_index npc;
    fray_def def;
    const fr_ability *ability;
    fr_index subject;
    fr_index recipient; /* of the effects that do not go to the caster */
    fr_area_place place;
    bool is_found; /* the result of a search of its area */
} use;

static use use_of(const fray_world *world, fr_index npc, fray_def def, fr_index subject)
{
    const fr_ability *ability = fr_defs_ability(world->defs, def);
    bool is_for_enemy = fr_is_hostile(world, npc, subject);
    bool is_on_caster =
        ability->target == FRAY_TARGET_SELF || (is_for_enemy && fr_is_self_cast(ability));
    bool spreads_to_enemy = ability->area && ability->harms;
    use result = {.world = world,
                  .npc = npc,
                  .def = def,
                  .ability = ability,
                  .subject = subject,
                  .recipient = is_on_caster && !spreads_to_enemy ? npc : subject};
    if (ability->area) {
        bool is_on_subject = !is_on_caster && !ability->area->follows;
        bool is_directed = fr_area_is_directed(ability->area);
        fr_impact aim = {.source = npc,
                         .point =
                             fr_position_of(world, is_on_subject || is_directed ? subject : npc)};
        result.place = fr_area_place_of(world, &aim, ability->area);
    }
    return result;
}

static bool is_switch(const fr_aura *aura)
{
    return aura->max_stacks == 1 &&
           ((aura->effect_types & SWITCH_EFFECTS) || fr_aura_can_spare(aura));
}

bool fr_is_situational(const fray_defs *defs, const fr_ability *ability)
{
    for (size_t i = 0; i < ability->effect_count; i++) {
        const fr_effect *effect = &ability->effects[i];
        if (effect->type == FRAY_EFFECT_AURA && is_switch(fr_defs_aura(defs, effect->aura))) {
            return true;
        }
    }
    return (ability->effect_types & (BIT(RESTORE) | BIT(REVIVE) | BIT(THREAT) | BIT(PULL))) ||
           (ability->area && ability->area->duration > 0);
}

static bool is_area_in_place(const use *intended)
{
    const fray_world *world = intended->world;
    const fr_area *def = intended->ability->area;
    FR_EACH (const fr_lasting_area, area, world->combat->areas) {
        if (area->ability == intended->def && fr_index_of(world, area->source) == intended->npc &&
            (def->follows ||
             fr_area_covers(world, def, area->place, fr_position_of(world, intended->recipient)))) {
            return true;
        }
    }
    return false;
}

static bool find_fallen_ally(void *context, fr_index other)
{
    use *intended = context;
    intended->is_found = fr_is_fallen_ally(intended->world, intended->npc, other) &&
                         fr_area_covers(intended->world, intended->ability->area, intended->place,
                                        fr_position_of(intended->world, other));
    return !intended->is_found;
}

static bool has_someone_to_revive(use intended)
{
    if (!intended.ability->area) {
        return !fr_is_active(intended.world, intended.recipient);
    }
    fr_visit_near(intended.world, intended.place.origin, fr_area_extent(intended.ability->area),
                  find_fallen_ally, &intended);
    return intended.is_found;
}

static bool changes_pool(const fray_world *world, const fr_effect *restore, fr_index recipient)
{
    fr_pool_units units = fr_pool_units_of(world, recipient, restore->pool);
    return restore->amount < 0 ? units > 0
                               : units < fr_pool_of(world, recipient, restore->pool)->max;
}

static bool adds_aura(const fray_world *world, fray_def def, fr_index recipient)
{
    const fr_aura *aura = fr_defs_aura(world->defs, def);
    return !(aura->kind == FRAY_AURA_DEBUFF &&
             fr_is_immune_to_tags(world, recipient, aura->tags)) &&
           !(is_switch(aura) && fr_aura_stacks(world, recipient, def) > 0);
}

static bool has_effect(const use *intended, const fr_effect *effect)
{
    const fray_world *world = intended->world;
    bool is_on_caster = fr_effect_goes_to_source(effect);
    fr_index recipient = is_on_caster ? intended->npc : intended->recipient;
    bool is_on_enemy = fr_is_hostile(world, intended->npc, recipient);
    if (effect->type == FRAY_EFFECT_REVIVE) {
        return has_someone_to_revive(*intended);
    }
    if (intended->ability->area && !is_on_caster) {
        return true; /* it may do something to the others there */
    }
    switch (effect->type) {
    case FRAY_EFFECT_DAMAGE:
        return !fr_is_immune_to_school(world, recipient, effect->resistance);
    case FRAY_EFFECT_RESTORE:
        return changes_pool(world, effect, recipient);
    case FRAY_EFFECT_AURA:
        return adds_aura(world, effect->aura, recipient);
    case FRAY_EFFECT_THREAT:
        return is_on_enemy ? !world->entities[recipient].is_player
                           : world->fighters[recipient].engaged_npcs.count > 0;
    case FRAY_EFFECT_PULL:
        return fr_reach(world, intended->npc, recipient, 0) != FRAY_REFUSAL_NONE;
    default:
        return true;
    }
}

bool fr_is_wasted(const fray_world *world, fr_index npc, fray_def ability, fr_index subject)
{
    use intended = use_of(world, npc, ability, subject);
    const fr_ability *def = intended.ability;
    if (def->area ? def->area->duration > 0 && is_area_in_place(&intended)
                  : def->harms && intended.recipient != npc &&
                        fr_is_immune_to_tags(world, intended.recipient, def->tags)) {
        return true;
    }
    for (size_t i = 0; i < def->effect_count; i++) {
        if (has_effect(&intended, &def->effects[i])) {
            return false;
        }
    }
    return def->effect_count > 0;
}

static bool find_controlled_enemy(void *context, fr_index other)
{
    use *intended = context;
    const fray_world *world = intended->world;
    const fr_area *area = intended->ability->area;
    intended->is_found =
        other != intended->subject && fr_is_hostile(world, intended->npc, other) &&
        fr_has_breakable_control(world, intended->npc, other) &&
        (area->shape == FRAY_SHAPE_CHAIN ||
         fr_area_covers(world, area, intended->place, fr_position_of(world, other)));
    return !intended->is_found;
}

bool fr_would_break_control(const fray_world *world, fr_index npc, fray_def ability,
                            fr_index subject)
{
    use intended = use_of(world, npc, ability, subject);
    const fr_area *area = intended.ability->area;
    if (!area || !(intended.ability->effect_types & (BIT(DAMAGE) | BIT(PERIODIC_DAMAGE))) ||
        fr_has_breakable_control(world, npc, subject)) {
        return false; /* if its own target is controlled, it has found no other */
    }
    int64_t reach = fr_area_extent(area) + area->width;
    if (area->shape == FRAY_SHAPE_CHAIN) {
        reach *= area->max_targets > 0 ? fr_min(area->max_targets - 1, MAX_HOPS) : MAX_HOPS;
    }
    fr_visit_near(world, intended.place.origin,
                  (fr_length)fr_min(reach, (int64_t)FRAY_MAX_ZONE_SIDE * FR_TILE),
                  find_controlled_enemy, &intended);
    return intended.is_found;
}
