#include "combat/effects.h"

#include "combat/hostility.h"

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

/* An ability for anyone that both harms and helps gives enemies the one and friends the other. */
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

static void apply_rest(fray_world *world, const fr_impact *impact, fr_index target, bool with_harm,
                       bool with_help)
{
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        bool harms = does_harm(world, impact, effect, target);
        if (fr_effect_goes_to_source(effect) || effect->type == FRAY_EFFECT_DAMAGE ||
            !(harms ? with_harm : with_help)) {
            continue;
        }
        fr_effect_apply(world, impact, effect, target);
        if (!harms && effect->type != FRAY_EFFECT_HEAL) {
            fr_note_help(world, impact->source, target);
        }
    }
}

void fr_impact_hit(fray_world *world, const fr_impact *impact, fr_index target)
{
    if (target == FR_NOBODY || world->entities[target].life == FR_LIFE_DEAD) {
        return;
    }
    bool is_split = takes_sides(world, impact);
    bool is_enemy = fr_is_hostile(world, impact->source, target);
    bool with_harm = has_harm(world, impact, target) && (is_enemy || !is_split);
    uint32_t queued = world->combat->operations.count;
    if (with_harm && (!fr_harm_gets_through(world, impact->source, target, impact->ability) ||
                      !fr_impact_deal_damage(world, impact, target))) {
        return;
    }
    /* Damage provokes when it is summed, so that an emotion it stirs cannot change that sum. */
    if (with_harm && world->combat->operations.count == queued) {
        fr_provoke(world, impact->source, target, 0);
    }
    apply_rest(world, impact, target, with_harm, !is_enemy || !is_split);
}

void fr_impact_hit_source(fray_world *world, const fr_impact *impact)
{
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        bool is_able = fr_is_active(world, impact->source) || effect->type == FRAY_EFFECT_SUMMON;
        if (fr_effect_goes_to_source(effect) && is_able) {
            fr_effect_apply(world, impact, effect, impact->source);
        }
    }
}
