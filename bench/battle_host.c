#include "battle_host.h"

#include <math.h>
#include <stdlib.h>

battle_host battle_host_make(fray_world *level, size_t capacity)
{
    return (battle_host){.level = level,
                         .wishes = bench_allocate(capacity, sizeof(fray_wish)),
                         .placements = bench_allocate(capacity, sizeof(fray_placement)),
                         .capacity = capacity};
}

void battle_host_free(battle_host *host)
{
    fray_world_destroy(host->level);
    free(host->wishes);
    free(host->placements);
}

double battle_host_height(fray_point at)
{
    return 3 * sin(at.x / 16) * sin(at.y / 16);
}

static fray_point flat(fray_point_3d at)
{
    return (fray_point){at.x, at.y};
}

static bool can_see(void *context, const fray_world *world, const fray_level_query *query)
{
    battle_host *host = context;
    (void)world;
    host->rays++;
    return fray_world_has_sight(host->level, flat(query->from), flat(query->to));
}

/* The field's open ground is connected, but for a rare pocket between walls. */
static bool can_reach(void *context, const fray_world *world, const fray_level_query *query)
{
    battle_host *host = context;
    (void)world;
    host->paths++;
    return fray_world_tile(host->level, (int32_t)floor(query->to.x), (int32_t)floor(query->to.y)) ==
           FRAY_TILE_OPEN;
}

fray_host battle_host_callbacks(battle_host *host)
{
    fray_host callbacks = fray_host_defaults();
    callbacks.context = host;
    callbacks.can_see = can_see;
    callbacks.can_reach = can_reach;
    return callbacks;
}

fray_status battle_host_step(battle_host *host, fray_world *world)
{
    fray_status status = fray_world_place(world, host->placements, host->placement_count);
    status = status == FRAY_OK ? fray_world_step(world) : status;
    bench_require(fray_world_wishes(world, host->wishes, host->capacity) == host->capacity,
                  "a creature came or went");
    return status;
}

static fray_point next_corner(const battle_host *host, fray_point from, fray_point to)
{
    if (fray_world_has_sight(host->level, from, to)) {
        return to;
    }
    fray_path path = fray_path_defaults();
    fray_point corner = from;
    path.from = from;
    path.to = to;
    path.points = &corner;
    path.capacity = 1;
    bench_require(fray_world_find_path(host->level, &path) == FRAY_OK, "no path was found");
    return corner;
}

static fray_point carry_out(const battle_host *host, const fray_wish *wish, fray_point at)
{
    fray_point to = {wish->x, wish->y};
    double left = hypot(to.x - at.x, to.y - at.y) - wish->stop_distance / 1.05; /* for the slope */
    if (wish->type == FRAY_WISH_GO) {
        to = next_corner(host, at, to);
    }
    double leg = hypot(to.x - at.x, to.y - at.y);
    double stride = fmin(fmin(left, leg), wish->speed / BATTLE_TICK_RATE);
    if (stride <= 0) {
        return at;
    }
    return (fray_point){at.x + (to.x - at.x) * stride / leg, at.y + (to.y - at.y) * stride / leg};
}

/* It places everyone, as a game that does not track who moved would. */
void battle_host_move(battle_host *host, const fray_world *world)
{
    for (size_t i = 0; i < host->capacity; i++) {
        const fray_wish *wish = &host->wishes[i];
        fray_point at = {host->placements[i].x, host->placements[i].y};
        if (i >= host->placement_count) {
            fray_creature creature = FRAY_CREATURE_INIT;
            bench_require(fray_creature_get(world, wish->entity, &creature) == FRAY_OK,
                          "a creature is gone");
            at = creature.position;
        } else if (wish->type == FRAY_WISH_NONE) {
            continue;
        }
        at = carry_out(host, wish, at);
        host->placements[i] = (fray_placement){.entity = wish->entity,
                                               .x = (float)at.x,
                                               .y = (float)at.y,
                                               .height = (float)battle_host_height(at)};
    }
    host->placement_count = host->capacity;
}
