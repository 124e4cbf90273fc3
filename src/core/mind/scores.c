#include "mind/scores.h"

#include "archive/archive.h"
#include "expr/expr.h"
#include "mind/shared.h"

fr_fixed fr_ability_score(fray_world *world, fr_index npc, fray_def ability, fr_index target)
{
    const fr_ability *def = fr_defs_ability(world->defs, ability);
    return fr_has_score(def) ? FR_ROLL(world, def, score, fr_scope_of(npc, target))
                             : FR_DEFAULT_SCORE;
}

fray_option fr_score_out(const fr_score *score)
{
    return (fray_option){
        .target = score->target, .ability = score->ability, .score = fr_fixed_out(score->value)};
}

int32_t fr_ask_host(fray_world *world, fr_pick_callback *callback, fr_index npc,
                    const fr_score_list *options, int32_t chosen)
{
    fr_minds_shared *shared = world->minds_shared;
    if (!callback || options->count == 0 ||
        !FR_RESERVE(&world->store, shared->host_options, options->count)) {
        return chosen;
    }
    for (uint32_t i = 0; i < options->count; i++) {
        shared->host_options.items[i] = fr_score_out(&options->items[i]);
    }
    fray_pick pick = {.npc = fr_entity_at(world, npc),
                      .options = shared->host_options.items,
                      .option_count = options->count,
                      .chosen = chosen};
    callback(world->host.context, world, &pick);
    bool is_valid = pick.chosen >= FRAY_PICK_NONE && pick.chosen < (int64_t)options->count;
    return is_valid ? pick.chosen : chosen;
}

void fr_scores_archive(fr_archive *archive, fr_score_list *scores)
{
    FR_ARCHIVE_LIST(archive, *scores);
    FR_EACH (fr_score, score, *scores) {
        fr_archive_entity(archive, &score->target);
        fr_archive_def(archive, FRAY_KIND_ABILITY, &score->ability);
        fr_archive_fixed(archive, &score->value);
    }
}
