#include "mind/spare.h"

#include "combat/aura.h"
#include "combat/protection.h"

static bool is_breakable_control(const fr_aura *aura)
{
    return (aura->ends_on >> FRAY_ENDS_ON_DAMAGED & 1) &&
           (aura->effect_types & FR_EFFECTS_WITH(FR_CONTROL));
}

bool fr_aura_can_spare(const fr_aura *aura)
{
    return is_breakable_control(aura) || (aura->effect_types & FR_EFFECT_BIT(FRAY_EFFECT_IMMUNE));
}

bool fr_has_breakable_control(const fray_world *world, fr_index npc, fr_index enemy)
{
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[enemy].auras) {
        fr_index source = fr_index_of(world, instance->source);
        if (instance->control_ends != 0 &&
            is_breakable_control(fr_defs_aura(world->defs, instance->aura)) &&
            (source == FR_NOBODY || !fr_is_hostile(world, npc, source))) {
            return true;
        }
    }
    return false;
}

bool fr_has_reason_to_spare(const fray_world *world, fr_index npc, fr_index enemy)
{
    return fr_has_breakable_control(world, npc, enemy) ||
           fr_is_immune_to_tags(world, enemy, (fr_number_list){0});
}
