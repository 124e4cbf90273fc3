/* The fighting activity: it gathers the planner's context, and carries out its plan. */
#ifndef FR_MIND_FIGHT_H
#define FR_MIND_FIGHT_H

#include "mind/planner.h"
#include "mind/reason.h"
#include "mind/rotation.h"

/* An NPC that fights from this near follows its target closely, and takes a slot in a ring. */
#define FR_CLOSE_QUARTERS (3 * FR_TILE)

/* The context of one decision in a fight. */
typedef struct fr_fight {
    fray_world *world;
    fr_index npc;
    fr_index target;
    fr_length stand_range; /* where it likes to stand, as fr_reach takes a range */
    bool may_act;          /* its pacing timer has run out, and it is not casting */
    fr_option option;
    fr_plan_context context;
} fr_fight;

void fr_fight_think(fray_world *world, fr_index npc);

/* Stands still or, in melee, stays within reach. */
void fr_fight_hold_range(const fr_fight *fight);
/* Goes round to that side of its target, as fr_move_circle_to does. */
void fr_fight_circle_to(const fr_fight *fight, fr_point side);
/* Uses the ability without leaving its position. */
void fr_fight_strike(const fr_fight *fight, fr_option option);

#endif
