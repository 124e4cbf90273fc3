#include "mind/extra.h"

#include "archive/archive.h"

fr_mind_extra *fr_extra_edit(fray_world *world, fr_index index)
{
    fr_mind *mind = &world->minds[index];
    if (!mind->extra) {
        mind->extra = fr_store_allocate(&world->store, 1, sizeof *mind->extra);
    }
    return mind->extra;
}

void fr_extra_free(fray_world *world, fr_index index)
{
    fr_mind *mind = &world->minds[index];
    if (!mind->extra) {
        return;
    }
    fr_boss_end_attempt(world, index);
    FR_FREE(&world->store, mind->extra->target_scores);
    FR_FREE(&world->store, mind->extra->ability_scores);
    fr_store_free(&world->store, mind->extra, 1, sizeof *mind->extra);
    mind->extra = NULL;
}

static void archive_planned_defence(fr_archive *archive, fr_planned_defence *plan)
{
    fr_archive_time(archive, &plan->impact);
    fr_archive_time(archive, &plan->raise_at);
    fr_archive_time(archive, &plan->may_act_at);
    fr_archive_def(archive, FRAY_KIND_ABILITY, &plan->defence);
}

static void archive_fear(fr_archive *archive, fr_fear_state *fear)
{
    fr_archive_position(archive, &fear->destination);
    fr_archive_time(archive, &fear->replan_at);
    fr_archive_bool(archive, &fear->is_cornered);
    fr_archive_bool(archive, &fear->was_chasing);
}

void fr_extra_archive(fr_archive *archive, fray_world *world, fr_index index)
{
    bool has_extra = world->minds[index].extra != NULL;
    fr_archive_bool(archive, &has_extra);
    if (!has_extra) {
        return;
    }
    fr_mind_extra *extra = fr_extra_edit(world, index);
    if (!extra) {
        fr_archive_out_of_memory(archive);
        return;
    }
    archive_planned_defence(archive, &extra->planned_defence);
    if (fr_archive_has_version(archive, 2)) {
        archive_fear(archive, &extra->fear);
        fr_archive_i32(archive, &extra->displacement.leash);
        fr_archive_time(archive, &extra->displacement.back_at);
        fr_boss_snapshot_archive(archive, &extra->boss);
        fr_scores_archive(archive, &extra->target_scores);
        fr_scores_archive(archive, &extra->ability_scores);
        fr_archive_entity(archive, &extra->ward);
        fr_archive_time(archive, &extra->avoids_until);
        fr_archive_moment(archive, &extra->held_off_since);
    }
}
