/*
 * The server benchmark's world: the battle's ground and creatures, and a gate.
 *
 * Every new player starts at one point. So that is a small zone, ringed with warps that lead all
 * over the field: a bot sees no monster there, sets out in its own direction, and walks into one.
 */
#include "battle.h"
#include "server.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 512,
    PLACES_ACROSS = 16,
    WARPS_TO_A_SIDE = PLACES_ACROSS * PLACES_ACROSS / 4,
    GATE_CENTER = 4,
    GATE_RADIUS = 2
};

/* Those who fight hand to hand attack on sight. The others wait to be attacked. */
static const struct {
    const char *mob, *temper;
} kinds[] = {
    {"soldier", "aggressive"}, {"rogue", "aggressive"}, {"defender", "aggressive"},
    {"archer", "defensive"},   {"caster", "defensive"}, {"healer", "defensive"},
};

enum {
    KIND_COUNT = sizeof kinds / sizeof *kinds
};

/* From the first line that starts with `start`. */
static void copy_lines(FILE *out, const char *path, const char *start)
{
    FILE *in = fopen(path, "r");
    bench_require(in != NULL, "cannot read the benchmarks' content");
    char line[256];
    bool has_started = false;
    while (fgets(line, sizeof line, in) != NULL) {
        has_started = has_started || strncmp(line, start, strlen(start)) == 0;
        (void)fputs(has_started ? line : "", out);
    }
    (void)fclose(in);
}

static void write_mobs(FILE *out)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        (void)fprintf(out, "[mob.wild_%s]\nextends = '%s'\ntemper = '%s'\nbehavior = 'wander'\n",
                      kinds[i].mob, kinds[i].mob, kinds[i].temper);
    }
}

static void write_field(FILE *out)
{
    battle_field field = battle_field_make(SIDE, 0, 0);
    (void)fputs("[zone.field]\nrows = '''\n", out);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        (void)fputc(field.tiles[i] == FRAY_TILE_OPEN ? '.' : '#', out);
        (void)fputs(i % SIDE == SIDE - 1 ? "\n" : "", out);
    }
    (void)fputs("'''\n", out);
    for (size_t i = 0; i < KIND_COUNT; i++) {
        (void)fprintf(out, "[[zone.field.spawners]]\nmob = 'wild_%s'\ncount = %zu\n", kinds[i].mob,
                      (SERVER_NPCS + i) / KIND_COUNT);
    }
    battle_field_free(&field);
}

/* Each takes an equal angle, as seen from the centre. */
static void write_warp(FILE *out, int number, fray_point to)
{
    int side = number / WARPS_TO_A_SIDE;
    double angle = M_PI / 2 / WARPS_TO_A_SIDE;
    double start = angle * (number % WARPS_TO_A_SIDE) - M_PI / 4;
    double low = GATE_CENTER + GATE_RADIUS * tan(start);
    double high = GATE_CENTER + GATE_RADIUS * tan(start + angle);
    double edge = side % 2 == 0 ? 0 : GATE_CENTER + GATE_RADIUS;
    double depth = GATE_CENTER - GATE_RADIUS;
    /* The ends take in the corners. */
    low = number % WARPS_TO_A_SIDE == 0 && side < 2 ? 0 : low;
    high = (number + 1) % WARPS_TO_A_SIDE == 0 && side < 2 ? 2 * GATE_CENTER : high;
    fray_rect region = side < 2 ? (fray_rect){low, edge, high, edge + depth}
                                : (fray_rect){edge, low, edge + depth, high};
    (void)fprintf(out, "[[zone.gate.warps]]\nregion = [%f, %f, %f, %f]\nto = [%f, %f, 'field']\n",
                  region.x_min, region.y_min, region.x_max, region.y_max, to.x, to.y);
}

static void write_gate(FILE *out, bool is_one_spot)
{
    const double spacing = (double)SIDE / PLACES_ACROSS;
    (void)fprintf(out, "[zone.gate]\nsize = [%d, %d]\nstart = [%d, %d]\n", 2 * GATE_CENTER,
                  2 * GATE_CENTER, GATE_CENTER, GATE_CENTER);
    for (int i = 0; i < PLACES_ACROSS * PLACES_ACROSS; i++) {
        int column = is_one_spot ? PLACES_ACROSS / 2 : i % PLACES_ACROSS;
        int row = is_one_spot ? PLACES_ACROSS / 2 : i / PLACES_ACROSS;
        write_warp(out, i, (fray_point){(column + 0.5) * spacing, (row + 0.5) * spacing});
    }
}

void server_write_world(const char *path, bool is_one_spot)
{
    FILE *out = fopen(path, "w");
    bench_require(out != NULL, "cannot write the server's world");
    copy_lines(out, FRAY_SOURCE_DIR "/bench/server.toml", "[world]");
    copy_lines(out, FRAY_SOURCE_DIR "/bench/battle.toml", "[mob.");
    write_mobs(out);
    write_field(out);
    write_gate(out, is_one_spot);
    bench_require(fclose(out) == 0, "cannot write the server's world");
}
