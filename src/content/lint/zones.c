/* Finds places in a zone where nobody can stand. */
#include "content/lint/lint.h"

#include <math.h>

typedef struct ground {
    const fray_zone_def *zone;
    bool can_fly;
} ground;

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
    if (where) {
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
    ground on = {zone, mob->flying};
    if (spawner->region) {
        check_region(loader, on, *spawner->region, place, "this spawner lies");
    }
    for (size_t i = 0; i < spawner->patrol_count; i++) {
        check_region(loader, on, rect_at(spawner->patrol[i].x, spawner->patrol[i].y), place,
                     "a point of this spawner's patrol lies");
    }
}

static void check_warp(fr_loader *loader, const fray_defs *defs, const fray_zone_def *zone,
                       const fray_warp_def *warp, fray_place place)
{
    const fray_location *to = warp->to;
    const fray_zone_def *destination =
        to->zone ? fray_defs_zone(defs, fray_defs_find(defs, FRAY_KIND_ZONE, to->zone)) : zone;
    check_region(loader, (ground){zone, true}, *warp->region, place, "this warp lies");
    check_region(loader, (ground){destination, false}, rect_at(to->x, to->y), place,
                 "this warp leads to a place");
}

void fr_lint_zone(fr_loader *loader, const fray_defs *defs, const fr_definition *zone)
{
    const fray_zone_def *def = fray_defs_zone(defs, zone->number);
    if (def->start) {
        check_region(loader, (ground){def, false}, rect_at(def->start->x, def->start->y),
                     fr_lint_place(zone->table, "start"), "the start lies");
    }
    for (size_t i = 0; i < def->spawner_count; i++) {
        fray_place place = fr_node_at(fr_node_get(zone->table, "spawners"), i)->place;
        check_spawner(loader, defs, def, &def->spawners[i], place);
    }
    for (size_t i = 0; i < def->warp_count; i++) {
        fray_place place = fr_node_at(fr_node_get(zone->table, "warps"), i)->place;
        check_warp(loader, defs, def, &def->warps[i], place);
    }
}
