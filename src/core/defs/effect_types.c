/* Whether an effect harms or helps. Everything that needs to know asks here. */
#include "defs/defs.h"

#define INTENT_CASE(_, type, name, intent, ...) \
    case FRAY_EFFECT_##type:                    \
        return FR_INTENT_##intent;

/* With no `default`, a fray_effect_type that lacks its row does not compile. */
static fr_intent intent_of_type(fray_effect_type type)
{
    switch (type) {
        FR_EFFECTS(INTENT_CASE, _) /* NOLINT(bugprone-branch-clone) */
    }
    return FR_INTENT_NEUTRAL;
}

static fr_intent harmful_if(bool is_harmful)
{
    return is_harmful ? FR_INTENT_HARMFUL : FR_INTENT_HELPFUL;
}

fr_intent fr_effect_intent(const fray_defs *defs, const fr_effect *effect, bool is_on_enemy)
{
    fr_intent intent = intent_of_type(effect->type);
    if (intent != FR_INTENT_VARIES) {
        return intent;
    }
    switch (effect->type) {
    case FRAY_EFFECT_AURA:
        return effect->aura ? harmful_if(fray_defs_is_debuff(defs, effect->aura))
                            : FR_INTENT_NEUTRAL;
    case FRAY_EFFECT_DISPEL:
        return harmful_if(effect->removes == FRAY_AURA_DEFAULT ? is_on_enemy
                                                               : effect->removes == FRAY_AURA_BUFF);
    case FRAY_EFFECT_STAT:
        return harmful_if(effect->add < 0 || effect->percent < 0);
    case FRAY_EFFECT_RESTORE:
        return effect->amount >= 0 ? FR_INTENT_HELPFUL
               : is_on_enemy       ? FR_INTENT_HARMFUL
                                   : FR_INTENT_NEUTRAL;
    case FRAY_EFFECT_THREAT:
        return is_on_enemy && effect->amount > 0 ? FR_INTENT_HARMFUL : FR_INTENT_NEUTRAL;
    case FRAY_EFFECT_REMOVE_AURA:
    case FRAY_EFFECT_PULL:
        return harmful_if(is_on_enemy);
    default:
        return is_on_enemy ? FR_INTENT_HARMFUL : FR_INTENT_NEUTRAL;
    }
}
