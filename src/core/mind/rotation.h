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
    FR_PURPOSE_HEAL
} fr_purpose;

/*
 * The best for that purpose, whatever its pacing timer says. It thinks again when a cooldown ends.
 * The subject is an enemy or, for healing, an ally.
 */
fr_option fr_rotation_choose(fray_world *world, fr_index npc, fr_index subject, fr_purpose purpose);
/* Whether it has a heal that it could cast now. */
bool fr_rotation_can_heal(fray_world *world, fr_index npc);

/* Casts it and starts the pacing timer. False if it was refused. */
bool fr_rotation_use(fray_world *world, fr_index npc, fr_option option);

#endif
