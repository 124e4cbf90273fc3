/* A cell is wider than any area, so the corners of an area's bounding box name all its cells. */
#include "combat/area_grid.h"

#include "combat/area.h"
#include "combat/lasting_area.h"
#include "movement/movement.h"

enum {
    FEWEST_AREAS = 8, /* fewer are as quickly tested one by one */
    CORNERS = 4
};

static uint32_t *bucket_at(const fray_world *world, fr_position origin, fr_point offset)
{
    const fr_area_grid *grid = &world->combat->area_grid;
    fr_position point = fr_shift(world, origin, offset);
    uint32_t column = (uint32_t)(point.x / grid->cell_size.x);
    uint32_t row = (uint32_t)(point.y / grid->cell_size.y);
    return &grid->buckets.items[fr_mix((uint64_t)row << 32 | column) & (grid->buckets.count - 1)];
}

uint32_t fr_area_grid_at(const fray_world *world, fr_position point)
{
    bool is_empty = world->combat->area_grid.area_count == 0;
    return is_empty ? FR_NO_AREA_LINK : *bucket_at(world, point, (fr_point){0, 0});
}

/* In a zone that wraps, cells divide the side evenly, so that none at the edge is too narrow. */
static fr_length cell_side(const fray_world *world, int32_t tiles, fr_length radius)
{
    int64_t least = 2 * (int64_t)radius + FR_TILE;
    int64_t length = (int64_t)tiles * FR_TILE;
    return (fr_length)(world->zone->wrap ? length / fr_max(length / least, 1) + 1 : least);
}

static void add_area(fray_world *world, uint32_t number)
{
    fr_area_grid *grid = &world->combat->area_grid;
    const fr_lasting_area *area = &world->combat->areas.items[number];
    fr_length radius = fr_area_radius(fr_lasting_area_def(world, area));
    for (int32_t corner = 0; corner < CORNERS; corner++) {
        fr_point offset = {corner % 2 ? radius : -radius, corner / 2 ? radius : -radius};
        uint32_t *first = bucket_at(world, area->place.origin, offset);
        if (*first == FR_NO_AREA_LINK || grid->links.items[*first].area != number) {
            grid->links.items[grid->links.count] =
                (fr_area_link){fr_flat(area->place.origin), number, *first};
            *first = grid->links.count++;
        }
    }
}

void fr_area_grid_rebuild(fray_world *world)
{
    fr_area_grid *grid = &world->combat->area_grid;
    uint32_t count = world->combat->areas.count;
    grid->area_count = 0;
    if (count < FEWEST_AREAS) {
        return;
    }
    uint32_t bucket_count = (uint32_t)2 * CORNERS << fr_highest_bit(count);
    uint32_t link_count = CORNERS * count;
    if (!FR_RESERVE(&world->store, grid->buckets, bucket_count) ||
        !FR_RESERVE(&world->store, grid->links, link_count)) {
        return;
    }
    fr_length widest = 0;
    FR_EACH (const fr_lasting_area, area, world->combat->areas) {
        widest = (fr_length)fr_max(widest, fr_area_radius(fr_lasting_area_def(world, area)));
    }
    grid->area_count = count;
    grid->widest = widest;
    grid->cell_size = (fr_point){cell_side(world, world->zone->width, widest),
                                 cell_side(world, world->zone->height, widest)};
    grid->links.count = 0;
    grid->buckets.count = bucket_count;
    memset(grid->buckets.items, 0xFF, bucket_count * sizeof *grid->buckets.items);
    for (uint32_t number = count; number-- > 0;) {
        add_area(world, number);
    }
}
