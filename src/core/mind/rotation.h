/* Which ability an NPC uses next. Abilities are classified by their effects. */
#ifndef FR_MIND_ROTATION_H
#define FR_MIND_ROTATION_H

#include "combat/strike_range.h"
#include "mind/state.h"

/* An ability that is usable now. */
typedef struct fr_option {
    fray_def ability; /* 0 is none */
    fr_index aim;     /* whom it is cast on */
    fr_length range;  /* as fr_reach takes it; negative if any distance will do */
    bool is_in_reach;
} fr_option;

typedef enum fr_purpose {
    FR_PURPOSE_FIGHT,
    FR_PURPOSE_FIGHT_MOVING, /* only what it can use without standing still */
    FR_PURPOSE_TAUNT,
    FR_PURPOSE_HEAL,
    FR_PURPOSE_REVIVE
} fr_purpose;

static inline bool fr_is_fight_purpose(fr_purpose purpose)
{
    return purpose == FR_PURPOSE_FIGHT || purpose == FR_PURPOSE_FIGHT_MOVING;
}

/*
 * The best usable ability for that purpose, ignoring the pacing timer. The subject is an enemy or,
 * for healing and reviving, an ally. The NPC thinks again when a cooldown ends.
 */
fr_option fr_rotation_choose(fray_world *world, fr_index npc, fr_index subject, fr_purpose purpose);
/* Whether it has an ability for that purpose that it could cast now. */
bool fr_rotation_has_ready(fray_world *world, fr_index npc, fr_purpose purpose);

/* Casts it and starts the pacing timer. False if it was refused. */
bool fr_rotation_use(fray_world *world, fr_index npc, fr_option option);

/* The parts of the built-in choice, for mind/ability_scoring.c. */

fr_option fr_rotation_built_in(fray_world *world, fr_index npc, fr_index subject,
                               fr_purpose purpose);
/* No option if it is not usable for that purpose. */
fr_option fr_rotation_consider(fray_world *world, fr_index npc, fray_def def, fr_index subject,
                               fr_purpose purpose);
/* Whether its cooldown, costs and blocks allow it. The NPC thinks again when the cooldown ends. */
bool fr_rotation_is_ready(fray_world *world, fr_index npc, fray_def def);
bool fr_allows_moving(const fr_ability *ability);
/* The higher is the better. */
int64_t fr_rotation_rank(const fray_world *world, fr_index npc, fr_option option);

#endif
