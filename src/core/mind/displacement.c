#include "mind/displacement.h"

#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/extra.h"
#include "mind/home.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "state/sheet.h"

/* Room to fight in, beyond the place where it landed. */
#define LEASH_MARGIN (5 * FR_TILE)

/* At its plain chase speed. A slow keeps the fight going by itself for as long as it lasts. */
static fr_time time_to_walk(const fray_world *world, fr_index npc, fr_length distance)
{
    fr_length speed = fr_scale_length(fr_length_from_fixed(fr_stat_of(world, npc, FR_STAT_SPEED)),
                                      world->settings->behavior_speed[FRAY_BEHAVIOR_CHASE]);
    return speed > 0 ? distance * FR_SECOND / speed : 0;
}

static void allow_for(fray_world *world, fr_index npc, fr_length leash_needed, fr_length way_back)
{
    fr_mind_extra *extra = fr_extra_edit(world, npc);
    if (extra) {
        fr_displacement *allowance = &extra->displacement;
        allowance->leash = (fr_length)fr_max(allowance->leash, leash_needed + LEASH_MARGIN);
        allowance->back_at =
            fr_max(allowance->back_at, world->now + time_to_walk(world, npc, way_back));
    }
}

/* In a host zone the body has not moved yet: a shove is a wish, which the host carries out. */
static fr_position landing_of(const fray_world *world, fr_index npc)
{
    const fr_wish *wish = fr_is_host_zone(world) ? fr_move_wish(world, npc) : NULL;
    return wish && wish->type == FRAY_WISH_SHOVE ? wish->to : fr_position_of(world, npc);
}

void fr_displacement_note(fray_world *world, fr_index npc, fr_index source)
{
    fr_position landing = landing_of(world, npc);
    fr_index enemy = fr_target_of(world, npc) != FR_NOBODY ? fr_target_of(world, npc) : source;
    fr_length way_back =
        enemy == FR_NOBODY ? 0 : fr_distance(world, landing, fr_position_of(world, enemy));
    allow_for(world, npc, fr_leash_needed(world, npc, landing), way_back);

    /* Its pets' leashes are tied to it, and have been dragged along. */
    FR_EACH (const fray_entity, entity, fr_sheet_of(world, npc)->pets) {
        fr_index pet = fray_entity_index(*entity);
        if (world->minds[pet].activity == FR_ACTIVITY_FIGHTING) {
            allow_for(world, pet, fr_distance(world, landing, fr_position_of(world, pet)), 0);
        }
    }
}

void fr_mind_on_displaced(fray_world *world, fr_index npc, fr_index source)
{
    if (fr_is_active(world, npc)) {
        fr_mind_wake(world, npc);
        fr_think_soon(world, npc);
        fr_displacement_note(world, npc, source);
    }
}

void fr_displacement_clear(fray_world *world, fr_index npc)
{
    if (world->minds[npc].extra) {
        world->minds[npc].extra->displacement = (fr_displacement){0};
    }
}

fr_length fr_displacement_leash(const fray_world *world, fr_index npc)
{
    const fr_mind_extra *extra = world->minds[npc].extra;
    return extra ? extra->displacement.leash : 0;
}

void fr_displacement_keep_fighting(fray_world *world, fr_index npc, fr_index target)
{
    if (world->now < world->minds[npc].extra->displacement.back_at) {
        fr_fighter_on_freed(world, npc, target);
    }
}

bool fr_displacement_rescue(fray_world *world, fr_index npc, fr_index target)
{
    fr_position post = fr_anchor_of(world, npc);
    if (fr_displacement_leash(world, npc) == 0 || fr_can_walk_to(world, npc, post)) {
        return false;
    }
    fr_move_teleport(world, npc, post);
    fr_displacement_clear(world, npc);
    fr_fighter_on_freed(world, npc, target);
    return true;
}
