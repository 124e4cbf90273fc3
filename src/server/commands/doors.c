/* `open` and `close`, and the doors that `look` lists. */
#include "server/commands/commands.h"

#include "net/lists.h"

#include <strings.h>

static const fray_zone_def *zone_def(const struct request *request)
{
    return fray_defs_zone(request->defs, fray_world_zone(request->world));
}

static fray_point middle_of(const fray_door_def *door)
{
    const fray_rect_3d *region = door->region;
    return (fray_point){(region->x_min + region->x_max) / 2, (region->y_min + region->y_max) / 2};
}

static double distance_to(const struct request *request, const fray_door_def *door)
{
    return fray_world_distance(request->world, request->self.position, middle_of(door));
}

char door_symbol_at(const struct request *request, int x, int y)
{
    const fray_zone_def *zone = zone_def(request);
    for (size_t i = 0; i < zone->door_count; i++) {
        const fray_rect_3d *region = zone->doors[i].region;
        if (x + 1 > region->x_min && x < region->x_max && y + 1 > region->y_min &&
            y < region->y_max) {
            return fray_world_door_is_open(request->world, i) ? '/' : '+';
        }
    }
    return '\0';
}

void doors_list(const struct request *request)
{
    const fray_zone_def *zone = zone_def(request);
    for (size_t i = 0; i < zone->door_count; i++) {
        const fray_door_def *door = &zone->doors[i];
        bool is_open = fray_world_door_is_open(request->world, i);
        if (distance_to(request, door) <= TEXT_VIEW_DISTANCE) {
            prose_add(request->reply, PROSE_WARNING, " %c %s", is_open ? '/' : '+',
                      door_name(door));
            look_add_distance(request, middle_of(door));
            prose_line(request->reply, PROSE_DETAIL, ", %s", is_open ? "open" : "closed");
        }
    }
}

static bool is_called(const fray_door_def *door, const char *name)
{
    return name[0] == '\0' || strcasecmp(name, "door") == 0 || text_has_word(door->id, name) ||
           text_has_word(door_name(door), name);
}

void door_command(struct request *request)
{
    const fray_zone_def *zone = zone_def(request);
    fray_order order = {.type = (fray_order_type)request->variant};
    double nearest = request->zone->setup.view_distance;
    for (size_t i = 0; i < zone->door_count; i++) {
        double distance = distance_to(request, &zone->doors[i]);
        if (distance <= nearest && is_called(&zone->doors[i], request->arguments)) {
            nearest = distance;
            order.value = (int64_t)i + 1;
        }
    }
    bool opens = order.type == FRAY_ORDER_OPEN_DOOR;
    if (order.value == 0) {
        prose_line(request->reply, PROSE_WARNING, "You see no such door here.");
    } else if (fray_world_door_is_open(request->world, (size_t)order.value - 1) == opens) {
        prose_line(request->reply, PROSE_WARNING, "The %s is %s already.",
                   door_name(&zone->doors[order.value - 1]), opens ? "open" : "closed");
    } else {
        request->player->is_walking = false;
        request_order(request, order);
    }
}
