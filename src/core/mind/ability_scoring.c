#include "mind/ability_scoring.h"

#include "combat/cast.h"
#include "mind/behavior.h"
#include "mind/extra.h"
#include "mind/senses.h"
#include "mind/shared.h"
#include "movement/movement.h"

/* One choice. Its options are in the shared scratch list, and their scores in the same order. */
typedef struct choice {
    fray_world *world;
    fr_index npc;
    fr_index subject;
    fr_purpose purpose;
    fr_option_list *options;
    fr_score_list *scores;
    fray_def ability; /* the one whose possible recipients are being listed */
} choice;

static bool knows_scored_ability(const fray_world *world, fr_index npc)
{
    uint32_t cursor = 0;
    for (fray_def def; (def = fr_next_ability(world, npc, &cursor)) != 0;) {
        if (fr_has_score(fr_defs_ability(world->defs, def))) {
            return true;
        }
    }
    return false;
}

static void add_option(const choice *pending, fr_option option, fr_index target, fr_fixed score)
{
    fray_world *world = pending->world;
    uint32_t count = pending->options->count;
    if (FR_PUSH(&world->store, *pending->options, option)) {
        pending->scores->count = count;
        pending->options->count -=
            !FR_PUSH(&world->store, *pending->scores,
                     (fr_score){fr_entity_at(world, target), option.ability, score});
    }
}

static bool add_for_ally(void *context, fr_index ally)
{
    const choice *pending = context;
    fray_world *world = pending->world;
    fr_index npc = pending->npc;
    fray_def def = pending->ability;
    const fr_ability *ability = fr_defs_ability(world->defs, def);
    bool revives = ability->target == FRAY_TARGET_DEAD_ALLY;
    if (!(revives ? fr_is_fallen_ally(world, npc, ally) : fr_is_ally(world, npc, ally)) ||
        fr_cast_check_target(world, npc, def, ally) != FRAY_REFUSAL_NONE ||
        (ally != npc &&
         fr_reach(world, npc, ally, fr_cast_range(world, npc, def)) != FRAY_REFUSAL_NONE)) {
        return true;
    }
    /* What the built-in choice would never use is listed only for a host to pick. */
    bool is_wanted = fr_has_score(ability) || revives;
    add_option(pending, (fr_option){def, ally, FR_ANY_RANGE, true}, ally,
               is_wanted ? fr_ability_score(world, npc, def, ally) : 0);
    return true;
}

static bool is_for_allies(const fr_ability *ability)
{
    return ability->helps && !ability->harms && ability->target != FRAY_TARGET_SELF;
}

/* In a fight, an ability that helps another is an option for each ally in its range. */
static void list_for_allies(choice *pending, fray_def def)
{
    fray_world *world = pending->world;
    const fr_ability *ability = fr_defs_ability(world->defs, def);
    bool is_listed = fr_has_score(ability) || ability->target == FRAY_TARGET_DEAD_ALLY ||
                     world->host.pick_ability;
    if (is_listed && (pending->purpose == FR_PURPOSE_FIGHT || fr_allows_moving(ability)) &&
        fr_rotation_is_ready(world, pending->npc, def)) {
        fr_length range = fr_reach_distance(world, pending->npc, pending->npc,
                                            fr_cast_range(world, pending->npc, def));
        pending->ability = def;
        fr_visit_near(world, fr_position_of(world, pending->npc), range, add_for_ally, pending);
    }
}

static void list_options(choice *pending)
{
    fray_world *world = pending->world;
    uint32_t cursor = 0;
    for (fray_def def; (def = fr_next_ability(world, pending->npc, &cursor)) != 0;) {
        if (fr_is_fight_purpose(pending->purpose) &&
            is_for_allies(fr_defs_ability(world->defs, def))) {
            list_for_allies(pending, def);
            continue;
        }
        fr_option option =
            fr_rotation_consider(world, pending->npc, def, pending->subject, pending->purpose);
        if (option.ability) {
            add_option(pending, option, pending->subject,
                       fr_ability_score(world, pending->npc, def, pending->subject));
        }
    }
}

/* Whether it is in range, or can walk into range. One that is neither loses to any that is. */
static bool is_attainable(const choice *pending, fr_option option)
{
    return option.is_in_reach ||
           (pending->purpose != FR_PURPOSE_FIGHT_MOVING &&
            fr_can_move(pending->world, pending->npc) &&
            fr_can_get_in_range(pending->world, pending->npc, pending->subject, option.range));
}

/* The built-in rank breaks ties. */
static int32_t highest_scoring(const choice *pending)
{
    int32_t best = FRAY_PICK_NONE;
    int64_t best_score = 0;
    int64_t best_rank = 0;
    for (uint32_t i = 0; i < pending->options->count; i++) {
        fr_option option = pending->options->items[i];
        int64_t score = pending->scores->items[i].value;
        if (score == 0) {
            continue;
        }
        score += is_attainable(pending, option) ? FR_FIXED_MAX : 0;
        int64_t rank = fr_rotation_rank(pending->world, pending->npc, option);
        if (score > best_score || (score == best_score && rank > best_rank)) {
            best = (int32_t)i;
            best_score = score;
            best_rank = rank;
        }
    }
    return best;
}

static int32_t built_in_choice(const choice *pending)
{
    fr_option chosen =
        fr_rotation_built_in(pending->world, pending->npc, pending->subject, pending->purpose);
    for (uint32_t i = 0; i < pending->options->count; i++) {
        fr_option option = pending->options->items[i];
        if (option.ability == chosen.ability && option.aim == chosen.aim) {
            return (int32_t)i;
        }
    }
    return FRAY_PICK_NONE;
}

fr_option fr_choose_by_score(fray_world *world, fr_index npc, fr_index subject, fr_purpose purpose)
{
    bool has_scores = knows_scored_ability(world, npc);
    fr_mind_extra *extra =
        has_scores || world->host.pick_ability ? fr_extra_edit(world, npc) : NULL;
    if (!extra) {
        return fr_rotation_built_in(world, npc, subject, purpose);
    }
    choice pending = {
        world, npc, subject, purpose, &world->minds_shared->options, &extra->ability_scores, 0};
    pending.options->count = 0;
    list_options(&pending);
    if (pending.options->count == 0) {
        return (fr_option){0}; /* and the scores of its last real choice stay on show */
    }
    int32_t chosen = has_scores ? highest_scoring(&pending) : built_in_choice(&pending);
    chosen = fr_ask_host(world, world->host.pick_ability, npc, pending.scores, chosen);
    return chosen == FRAY_PICK_NONE ? (fr_option){0} : pending.options->items[chosen];
}
