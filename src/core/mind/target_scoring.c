#include "mind/target_scoring.h"

#include "combat/fighter.h"
#include "combat/strike_range.h"
#include "mind/extra.h"
#include "mind/senses.h"
#include "mind/spare.h"
#include "movement/movement.h"

typedef struct choice {
    fray_world *world;
    fr_index npc;
    fr_index built_in;
    fr_score_list *scores;
} choice;

bool fr_may_target(const fray_world *world, fr_index npc, fr_index enemy)
{
    const fr_expr *formula = fr_target_score_of(world, npc);
    fr_fixed low = 0;
    fr_fixed high = 0;
    return !formula ||
           (fr_formula_range(world, formula, fr_scope_of(npc, enemy), &low, &high) && high > 0);
}

static void add_option(const choice *pending, fr_index enemy)
{
    fray_world *world = pending->world;
    const fr_expr *formula = fr_target_score_of(world, pending->npc);
    fr_fixed score = formula ? fr_formula_roll(world, formula, fr_scope_of(pending->npc, enemy))
                             : FR_DEFAULT_SCORE;
    (void)FR_PUSH(&world->store, *pending->scores,
                  (fr_score){fr_entity_at(world, enemy), 0, score});
}

static bool add_if_seen(void *context, fr_index other)
{
    const choice *pending = context;
    const fray_world *world = pending->world;
    fr_index npc = pending->npc;
    if (other != pending->built_in && fr_is_enemy(world, npc, other) &&
        !fr_threat_find(world, npc, other) && fr_can_see(world, npc, other) &&
        fr_can_reach(world, npc, other)) {
        add_option(pending, other);
    }
    return true;
}

/* Its threat list first. Only an aggressive NPC turns on bystanders. */
static void list_options(choice *pending)
{
    fray_world *world = pending->world;
    fr_index npc = pending->npc;
    FR_EACH (const fr_threat, threat, world->fighters[npc].threats) {
        fr_index other = fr_index_of(world, threat->entity);
        if (other == pending->built_in || other == fr_target_of(world, npc) ||
            (fr_is_enemy(world, npc, other) && fr_can_reach(world, npc, other))) {
            add_option(pending, other);
        }
    }
    if (pending->built_in != FR_NOBODY && !fr_threat_find(world, npc, pending->built_in)) {
        add_option(pending, pending->built_in);
    }
    if (fr_temper_of(world, npc) == FRAY_TEMPER_AGGRESSIVE) {
        fr_visit_hostiles(world, npc, fr_sight_range(world, npc), add_if_seen, pending);
    }
}

/* A tie goes to its present target, and then to the built-in choice. */
static int64_t priority_of(const choice *pending, const fr_score *option)
{
    const fray_world *world = pending->world;
    fr_index enemy = fr_index_of(world, option->target);
    if (!fr_target_score_of(world, pending->npc)) {
        return enemy == pending->built_in;
    }
    if (option->value == 0) {
        return 0;
    }
    int64_t score = option->value + (fr_is_spared(world, pending->npc, enemy) ? 0 : FR_FIXED_MAX);
    return score * 4 + (enemy == fr_target_of(world, pending->npc) ? 2 : 0) +
           (enemy == pending->built_in);
}

static int32_t highest_priority(const choice *pending)
{
    int32_t best = FRAY_PICK_NONE;
    int64_t best_priority = 0;
    for (uint32_t i = 0; i < pending->scores->count; i++) {
        int64_t priority = priority_of(pending, &pending->scores->items[i]);
        if (priority > best_priority) {
            best = (int32_t)i;
            best_priority = priority;
        }
    }
    return best;
}

fr_index fr_target_by_score(fray_world *world, fr_index npc, fr_index built_in)
{
    fr_mind_extra *extra = fr_extra_edit(world, npc);
    if (!extra) {
        return built_in;
    }
    choice pending = {world, npc, built_in, &extra->target_scores};
    pending.scores->count = 0;
    list_options(&pending);
    int32_t chosen = fr_ask_host(world, world->host.pick_target, npc, pending.scores,
                                 highest_priority(&pending));
    return chosen == FRAY_PICK_NONE ? FR_NOBODY
                                    : fr_index_of(world, pending.scores->items[chosen].target);
}
