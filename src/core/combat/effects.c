/* Takes a list of effects through its victims, in the order in which it is written. */
#include "combat/effects.h"

#include "combat/area.h"
#include "combat/hostility.h"
#include "combat/lasting_area.h"

static bool does_harm(const fray_world *world, const fr_impact *impact, const fr_effect *effect,
                      fr_index target)
{
    return fr_effect_intent(world->defs, effect, fr_is_hostile(world, impact->source, target)) ==
           FR_INTENT_HARMFUL;
}

static bool has_harm(const fray_world *world, const fr_impact *impact, fr_index target)
{
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        if (!fr_effect_goes_to_source(effect) && does_harm(world, impact, effect, target)) {
            return true;
        }
    }
    return false;
}

/* An ability with target = "any" may both harm and help: enemies get the harm, and friends the
 * help. */
static bool takes_sides(const fray_world *world, const fr_impact *impact)
{
    const fr_ability *ability =
        impact->ability ? fr_defs_ability(world->defs, impact->ability) : NULL;
    if (!ability || !ability->harms || !ability->helps) {
        return false;
    }
    return ability->area ? ability->area->affects == FRAY_AFFECTS_ALL
                         : ability->target == FRAY_TARGET_ANY;
}

/* Decides, once for each victim, which of the effects will get to it. */
static void meet(fray_world *world, const fr_impact *impact, fr_victim *victim)
{
    fr_index target = victim->index;
    bool is_split = takes_sides(world, impact);
    bool is_enemy = fr_is_hostile(world, impact->source, target);
    victim->takes_harm = has_harm(world, impact, target) && (is_enemy || !is_split);
    victim->takes_help = !is_enemy || !is_split;
    if (victim->takes_harm &&
        !(fr_harm_gets_through(world, impact->source, target, impact->ability) &&
          fr_attack_roll_for(world, impact, victim))) {
        victim->takes_harm = victim->takes_help = false;
    }
}

static void apply_to_victim(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                            const fr_victim *victim)
{
    fr_index target = victim->index;
    bool harms = does_harm(world, impact, effect, target);
    bool is_damage = effect->type == FRAY_EFFECT_DAMAGE;
    bool is_dead = world->entities[target].life == FR_LIFE_DEAD;
    if (!(harms ? victim->takes_harm : victim->takes_help) ||
        (is_damage && !victim->takes_damage) || (is_dead && effect->type != FRAY_EFFECT_REVIVE)) {
        return;
    }
    if (fr_effect_happens(world, effect, fr_impact_scope(impact, effect, target))) {
        fr_effect_apply(world, impact, effect, target);
        if (!harms && effect->type != FRAY_EFFECT_HEAL &&
            !fr_is_hostile(world, impact->source, target)) {
            fr_note_help(world, impact->source, target);
        }
    } else if (is_damage) {
        fr_provoke(world, impact->source, target, 0);
    }
}

/* The effects from `first` to before `end`, none of which goes to the source. */
static void apply_to_victims(fray_world *world, const fr_impact *impact, size_t first, size_t end,
                             bool is_first_run)
{
    FR_EACH (fr_victim, victim, world->combat->victims) {
        fr_impact own = *impact;
        own.power = fr_scale(impact->power, victim->falloff);
        own.roll = &victim->roll;
        if (is_first_run) {
            meet(world, &own, victim);
        }
        for (size_t i = first; i < end; i++) {
            apply_to_victim(world, &own, &impact->effects[i], victim);
        }
    }
}

/* The dead can still summon, as in a `death` trigger. */
static void apply_to_source(fray_world *world, const fr_impact *impact, const fr_effect *effect)
{
    bool is_able = fr_is_active(world, impact->source) || effect->type == FRAY_EFFECT_SUMMON;
    if (is_able && !impact->is_pulse &&
        fr_effect_happens(world, effect, fr_impact_scope(impact, effect, impact->source))) {
        fr_effect_apply(world, impact, effect, impact->source);
    }
}

static void find_victims(fray_world *world, fr_impact *impact)
{
    const fr_area *area =
        impact->ability ? fr_defs_ability(world->defs, impact->ability)->area : NULL;
    world->combat->victims.count = 0;
    if (area && area->duration > 0 && !impact->is_pulse) {
        fr_lasting_area_start(world, impact, area);
    } else if (area) {
        fr_area_find_victims(world, impact, area);
    } else if (fr_can_be_victim(world, impact, impact->target)) {
        (void)FR_PUSH(&world->store, world->combat->victims,
                      (fr_victim){.index = impact->target, .falloff = FR_ONE});
    }
}

/* Victims are found at the first effect that needs them, so a dash before that moves the area. */
void fr_impact_land(fray_world *world, fr_impact *impact)
{
    bool has_victims = false;
    for (size_t first = 0, end = 0; first < impact->effect_count; first = end) {
        while (end < impact->effect_count && !fr_effect_goes_to_source(&impact->effects[end])) {
            end++;
        }
        if (end == first) {
            apply_to_source(world, impact, &impact->effects[end++]);
            continue;
        }
        if (!has_victims) {
            find_victims(world, impact);
        }
        apply_to_victims(world, impact, first, end, !has_victims);
        has_victims = true;
    }
    if (!has_victims) {
        find_victims(world, impact); /* an area shows even if it does nothing to anyone */
    }
}
