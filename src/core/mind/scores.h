/* The scored options of one choice, as the host's callbacks and fray_mind_scores show them. */
#ifndef FR_MIND_SCORES_H
#define FR_MIND_SCORES_H

#include "fray/mind.h"
#include "state/world.h"

/* Of an option that has no formula. */
#define FR_DEFAULT_SCORE FR_ONE

typedef struct fr_score {
    fray_entity target;
    fray_def ability; /* 0 in a choice of target */
    fr_fixed value;
} fr_score;

typedef FR_LIST(fr_score) fr_score_list;

/* Whether it has a `score`, as a number or as a formula. */
static inline bool fr_has_score(const fr_ability *ability)
{
    return ability->score >= 0;
}

fr_fixed fr_ability_score(fray_world *world, fr_index npc, fray_def ability, fr_index target);

fray_option fr_score_out(const fr_score *score);

/*
 * Lets a host's callback, which may be null, replace the engine's choice. A choice is a position in
 * the list, or FRAY_PICK_NONE.
 */
typedef void fr_pick_callback(void *context, fray_world *world, fray_pick *pick);
int32_t fr_ask_host(fray_world *world, fr_pick_callback *callback, fr_index npc,
                    const fr_score_list *options, int32_t chosen);

void fr_scores_archive(fr_archive *archive, fr_score_list *scores);

#endif
