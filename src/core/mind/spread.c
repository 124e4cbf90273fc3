#include "mind/spread.h"

#include "combat/fighter.h"
#include "mind/behavior.h"
#include "mind/hazard.h"
#include "mind/home.h"
#include "mind/maneuver.h"
#include "movement/movement.h"

/* The angle between neighbours, as seen from the target. In a crowd it settles for half of that. */
#define SPACING (FR_FULL_TURN / 18)
#define SMALLEST_GAP (INT64_C(2) * FR_TILE)
/* How many places it tries to each side. */
#define MAX_STEPS 4
/* Bounds the work in a very large fight. */
#define MAX_NEIGHBOURS 32

/* The others who attack its target: where they stand, or are going to. */
typedef struct neighbours {
    uint32_t count;
    fr_point offsets[MAX_NEIGHBOURS]; /* from the target */
} neighbours;

static void find_neighbours(const fr_fight *fight, neighbours *found)
{
    const fray_world *world = fight->world;
    const fr_entity_list *engaged = &world->fighters[fight->target].engaged_npcs;
    fr_position center = fr_position_of(world, fight->target);
    found->count = 0;
    for (uint32_t i = 0; i < engaged->count && i < MAX_NEIGHBOURS; i++) {
        fr_index other = fray_entity_index(engaged->items[i]);
        if (other != fight->npc && fr_target_of(world, other) == fight->target) {
            bool is_spreading = fr_mind_has_flag(&world->minds[other], FR_MIND_SPREADING);
            fr_position at = is_spreading ? fr_spot_of(world, other) : fr_position_of(world, other);
            found->offsets[found->count++] = fr_offset(world, center, at);
        }
    }
}

static bool is_crowded(const neighbours *others, fr_point offset, fr_length gap)
{
    for (uint32_t i = 0; i < others->count; i++) {
        if (fr_point_is_within(fr_point_subtract(others->offsets[i], offset), gap)) {
            return true;
        }
    }
    return false;
}

static bool can_attack_from(const fr_fight *fight, fr_position spot)
{
    const fray_world *world = fight->world;
    return fr_leash_allows(world, fight->npc, spot) && !fr_is_hazard(world, fight->npc, spot) &&
           fr_can_walk_to(world, fight->npc, spot) &&
           fr_has_sight(world, fr_position_of(world, fight->npc), spot) &&
           fr_has_sight(world, spot, fr_position_of(world, fight->target));
}

/* False if it has room where it is, or there is none nearby. */
static bool find_free_spot(const fr_fight *fight, const neighbours *others, int32_t spacing,
                           fr_position *spot)
{
    const fray_world *world = fight->world;
    fr_position center = fr_position_of(world, fight->target);
    fr_point own = fr_offset(world, center, fr_position_of(world, fight->npc));
    /* Less than a whole step, so that those who have spread out do not crowd each other again. */
    fr_length step =
        (fr_length)((int64_t)fight->context.distance * fr_sine((fr_angle)spacing) / FR_TILE);
    fr_length gap = (fr_length)fr_max((int64_t)step * 3 / 4, SMALLEST_GAP);
    if (!is_crowded(others, own, gap)) {
        return false;
    }
    for (int32_t i = 2; i < 2 * (MAX_STEPS + 1); i++) {
        int32_t steps = i % 2 ? -i / 2 : i / 2;
        fr_point offset = fr_rotate(own, fr_direction_at((fr_angle)(steps * spacing)));
        *spot = fr_standing_point(world, fight->npc, fr_shift(world, center, offset));
        if (!is_crowded(others, fr_offset(world, center, *spot), gap) &&
            can_attack_from(fight, *spot)) {
            return true;
        }
    }
    return false;
}

static bool choose_spot(const fr_fight *fight, fr_position *spot)
{
    const fray_world *world = fight->world;
    if (world->fighters[fight->target].engaged_npcs.count < 2) {
        return false;
    }
    neighbours others;
    find_neighbours(fight, &others);
    return find_free_spot(fight, &others, SPACING, spot) ||
           find_free_spot(fight, &others, SPACING / 2, spot);
}

bool fr_spread_replan(const fr_fight *fight, fray_plan plan)
{
    fray_world *world = fight->world;
    fr_mind *mind = &world->minds[fight->npc];
    fr_goal goal = fr_move_goal(world, fight->npc);
    bool was_spreading = fr_mind_has_flag(mind, FR_MIND_SPREADING);
    fr_mind_set_flag(mind, FR_MIND_SPREADING, false);
    if (fight->context.is_casting || world->bodies[fight->target].is_moving ||
        !fr_can_move(world, fight->npc)) {
        return false;
    }
    fr_position spot = fr_spot_of(world, fight->npc);
    if (!was_spreading || goal != FR_GOAL_WALK) {
        /* It first gets to the distance that it wants. */
        if (was_spreading || plan == FRAY_PLAN_CLOSE || world->bodies[fight->npc].is_moving) {
            return false;
        }
        fr_mind_set_flag(mind, FR_MIND_MAY_SPREAD, false);
        if (!choose_spot(fight, &spot)) {
            return false;
        }
    }
    fr_mind_set_flag(mind, FR_MIND_SPREADING, true);
    fr_reposition(fight, spot, FR_REASON_SPREADING);
    return true;
}
