/* Finds places in a zone where nobody can stand, and bosses that it cannot tell apart. */
#include "content/lint/lint.h"

#include <math.h>

typedef struct ground {
    const fray_zone_def *zone;
    bool can_fly;
    bool waits_for_doors; /* so that a closed door is as good as open ground */
} ground;

static bool is_under_door(const fray_zone_def *zone, fray_rect region)
{
    for (size_t i = 0; i < zone->door_count; i++) {
        const fray_rect_3d *door = zone->doors[i].region;
        if (region.x_min < ceil(door->x_max) && region.x_max >= floor(door->x_min) &&
            region.y_min < ceil(door->y_max) && region.y_max >= floor(door->y_min)) {
            return true;
        }
    }
    return false;
}

static bool is_open(ground on, int32_t x, int32_t y)
{
    uint8_t tile = on.zone->tiles ? on.zone->tiles[y * on.zone->width + x] : FRAY_TILE_OPEN;
    return tile == FRAY_TILE_OPEN || (tile == FRAY_TILE_LOW && on.can_fly);
}

/* Null if the region touches an open tile; otherwise a phrase such as "inside a wall". */
static const char *describe_obstruction(ground on, fray_rect region)
{
    int32_t left = (int32_t)fmax(floor(region.x_min), 0);
    int32_t top = (int32_t)fmax(floor(region.y_min), 0);
    int32_t right =
        (int32_t)fmin(fmax(ceil(region.x_max), floor(region.x_min) + 1), on.zone->width);
    int32_t bottom =
        (int32_t)fmin(fmax(ceil(region.y_max), floor(region.y_min) + 1), on.zone->height);
    for (int32_t y = top; y < bottom; y++) {
        for (int32_t x = left; x < right; x++) {
            if (is_open(on, x, y)) {
                return NULL;
            }
        }
    }
    if (left >= right || top >= bottom) {
        return "outside the zone";
    }
    return on.zone->tiles[top * on.zone->width + left] == FRAY_TILE_LOW ? "inside a low obstacle"
                                                                        : "inside a wall";
}

static void check_region(fr_loader *loader, ground on, fray_rect region, fray_place place,
                         const char *what)
{
    const char *where =
        on.zone->movement == FRAY_MOVEMENT_HOST ? NULL : describe_obstruction(on, region);
    if (where && !(on.waits_for_doors && is_under_door(on.zone, region))) {
        fr_report_warning(loader, place, "%s %s", what, where);
    }
}

static fray_rect rect_at(double x, double y)
{
    return (fray_rect){x, y, x, y};
}

static void check_spawner(fr_loader *loader, const fray_defs *defs, const fray_zone_def *zone,
                          const fray_spawner_def *spawner, fray_place place)
{
    const fray_creature_def *mob =
        fray_defs_mob(defs, fray_defs_find(defs, FRAY_KIND_MOB, spawner->mob));
    ground on = {zone, mob->flying, true};
    if (spawner->region) {
        check_region(loader, on, *spawner->region, place, "this spawner lies");
    }
    for (size_t i = 0; i < spawner->patrol_count; i++) {
        check_region(loader, on, rect_at(spawner->patrol[i].x, spawner->patrol[i].y), place,
                     "a point of this spawner's patrol lies");
    }
}

static const fray_zone_def *zone_or(const fray_defs *defs, const char *id,
                                    const fray_zone_def *fallback)
{
    return id ? fray_defs_zone(defs, fray_defs_find(defs, FRAY_KIND_ZONE, id)) : fallback;
}

static void check_warp(fr_loader *loader, const fray_defs *defs, const fray_zone_def *zone,
                       const fray_warp_def *warp, fray_place place)
{
    const fray_location *to = warp->to;
    const fray_zone_def *destination = zone_or(defs, to->zone, zone);
    check_region(loader, (ground){zone, true, true}, *warp->region, place, "this warp lies");
    check_region(loader, (ground){destination, false, true}, rect_at(to->x, to->y), place,
                 "this warp leads to a place");
}

