/* Walking by the compass, or to a creature, an exit or a tile. */
#include "server/mud/commands.h"

#include "net/lists.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_STEPS = 50
};

static const struct {
    const char *name;
    int x, y;
} ways[WAY_COUNT] = {
    {"east", 1, 0},  {"southeast", 1, 1},   {"south", 0, 1},  {"southwest", -1, 1},
    {"west", -1, 0}, {"northwest", -1, -1}, {"north", 0, -1}, {"northeast", 1, -1},
};

const char *walk_way_name(int way)
{
    return ways[way].name;
}

const char *walk_exit_name(const request *asked, const fray_warp_def *warp)
{
    const char *id = warp->to->zone == NULL ? asked->place->id : warp->to->zone;
    return fray_defs_name(asked->defs, FRAY_KIND_ZONE,
                          fray_defs_find(asked->defs, FRAY_KIND_ZONE, id));
}

fray_point walk_exit_point(const fray_warp_def *warp)
{
    const fray_rect *region = warp->region;
    return (fray_point){(region->x_min + region->x_max) / 2, (region->y_min + region->y_max) / 2};
}

static bool is_open(const request *asked, int x, int y)
{
    fray_tile tile = fray_world_tile(asked->world, x, y);
    return tile == FRAY_TILE_OPEN ||
           (tile == FRAY_TILE_LOW && (asked->self.flags & FRAY_IS_FLYING) != 0);
}

int walk_open_steps(const request *asked, fray_point from, int way, int most)
{
    int x = (int)floor(from.x);
    int y = (int)floor(from.y);
    int steps = 0;
    while (steps < most && is_open(asked, x + ways[way].x, y + ways[way].y) &&
           is_open(asked, x + ways[way].x, y) && is_open(asked, x, y + ways[way].y)) {
        x += ways[way].x;
        y += ways[way].y;
        steps++;
    }
    return steps;
}

static void walk_to(const request *asked, fray_point goal, uint32_t flags)
{
    request_order(asked, (fray_order){.type = FRAY_ORDER_WALK_TO, .point = goal, .flags = flags});
    asked->someone->mud.is_walking = asked->someone->who.client == CLIENT_MUD;
    asked->someone->mud.goal = goal;
}

void walk_command(request *asked)
{
    char *rest = asked->arguments;
    long wanted = *rest == '\0' ? 1 : strtol(asked->arguments, &rest, 10);
    if (*rest != '\0' || wanted < 1 || wanted > MOST_STEPS) {
        prose_line(asked->reply, PROSE_WARNING, "Walk from 1 to %d steps.", MOST_STEPS);
        return;
    }
    /* Directions typed ahead add up, as a MUD player expects. */
    const reader *mud = &asked->someone->mud;
    fray_point from = mud->is_walking ? mud->goal : asked->self.position;
    int way = asked->variant;
    int steps = walk_open_steps(asked, from, way, (int)wanted);
    if (steps == 0) {
        prose_line(asked->reply, PROSE_WARNING, "The way %s is blocked.", ways[way].name);
        return;
    }
    fray_point goal = {floor(from.x) + 0.5 + steps * ways[way].x,
                       floor(from.y) + 0.5 + steps * ways[way].y};
    walk_to(asked, goal, mud->is_walking ? FRAY_ORDER_APPEND : 0);
}

static bool find_exit(const request *asked, const char *name, fray_point *nearest)
{
    const fray_zone_def *def = fray_defs_zone(asked->defs, fray_world_zone(asked->world));
    double least = INFINITY;
    for (size_t i = 0; i < def->warp_count; i++) {
        fray_point point = walk_exit_point(&def->warps[i]);
        double distance = fray_world_distance(asked->world, asked->self.position, point);
        if (distance < least && text_has_word(walk_exit_name(asked, &def->warps[i]), name)) {
            least = distance;
            *nearest = point;
        }
    }
    return isfinite(least);
}

void go_command(request *asked)
{
    fray_point goal = {0};
    char *rest = asked->arguments;
    if (!request_read_point(&rest, &goal) && !find_exit(asked, rest, &goal)) {
        fray_entity entity = request_find(asked, rest);
        if (entity.id == 0) {
            return;
        }
        goal = creature_of(asked->world, entity).position;
    }
    walk_to(asked, goal, (uint32_t)asked->variant);
}
