/* Walking by the compass, or to a creature, an exit or a tile. */
#include "server/commands/commands.h"

#include "net/lists.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_STEPS = 50
};

static const struct {
    const char *name;
    int x, y;
} directions[DIRECTION_COUNT] = {
    {"east", 1, 0},  {"southeast", 1, 1},   {"south", 0, 1},  {"southwest", -1, 1},
    {"west", -1, 0}, {"northwest", -1, -1}, {"north", 0, -1}, {"northeast", 1, -1},
};

const char *walk_direction_name(int direction)
{
    return directions[direction].name;
}

const char *walk_exit_name(const struct request *request, const fray_warp_def *warp)
{
    const char *id = warp->to->zone == NULL ? request->zone->id : warp->to->zone;
    return fray_defs_name(request->defs, FRAY_KIND_ZONE,
                          fray_defs_find(request->defs, FRAY_KIND_ZONE, id));
}

fray_point walk_exit_point(const fray_warp_def *warp)
{
    const fray_rect *region = warp->region;
    return (fray_point){(region->x_min + region->x_max) / 2, (region->y_min + region->y_max) / 2};
}

static bool is_open(const struct request *request, int x, int y)
{
    fray_tile tile = fray_world_tile(request->world, x, y);
    return tile == FRAY_TILE_OPEN ||
           (tile == FRAY_TILE_LOW && (request->self.flags & FRAY_IS_FLYING) != 0);
}

fray_point walk_steps_from(fray_point from, int direction, int steps)
{
    return (fray_point){floor(from.x) + 0.5 + steps * directions[direction].x,
                        floor(from.y) + 0.5 + steps * directions[direction].y};
}

int walk_open_steps(const struct request *request, fray_point from, int direction, int max)
{
    int x = (int)floor(from.x);
    int y = (int)floor(from.y);
    int steps = 0;
    while (steps < max &&
           is_open(request, x + directions[direction].x, y + directions[direction].y) &&
           is_open(request, x + directions[direction].x, y) &&
           is_open(request, x, y + directions[direction].y)) {
        x += directions[direction].x;
        y += directions[direction].y;
        steps++;
    }
    return steps;
}

static void walk_to(const struct request *request, fray_point goal, uint32_t flags)
{
    request_order(request, (fray_order){.type = FRAY_ORDER_WALK_TO, .point = goal, .flags = flags});
    request->player->is_walking = request->player->info.client == CLIENT_MUD;
    request->player->walk_goal = goal;
}

void walk_command(struct request *request)
{
    char *rest = request->arguments;
    long wanted = *rest == '\0' ? 1 : strtol(request->arguments, &rest, 10);
    if (*rest != '\0' || wanted < 1 || wanted > MAX_STEPS) {
        prose_line(request->reply, PROSE_WARNING, "Walk from 1 to %d steps.", MAX_STEPS);
        return;
    }
    /* Directions typed ahead add up, as a MUD player expects. */
    const struct player *player = request->player;
    fray_point from = player->is_walking ? player->walk_goal : request->self.position;
    int direction = request->variant;
    int steps = walk_open_steps(request, from, direction, (int)wanted);
    if (steps == 0) {
        prose_line(request->reply, PROSE_WARNING, "The way %s is blocked.",
                   directions[direction].name);
        return;
    }
    fray_point goal = walk_steps_from(from, direction, steps);
    walk_to(request, goal, player->is_walking ? FRAY_ORDER_APPEND : 0);
}

static bool find_exit(const struct request *request, const char *name, fray_point *nearest)
{
    const fray_zone_def *def = fray_defs_zone(request->defs, fray_world_zone(request->world));
    double min = INFINITY;
    for (size_t i = 0; i < def->warp_count; i++) {
        fray_point point = walk_exit_point(&def->warps[i]);
        double distance = fray_world_distance(request->world, request->self.position, point);
        if (distance < min && text_has_word(walk_exit_name(request, &def->warps[i]), name)) {
            min = distance;
            *nearest = point;
        }
    }
    return isfinite(min);
}

void go_command(struct request *request)
{
    fray_point goal = {0};
    char *rest = request->arguments;
    if (!request_read_point(&rest, &goal) && !find_exit(request, rest, &goal)) {
        fray_entity entity = request_find(request, rest);
        if (entity.id == 0) {
            return;
        }
        goal = creature_of(request->world, entity).position;
    }
    walk_to(request, goal, (uint32_t)request->variant);
}