/* A door needs ground, or another door, along one of its four sides. */
static void check_door(fr_loader *loader, const fray_zone_def *zone, const fray_door_def *door,
                       fray_place place)
{
    double left = floor(door->region->x_min);
    double top = floor(door->region->y_min);
    double right = fmax(ceil(door->region->x_max), left + 1);
    double bottom = fmax(ceil(door->region->y_max), top + 1);
    /* Each runs through the middles of the tiles on one side. */
    const fray_rect sides[] = {{left - 0.5, top + 0.5, left - 0.5, bottom - 0.5},
                               {right + 0.5, top + 0.5, right + 0.5, bottom - 0.5},
                               {left + 0.5, top - 0.5, right - 0.5, top - 0.5},
                               {left + 0.5, bottom + 0.5, right - 0.5, bottom + 0.5}};
    bool is_walled_in = zone->movement != FRAY_MOVEMENT_HOST && !zone->wrap;
    for (size_t i = 0; i < FR_COUNT_OF(sides) && is_walled_in; i++) {
        is_walled_in = describe_obstruction((ground){zone, true, true}, sides[i]) &&
                       !is_under_door(zone, sides[i]);
    }
    if (is_walled_in) {
        fr_report_warning(loader, place, "nobody can reach the door `%s`: it has walls all round",
                          door->id);
    }
}

static void check_arrivals(const fr_linter *lint, const fray_zone_def *def, const fr_node *table)
{
    if (def->start) {
        check_region(lint->loader, (ground){.zone = def}, rect_at(def->start->x, def->start->y),
                     fr_lint_place(table, "start"), "the start lies");
    }
    if (def->respawn_at) {
        check_region(lint->loader,
                     (ground){.zone = zone_or(lint->defs, def->respawn_at->zone, def)},
                     rect_at(def->respawn_at->x, def->respawn_at->y),
                     fr_lint_place(table, "respawn_at"), "`respawn_at` lies");
    }
}

static void check_trigger(fr_loader *loader, const fray_zone_def *zone, const fray_rect_3d *region,
                          fray_place place)
{
    if (region) {
        check_region(loader, (ground){zone, true, true},
                     (fray_rect){region->x_min, region->y_min, region->x_max, region->y_max}, place,
                     "this trigger's region lies");
    }
}

/* A lockout counts a boss's deaths by its id, so it cannot know which spawner's has died. */
static void check_boss(const fr_linter *lint, const fray_zone_def *zone, size_t spawner,
                       fray_place place)
{
    const char *mob = zone->spawners[spawner].mob;
    if (zone->lockout == 0 ||
        !fray_defs_mob(lint->defs, fray_defs_find(lint->defs, FRAY_KIND_MOB, mob))->boss) {
        return;
    }
    for (size_t i = 0; i < spawner; i++) {
        if (fray_id_compare(zone->spawners[i].mob, mob) == 0) {
            fr_report_warning(lint->loader, place,
                              "another spawner has the boss `%s`, and a lockout cannot tell which "
                              "has died; give this one a mob of its own, which `extends` that",
                              mob);
            return;
        }
    }
}

void fr_lint_zone(const fr_linter *lint, const fr_definition *zone)
{
    const fray_zone_def *def = fray_defs_zone(lint->defs, zone->number);
    check_arrivals(lint, def, zone->table);
    for (size_t i = 0; i < def->spawner_count; i++) {
        const fr_node *spawner = fr_node_at(fr_node_get(zone->table, "spawners"), i);
        check_spawner(lint->loader, lint->defs, def, &def->spawners[i], spawner->place);
        check_boss(lint, def, i, spawner->place);
    }
    for (size_t i = 0; i < def->warp_count; i++) {
        const fr_node *warp = fr_node_at(fr_node_get(zone->table, "warps"), i);
        check_warp(lint->loader, lint->defs, def, &def->warps[i], warp->place);
        fr_lint_requirement(lint, warp);
    }
    for (size_t i = 0; i < def->door_count; i++) {
        const fr_node *door = fr_node_at(fr_node_get(zone->table, "doors"), i);
        check_door(lint->loader, def, &def->doors[i], door->place);
        fr_lint_requirement(lint, door);
    }
    for (size_t i = 0; i < def->trigger_count; i++) {
        const fr_node *trigger = fr_node_at(fr_node_get(zone->table, "triggers"), i);
        check_trigger(lint->loader, def, def->triggers[i].region, fr_lint_place(trigger, "region"));
    }
}
