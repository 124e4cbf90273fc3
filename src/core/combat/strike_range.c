#include "combat/strike_range.h"

#include "combat/cast.h"
#include "movement/movement.h"
#include "state/sheet.h"

fr_length fr_area_extent(const fr_area *area)
{
    return area->shape == FRAY_SHAPE_LINE ? area->length
                                          : (fr_length)fr_max(area->radius, area->length);
}

fr_length fr_range_against_enemy(const fray_world *world, fr_index npc, fray_def def)
{
    const fr_ability *ability = fr_defs_ability(world->defs, def);
    if (!fr_is_self_cast(ability)) {
        return fr_cast_range(world, npc, def);
    }
    return ability->area && ability->harms ? fr_area_extent(ability->area) : FR_ANY_RANGE;
}

fr_length fr_striking_range(const fray_world *world, fr_index npc)
{
    fr_length longest = FR_ANY_RANGE;
    uint32_t cursor = 0;
    for (fray_def def; (def = fr_next_ability(world, npc, &cursor)) != 0;) {
        if (fr_defs_ability(world->defs, def)->harms) {
            longest = (fr_length)fr_max(longest, fr_range_against_enemy(world, npc, def));
        }
    }
    return longest;
}

/* Whether taking off or landing would bring it in reach. What it can see, it can fly to. */
static bool flying_would_help(const fray_world *world, fr_index npc, fr_index enemy)
{
    fr_position there = fr_position_of(world, enemy);
    return fr_def_of(world, npc)->can_fly &&
           (fr_can_walk_to(world, npc, there) || fr_can_see(world, npc, enemy));
}

bool fr_can_reach(const fray_world *world, fr_index npc, fr_index enemy)
{
    fr_length range = fr_striking_range(world, npc);
    return range < 0 || fr_can_get_in_range(world, npc, enemy, range) ||
           (range == 0 && flying_would_help(world, npc, enemy));
}
