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

#define TURNS_PER_SECOND 0.5

static int32_t random_below(uint64_t *random, int32_t limit)
{
    return (int32_t)(bench_random(random) * limit);
}

void battle_field_add_wall(battle_field *field, int32_t longest_side, uint64_t *random)
{
    int32_t width = SHORTEST_SIDE + random_below(random, longest_side - SHORTEST_SIDE + 1);
    int32_t height = SHORTEST_SIDE + random_below(random, longest_side - SHORTEST_SIDE + 1);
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
        battle_field_add_wall(&field, LONGEST_SIDE, &random);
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

static bool is_blocked(const battle_field *field, fray_point at, fray_point direction, double step)
{
    return !has_room(field, (fray_point){at.x + direction.x * step, at.y + direction.y * step});
}

bool battle_steer(const battle_field *field, int32_t tick_rate, fray_point at,
                  fray_point *direction, uint64_t *random)
{
    double step = BATTLE_TARGET_SPEED / tick_rate;
    bool is_standing = direction->x == 0 && direction->y == 0;
    if (bench_random(random) >= TURNS_PER_SECOND / tick_rate && !is_standing &&
        !is_blocked(field, at, *direction, step)) {
        return false;
    }
    for (int tries = 0; tries < 16; tries++) {
        double angle = 2 * M_PI * bench_random(random);
        *direction = (fray_point){cos(angle), sin(angle)};
        if (!is_blocked(field, at, *direction, step)) {
            break;
        }
    }
    return true;
}

static void write_zone(FILE *out, const battle_field *field)
{
    (void)fputs("[zone.field]\nrows = '''\n", out);
    for (int32_t i = 0; i < field->side * field->side; i++) {
        (void)fputc(field->tiles[i] == FRAY_TILE_OPEN ? '.' : '#', out);
        (void)fputs(i % field->side == field->side - 1 ? "\n" : "", out);
    }
    (void)fputs("'''\n", out);
}

fray_content *battle_field_load(const battle_field *field, const char *path, const char *more)
{
    char *text = NULL;
    fray_file file = {.path = "world.toml"};
    FILE *out = open_memstream(&text, &file.size);
    FILE *in = fopen(path, "r");
    bench_require(in && out, "cannot read the benchmark's content");
    for (int c = fgetc(in); c != EOF; c = fgetc(in)) {
        (void)fputc(c, out);
    }
    write_zone(out, field);
    (void)fputs(more, out);
    bench_require(fclose(in) == 0 && fclose(out) == 0, "out of memory");

    file.data = text;
    fray_source source = fray_source_defaults();
    source.files = &file;
    source.file_count = 1;
    fray_content *content = NULL;
    fray_status status = fray_content_load(&source, &content);
    fray_content_print(content, stderr);
    bench_require(status == FRAY_OK, "the benchmark's content does not load");
    free(text);
    return content;
}
