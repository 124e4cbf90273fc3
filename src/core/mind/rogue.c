/* The rogue: gets behind its target before it opens the fight. */
#include "mind/specialty.h"

#include "mind/behavior.h"
#include "mind/hazard.h"
#include "mind/sides.h"
#include "movement/movement.h"

bool fr_rogue_act(const fr_fight *fight)
{
    fray_world *world = fight->world;
    fr_mind *mind = &world->minds[fight->npc];
    if (!fr_mind_has_flag(mind, FR_MIND_OPENING) || fr_is_avoiding_hazard(world, fight->npc)) {
        return false;
    }
    /* `opener_time` starts only once it is near. */
    fr_length approach = fr_distance_to_steering_range(fight);
    if (approach > 0) {
        fr_length speed = fr_top_speed(world, fight->npc) + fr_top_speed(world, fight->target);
        mind->activity_ends = world->now + fr_def_of(world, fight->npc)->tactics->opener_time;
        fr_think_at(world, fight->npc, fr_closing_time(world, approach, speed));
    }
    if (fr_timer_expired(world, fight->npc, mind->activity_ends)) {
        return false;
    }
    fr_point behind = fr_point_negate(world->bodies[fight->target].facing);
    return fr_go_to_side(fight, behind, FR_REASON_SNEAKING);
}
