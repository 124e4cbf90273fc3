/* State that few minds need. It is allocated on first use, so the others pay nothing for it. */
#ifndef FR_MIND_EXTRA_H
#define FR_MIND_EXTRA_H

#include "mind/boss.h"
#include "mind/scores.h"

/* The defence that an NPC has chosen against a telegraphed attack. */
typedef struct fr_planned_defence {
    fr_time impact;
    fr_time raise_at;
    fr_time may_act_at; /* after the last defence that it raised */
    fray_def defence;   /* 0 once it is raised */
} fr_planned_defence;

typedef struct fr_fear_state {
    fr_position destination;
    fr_time replan_at;
    bool is_cornered;
    bool was_chasing; /* a player's attack order, which resumes when the fear ends */
} fr_fear_state;

/* The allowances of an NPC that was knocked back, pulled or feared. */
typedef struct fr_displacement {
    fr_length leash; /* replaces a shorter leash until it is back at its post; or 0 */
    fr_time back_at; /* when it could have walked back to its enemy; 0 if it was not displaced */
} fr_displacement;

struct fr_mind_extra {
    fr_planned_defence planned_defence;
    fr_fear_state fear;
    fr_displacement displacement;
    fr_boss_snapshot boss;
    /* What its latest choices were made from, if formulas or the host made them. */
    fr_score_list target_scores;
    fr_score_list ability_scores;
    fray_entity ward;       /* whom it intercepts attacks for */
    fr_time avoids_until;   /* when the last harmful area that it stepped round ends */
    fr_time held_off_since; /* when an area began to keep it from its target; or 0 */
};

/* Null without memory. */
fr_mind_extra *fr_extra_edit(fray_world *world, fr_index index);
void fr_extra_free(fray_world *world, fr_index index);
void fr_extra_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
