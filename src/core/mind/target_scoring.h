/* Choosing a target by an archetype's `target_score`, and by the host's pick_target. */
#ifndef FR_MIND_TARGET_SCORING_H
#define FR_MIND_TARGET_SCORING_H

#include "mind/state.h"

static inline const fr_expr *fr_target_score_of(const fray_world *world, fr_index npc)
{
    return fr_def_of(world, npc)->tactics->target_score;
}

/* Whether a formula or the host has the last word on its target. */
static inline bool fr_scores_targets(const fray_world *world, fr_index npc)
{
    return fr_target_score_of(world, npc) || world->host.pick_target;
}

/* False if its `target_score` is sure to give that enemy 0. */
bool fr_may_target(const fray_world *world, fr_index npc, fr_index enemy);

/*
 * The target that the formula and the host choose, or FR_NOBODY. `built_in`, which may be
 * FR_NOBODY, is one of the options, and is the engine's choice if there is no formula.
 */
fr_index fr_target_by_score(fray_world *world, fr_index npc, fr_index built_in);

#endif
