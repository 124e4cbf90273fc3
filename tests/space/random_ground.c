#include "space/random_ground.h"

#include <string.h>

static void add_block(random_ground *ground, fr_random *random, int32_t longest)
{
    fr_cell corner = ground_random_cell(ground, random);
    int32_t width = random_between(random, 1, longest);
    int32_t height = random_between(random, 1, longest);
    uint8_t tile = fr_random_below(random, 4) == 0 ? FRAY_TILE_LOW : FRAY_TILE_WALL;
    for (int32_t y = corner.y; y < corner.y + height; y++) {
        for (int32_t x = corner.x; x < corner.x + width; x++) {
            ground->tiles[y % ground->height * ground->width + x % ground->width] = tile;
        }
    }
}

void ground_make(random_ground *ground, fr_random *random, int32_t least, int32_t most)
{
    ground->width = random_between(random, least, most);
    ground->height = random_between(random, least, most);
    ground->wraps = fr_random_below(random, 2);
    memset(ground->tiles, FRAY_TILE_OPEN, sizeof ground->tiles);
    int32_t longest = random_between(random, 1, 4);
    int32_t blocks =
        random_between(random, 0, ground->width * ground->height / (2 * longest * longest));
    for (int32_t i = 0; i < blocks; i++) {
        add_block(ground, random, longest);
    }
}

fray_tile ground_tile(const random_ground *ground, int32_t x, int32_t y)
{
    if (ground->wraps) {
        x = (x % ground->width + ground->width) % ground->width;
        y = (y % ground->height + ground->height) % ground->height;
    }
    bool is_inside = x >= 0 && y >= 0 && x < ground->width && y < ground->height;
    return is_inside ? ground->tiles[y * ground->width + x] : FRAY_TILE_WALL;
}

bool ground_is_open(const random_ground *ground, fr_cell corner, int32_t size, bool is_flying)
{
    for (int32_t i = 0; i < size * size; i++) {
        fray_tile tile = ground_tile(ground, corner.x + i % size, corner.y + i / size);
        if (tile == FRAY_TILE_WALL || (tile == FRAY_TILE_LOW && !is_flying)) {
            return false;
        }
    }
    return true;
}

bool ground_allows_step(const random_ground *ground, fr_cell corner, int32_t size, bool is_flying,
                        fr_cell step)
{
    return ground_is_open(ground, fr_cell_add(corner, step), size, is_flying) &&
           ground_is_open(ground, (fr_cell){corner.x + step.x, corner.y}, size, is_flying) &&
           ground_is_open(ground, (fr_cell){corner.x, corner.y + step.y}, size, is_flying);
}

fr_cell ground_random_cell(const random_ground *ground, fr_random *random)
{
    int32_t x = random_between(random, 0, ground->width - 1);
    return (fr_cell){x, random_between(random, 0, ground->height - 1)};
}

fr_point ground_random_point(const random_ground *ground, fr_random *random)
{
    fr_length x = random_between(random, 0, ground->width * FR_TILE - 1);
    return (fr_point){x, random_between(random, 0, ground->height * FR_TILE - 1)};
}
