/* Saving, loading and hashing what a creature has only in a host zone. */
#include "archive/archive.h"
#include "movement/host_zone.h"

static void archive_wish(fr_archive *archive, fr_wish *wish)
{
    fr_archive_u8(archive, &wish->type, FRAY_WISH_TELEPORT);
    if (wish->type == FRAY_WISH_NONE) {
        return;
    }
    fr_archive_entity(archive, &wish->target);
    fr_archive_position(archive, &wish->to);
    fr_archive_i32(archive, &wish->stop_distance);
    fr_archive_i32(archive, &wish->pace);
    fr_archive_bool(archive, &wish->is_sprint);
}

static void archive_hosted(fr_archive *archive, fr_hosted *hosted)
{
    archive_wish(archive, &hosted->wish);
    fr_archive_position(archive, &hosted->travel);
    fr_archive_bool(archive, &hosted->is_sprint);
    fr_archive_bool(archive, &hosted->has_facing);
    fr_archive_bool(archive, &hosted->breaks_cast);
    fr_archive_u8(archive, &hosted->stall_timer, UINT8_MAX);
    fr_archive_u32(archive, &hosted->revision);
    fr_archive_point(archive, &hosted->velocity);
    fr_archive_i32(archive, &hosted->aim_height);
    fr_archive_position(archive, &hosted->checkpoint);
    fr_archive_u32(archive, &hosted->jump_tick);
}

static void archive_answers(fr_archive *archive, fr_cached_answer *answers)
{
    for (fr_cached_answer *answer = answers; answer < answers + FR_CACHED_ANSWERS; answer++) {
        fr_archive_entity(archive, &answer->other);
        if (answer->other.id) {
            fr_archive_u32(archive, &answer->tick);
            fr_archive_u32(archive, &answer->key);
            fr_archive_bool(archive, &answer->is_yes);
        }
    }
}

void fr_host_archive_creature(fr_archive *archive, fray_world *world, fr_index index)
{
    bool is_kept = fr_is_host_zone(world);
    fr_length height = is_kept ? world->heights[index] : 0;
    fr_hosted hosted = is_kept ? world->hosted[index] : (fr_hosted){0};
    fr_answer_cache cache = is_kept ? world->answer_caches[index] : (fr_answer_cache){0};
    fr_archive_i32(archive, &height);
    archive_hosted(archive, &hosted);
    archive_answers(archive, cache.sight);
    archive_answers(archive, cache.reach);
    if (is_kept && fr_archive_is_loading(archive)) {
        hosted.aim_height = fr_clamp_coordinate(hosted.aim_height);
        world->heights[index] = fr_clamp_coordinate(height);
        world->hosted[index] = hosted;
        world->answer_caches[index] = cache;
    }
}
