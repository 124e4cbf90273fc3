/* The healer, the defender and the rogue. Each returns true if it has replaced the plan. */
#ifndef FR_MIND_SPECIALTY_H
#define FR_MIND_SPECIALTY_H

#include "mind/fight.h"

/* Healing comes before backing away. */
bool fr_healer_act(const fr_fight *fight);
/* Out of a fight, it heals and revives the allies that its leash lets it walk to. */
bool fr_healer_act_at_peace(fray_world *world, fr_index npc);
bool fr_defender_act(const fr_fight *fight);
bool fr_rogue_act(const fr_fight *fight);

#endif
