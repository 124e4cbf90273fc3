/* Saving and loading minds. */
#include "mind/mind.h"

#include "archive/archive.h"
#include "mind/extra.h"
#include "mind/group.h"
#include "mind/reason.h"
#include "mind/sleep.h"
#include "mind/ward.h"

static void archive_decision(fr_archive *archive, fr_decision *decision)
{
    fr_archive_u32(archive, &decision->tick);
    fr_archive_u8(archive, &decision->reason, FR_REASON_COUNT - 1);
    fr_archive_def(archive, FRAY_KIND_ABILITY, &decision->ability);
    fr_archive_i32(archive, &decision->distance);
    fr_archive_i32(archive, &decision->ability_range);
    fr_archive_i32(archive, &decision->preferred_distance);
    fr_archive_bool(archive, &decision->should_flee);
    fr_archive_bool(archive, &decision->is_casting);
    fr_archive_bool(archive, &decision->may_retreat);
}

static void archive_fighting(fr_archive *archive, fr_mind *mind)
{
    fr_archive_time(archive, &mind->next_action_at);
    fr_archive_time(archive, &mind->retarget_at);
    fr_archive_time(archive, &mind->unreachable_since);
    fr_archive_time(archive, &mind->next_heal_scan);
    fr_archive_i32(archive, &mind->retreat_used);
    fr_archive_time(archive, &mind->retreat_changed);
    fr_archive_entity(archive, &mind->focus);
    fr_archive_entity(archive, &mind->noticed);
    fr_archive_name(archive, &mind->group);
    fr_archive_u8(archive, &mind->role, FRAY_ROLE_SUPPORT);
    fr_archive_u8(archive, &mind->stance, FRAY_STANCE_AGGRESSIVE);
    fr_archive_u8(archive, &mind->maneuver, FRAY_MANEUVER_FLEE);
}

static void archive_places(fr_archive *archive, fray_world *world, fr_index npc)
{
    fr_box home = fr_home_of(world, npc);
    fr_position post = fr_post_of(world, npc);
    fr_position spot = fr_spot_of(world, npc);
    fr_archive_box(archive, &home);
    fr_archive_position(archive, &post);
    fr_archive_position(archive, &spot);
    if (fr_archive_is_loading(archive)) {
        fr_store_home(world, npc, home);
        fr_set_post(world, npc, post);
        fr_set_spot(world, npc, spot);
    }
}

static void archive_life(fr_archive *archive, fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_archive_u32(archive, &mind->flags);
    fr_archive_u8(archive, &mind->activity, FR_ACTIVITY_COUNT - 1);
    fr_archive_u8(archive, &mind->behavior, FR_BEHAVIOR_COUNT - 1);
    fr_archive_u8(archive, &mind->previous_behavior, FR_BEHAVIOR_COUNT - 1);
    fr_archive_moment(archive, &mind->behavior_since);
    fr_archive_time(archive, &mind->react_at);
    fr_archive_time(archive, &mind->activity_ends);
    archive_places(archive, world, npc);
    fr_archive_i32(archive, &mind->entry_hour);
    fr_archive_u32(archive, &mind->waypoint);
}

void fr_mind_archive_creature(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_mind *mind = &world->minds[index];

    fr_archive_time(archive, &world->mind_due[index]);
    fr_archive_u8(archive, &mind->mood, FR_EMOTION_COUNT - 1);
    fr_archive_time(archive, &mind->emotion_ends);
    if (!world->entities[index].is_player) {
        archive_life(archive, world, index);
        archive_fighting(archive, mind);
        archive_decision(archive, &mind->decision);
        fr_archive_check(archive, mind->retreat_changed <= world->now);
    }
    if (world->entities[index].is_player && fr_archive_has_version(archive, 2)) {
        fr_archive_u32(archive, &mind->flags);
        fr_archive_check(archive, (mind->flags & ~(uint32_t)FR_MIND_WAITING) == 0);
    }
    if (!world->entities[index].is_player || fr_archive_has_version(archive, 2)) {
        fr_extra_archive(archive, world, index);
    }
}

void fr_mind_loaded(fray_world *world)
{
    FR_EACH_BIT (index, world->present, world->index_limit) {
        fr_group_join(world, index);
        fr_sleep_restore(world, index);
        fr_ward_start(world, index);
    }
}
