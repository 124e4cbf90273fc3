/* The defender: taunts enemies off its ward, the ally that it protects, and stands between them. */
#include "mind/specialty.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "mind/behavior.h"
#include "mind/group.h"
#include "mind/hazard.h"
#include "mind/senses.h"
#include "mind/sides.h"
#include "mind/ward.h"
#include "movement/movement.h"

/* How many of a ward's enemies a defender considers taunting. */
#define MAX_TAUNT_CANDIDATES 16

static bool taunt(const fr_fight *fight, fr_index enemy)
{
    fr_option option = fr_rotation_choose(fight->world, fight->npc, enemy, FR_PURPOSE_TAUNT);
    if (!option.is_in_reach) {
        return false;
    }
    fr_fight_strike(fight, option);
    fr_set_reason(fight->world, fight->npc, FR_REASON_TAUNTING);
    return true;
}

static bool taunt_off(const fr_fight *fight, fr_index ward)
{
    fray_world *world = fight->world;
    const fr_entity_list *engaged_npcs = &world->fighters[ward].engaged_npcs;
    for (uint32_t i = 0; i < engaged_npcs->count && i < MAX_TAUNT_CANDIDATES; i++) {
        fr_index enemy = fr_index_of(world, engaged_npcs->items[i]);
        if (fr_is_enemy(world, fight->npc, enemy) && fr_target_of(world, enemy) == ward &&
            taunt(fight, enemy)) {
            return true;
        }
    }
    return false;
}

static bool taunt_first(const fr_fight *fight, fr_index ward)
{
    fray_world *world = fight->world;
    bool needs_taunt = fr_mind_has_flag(&world->minds[fight->npc], FR_MIND_OPENING) ||
                       fr_target_of(world, fight->target) != fight->npc;
    fr_index support = fr_group_support(world, fight->npc);
    bool has_support = fr_is_active(world, support) && support != fight->npc && support != ward;
    return (has_support && taunt_off(fight, support)) ||
           (ward != FR_NOBODY && taunt_off(fight, ward)) ||
           (needs_taunt && taunt(fight, fight->target));
}

static bool fights_in_melee(const fray_world *world, fr_index enemy)
{
    return fr_striking_range(world, enemy) <= 2 * FR_TILE;
}

/*
 * Circles to the ward's side while it attacks. Unlike a walk, circling keeps the target in reach.
 */
static void interpose_in_reach(const fr_fight *fight, fr_point to_ward)
{
    fray_world *world = fight->world;
    bool is_in_place = fr_is_on_side(fight, to_ward);
    if (fight->option.is_in_reach) {
        fr_fight_strike(fight, fight->option);
    } else {
        fr_set_behavior(world, fight->npc,
                        is_in_place ? FRAY_BEHAVIOR_ATTACK : FRAY_BEHAVIOR_CHASE);
        fr_set_reason(world, fight->npc, FR_REASON_INTERPOSING);
    }
    fr_fight_circle_to(fight, to_ward);
    if (!is_in_place) {
        fr_think_at(world, fight->npc, world->now + FR_STEERING_INTERVAL);
    }
}

static bool interpose(const fr_fight *fight, fr_index ward)
{
    fray_world *world = fight->world;
    if (ward == FR_NOBODY || !fights_in_melee(world, fight->target) ||
        fr_is_avoiding_hazard(world, fight->npc)) {
        return false;
    }
    const fr_body *enemy = &world->bodies[fight->target];
    fr_point to_ward =
        fr_offset(world, fr_position_of(world, fight->target), fr_position_of(world, ward));
    fr_length room = fr_safe_range(fight->context.preferred_distance) +
                     world->bodies[fight->npc].radius + world->bodies[ward].radius;
    if (fr_point_length(to_ward) < room) {
        return false;
    }
    if (fr_reach(world, fight->npc, fight->target, fight->stand_range) == FRAY_REFUSAL_NONE) {
        if (!enemy->is_moving) {
            interpose_in_reach(fight, to_ward);
        }
        return !enemy->is_moving;
    }
    bool is_leaving = enemy->is_moving && fr_dot(enemy->facing, to_ward) <= 0;
    return !is_leaving && !fight->option.is_in_reach &&
           fr_go_to_side(fight, to_ward, FR_REASON_INTERPOSING);
}

bool fr_defender_act(const fr_fight *fight)
{
    fr_index ward = fr_ward_of(fight->world, fight->npc);
    return (fight->may_act && taunt_first(fight, ward)) || interpose(fight, ward);
}
