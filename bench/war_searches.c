/* The one figure that the public API does not give. */
#include "movement/state.h"
#include "war.h"

uint64_t war_count_searches(const fray_world *world)
{
    return world->movement->pathfinder.paths_asked;
}
