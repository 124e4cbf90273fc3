/* What the schema alone cannot check or work out about doors. */
#include "schema/builder.h"

void fr_builder_declare_doors(fr_builder *builder)
{
    fray_defs *defs = builder->defs;
    for (fray_def number = 1; number <= fray_defs_count(defs, FRAY_KIND_ZONE); number++) {
        const fray_zone_def *zone = fray_defs_zone(defs, number);
        for (size_t i = 0; i < zone->door_count; i++) {
            const char *id = zone->doors[i].id;
            if (id && fr_id_find(&defs->doors, id) == FR_NO_ID) {
                fr_id_add(&defs->doors, &defs->store, id);
            }
        }
    }
}

void fr_link_door(fr_builder *builder, void *given, void *compiled)
{
    fray_door_def *def = given;
    fr_door *door = compiled;
    (void)builder;
    door->name = def->name = def->name ? def->name : def->id;
    if (door->region) {
        door->x_min = door->region->x_min / FR_TILE;
        door->y_min = door->region->y_min / FR_TILE;
        door->x_max = (int32_t)fr_max((door->region->x_max - 1) / FR_TILE, door->x_min);
        door->y_max = (int32_t)fr_max((door->region->y_max - 1) / FR_TILE, door->y_min);
    }
}

static bool overlap(const fr_door *a, const fr_door *b)
{
    return a->x_min <= b->x_max && b->x_min <= a->x_max && a->y_min <= b->y_max &&
           b->y_min <= a->y_max;
}

static void check_against_earlier(fr_builder *builder, const fr_zone *zone, const fr_door *door)
{
    for (const fr_door *earlier = zone->doors; earlier < door; earlier++) {
        if (earlier->id && fray_id_compare(earlier->id, door->id) == 0) {
            fr_report_problem(builder, "id", "this zone has another door `%s`", door->id);
        } else if (earlier->id && zone->movement != FRAY_MOVEMENT_HOST && overlap(earlier, door)) {
            fr_report_problem(builder, "region", "it shares a tile with the door `%s`",
                              earlier->id);
        }
    }
}

/* A door is part of the zone's tiles as it starts, so that it needs no case in paths or clients. */
static void draw(fr_builder *builder, const fr_zone *zone, const fr_door *door, uint8_t *tiles)
{
    if (door->region->x_min < 0 || door->region->y_min < 0 || door->x_max >= zone->width ||
        door->y_max >= zone->height) {
        fr_report_problem(builder, "region", "this door lies outside the zone, which is %d by %d",
                          zone->width, zone->height);
        return;
    }
    for (int32_t y = door->y_min; y <= door->y_max; y++) {
        memset(tiles + (size_t)y * (size_t)zone->width + door->x_min,
               door->open ? FRAY_TILE_OPEN : FRAY_TILE_WALL,
               (size_t)(door->x_max - door->x_min) + 1);
    }
}

void fr_link_zone_doors(fr_builder *builder, fray_zone_def *def, fr_zone *zone)
{
    if (zone->door_count > 0 && !zone->tiles && zone->movement != FRAY_MOVEMENT_HOST) {
        zone->tiles = def->tiles =
            fr_store_allocate(&builder->defs->store, (size_t)zone->width * (size_t)zone->height, 1);
    }
    fr_builder_enter(builder, "doors", 0);
    for (size_t i = 0; i < zone->door_count; i++) {
        const fr_door *door = &zone->doors[i];
        fr_builder_enter(builder, NULL, i);
        if (door->id) {
            check_against_earlier(builder, zone, door);
        }
        if (door->region && zone->tiles) {
            draw(builder, zone, door, (uint8_t *)zone->tiles);
        }
        fr_builder_leave(builder);
    }
    fr_builder_leave(builder);
}
