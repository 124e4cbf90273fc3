/* The one attacking state: it gathers the planner's context, and carries out its plan. */
#ifndef FR_MIND_FIGHT_H
#define FR_MIND_FIGHT_H

#include "mind/planner.h"
#include "mind/reason.h"
#include "mind/rotation.h"

/* An NPC that fights from this near follows its target closely, and takes a slot in a ring. */
#define FR_CLOSE_QUARTERS (3 * FR_TILE)

/* One moment of a fight, as an NPC sees it. */
typedef struct fr_fight {
    fray_world *world;
    fr_index npc;
    fr_index target;
    fr_length stand_range; /* where it likes to stand, as fr_reach takes a range */
    bool may_act;          /* its pacing timer has run out, and it is not casting */
    fr_option option;
    fr_plan_context context;
} fr_fight;

/* Whether it has abilities, and is not a passive pet. */
bool fr_will_fight(const fray_world *world, fr_index npc);

/* Of its own will. `enemy`, which may be FR_NOBODY, joins the threat list that it picks from. */
void fr_fight_begin(fray_world *world, fr_index npc, fr_index enemy);
/* On an order, against that very target. */
void fr_fight_begin_against(fray_world *world, fr_index npc, fr_index target);
/* Leaves the attacking state, if it is in it: drops the target and cancels any cast. */
void fr_fight_break_off(fray_world *world, fr_index npc);
/* The same, and it leaves combat at once and goes back to its routine. */
void fr_fight_abandon(fray_world *world, fr_index npc);

void fr_fight_think(fray_world *world, fr_index npc);

/* Stays where it stands or, in melee, within reach. */
void fr_fight_hold_range(const fr_fight *fight);
/* Goes round to that side of its target, as fr_move_circle_to does. */
void fr_fight_circle_to(const fr_fight *fight, fr_point side);
/* Uses the ability from there. */
void fr_fight_strike(const fr_fight *fight, fr_option option);

#endif
