/* The battle's ground, starting places and targets. */
#include "battle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BASE_SIDE = 512,
    BASE_RECTANGLES = 300,
    SHORTEST_SIDE = 4,
    LONGEST_SIDE = 12,
    START_RANGE = 20
};

#define TURN_CHANCE 0.025

static int32_t random_below(uint64_t *random, int32_t limit)
{
    return (int32_t)(bench_random(random) * limit);
}

static void add_rectangle(battle_field *field, uint64_t *random)
{
    int32_t width = SHORTEST_SIDE + random_below(random, LONGEST_SIDE - SHORTEST_SIDE + 1);
    int32_t height = SHORTEST_SIDE + random_below(random, LONGEST_SIDE - SHORTEST_SIDE + 1);
    int32_t left = random_below(random, field->side - width);
    int32_t top = random_below(random, field->side - height);
    for (int32_t y = top; y < top + height; y++) {
        memset(&field->tiles[y * field->side + left], FRAY_TILE_WALL, (size_t)width);
    }
}

static bool is_open(const battle_field *field, double x, double y)
{
    bool is_inside = x >= 0 && y >= 0 && x < field->side && y < field->side;
    return is_inside && field->tiles[(int32_t)y * field->side + (int32_t)x] == FRAY_TILE_OPEN;
}

static bool has_room(const battle_field *field, fray_point at)
{
    const double radius = 0.55;
    return is_open(field, at.x - radius, at.y - radius) &&
           is_open(field, at.x + radius, at.y - radius) &&
           is_open(field, at.x - radius, at.y + radius) &&
           is_open(field, at.x + radius, at.y + radius);
}

static fray_point place_near(const battle_field *field, fray_point center, double range,
                             uint64_t *random)
{
    for (;;) {
        double x = (2 * bench_random(random) - 1) * range;
        double y = (2 * bench_random(random) - 1) * range;
        fray_point at = {center.x + x, center.y + y};
        if (hypot(x, y) <= range && has_room(field, at)) {
            return at;
        }
    }
}

battle_field battle_field_make(int32_t side, size_t target_count, size_t agent_count)
{
    uint64_t random = 1;
    battle_field field = {
        .side = side,
        .tiles = bench_allocate((size_t)side * (size_t)side, 1),
        .target_count = target_count,
        .agent_count = agent_count,
        .targets = bench_allocate(target_count, sizeof(fray_point)),
        .agents = bench_allocate(agent_count, sizeof(fray_point)),
    };
    for (long i = lround(BASE_RECTANGLES * pow((double)side / BASE_SIDE, 2)); i > 0; i--) {
        add_rectangle(&field, &random);
    }
    fray_point middle = {side / 2.0, side / 2.0};
    for (size_t i = 0; i < target_count; i++) {
        field.targets[i] = place_near(&field, middle, side, &random);
    }
    for (size_t i = 0; i < agent_count; i++) {
        field.agents[i] = target_count > 0 ? place_near(&field, field.targets[i % target_count],
                                                        START_RANGE, &random)
                                           : place_near(&field, middle, side, &random);
    }
    return field;
}

void battle_field_free(battle_field *field)
{
    free(field->tiles);
    free(field->targets);
    free(field->agents);
}

static bool is_blocked(const battle_field *field, fray_point at, fray_point direction)
{
    const double step = BATTLE_TARGET_SPEED / BATTLE_TICK_RATE;
    return !has_room(field, (fray_point){at.x + direction.x * step, at.y + direction.y * step});
}

bool battle_steer(const battle_field *field, fray_point at, fray_point *direction, uint64_t *random)
{
    bool is_standing = direction->x == 0 && direction->y == 0;
    if (bench_random(random) >= TURN_CHANCE && !is_standing && !is_blocked(field, at, *direction)) {
        return false;
    }
    for (int tries = 0; tries < 16; tries++) {
        double angle = 2 * M_PI * bench_random(random);
        *direction = (fray_point){cos(angle), sin(angle)};
        if (!is_blocked(field, at, *direction)) {
            break;
        }
    }
    return true;
}
