/* When an NPC that can fly takes off and lands. Melee needs both sides at the same height. */
#include "mind/flying.h"

#include "combat/vitals.h"
#include "mind/rotation.h"
#include "movement/movement.h"

/* Landing fails over a low obstacle, and it then stays in the air. */
static void set_flying(fray_world *world, fr_index npc, bool is_flying)
{
    if (fr_def_of(world, npc)->can_fly && world->bodies[npc].is_flying != is_flying) {
        fr_posture_order(world, npc, is_flying ? FRAY_POSTURE_FLYING : FRAY_POSTURE_STANDING);
    }
}

void fr_flying_match_target(fray_world *world, fr_index npc, fr_index target)
{
    if (!fr_def_of(world, npc)->can_fly || fr_striking_range(world, npc) != 0) {
        return;
    }
    fr_position there = fr_position_of(world, target);
    if (world->bodies[target].is_flying) {
        set_flying(world, npc, true);
    } else if (!world->bodies[npc].is_flying) {
        set_flying(world, npc, !fr_can_get_in_range(world, npc, target, 0));
    } else if (fr_is_within(world, fr_position_of(world, npc), there,
                            fr_reach_distance(world, npc, target, 0))) {
        set_flying(world, npc, false);
    }
}

void fr_flying_take_off_for(fray_world *world, fr_index npc, fr_position destination)
{
    const fr_creature *def = fr_def_of(world, npc);
    if (def->can_fly && (def->flying || !fr_can_walk_to(world, npc, destination))) {
        set_flying(world, npc, true);
    }
}

void fr_flying_reset(fray_world *world, fr_index npc)
{
    set_flying(world, npc, fr_def_of(world, npc)->flying);
}
