/*
 * The server benchmark's worlds. The main one is the battle's ground and creatures, and a gate.
 *
 * Every new player starts at one point. So that is a small zone, ringed with warps that lead all
 * over the field: a bot sees no monster there, sets out in its own direction, and walks into one.
 */
#include "battle.h"
#include "server.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 512,
    WARPS = 256,
    WARPS_TO_A_SIDE = WARPS / 4,
    GATE_CENTER = 4,
    GATE_RADIUS = 2,
    SLEEPERS_SIDE = 1145, /* for the density of the battle's field */
    EMPTY_SIDE = 32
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

static void write_spawners(FILE *out, int number, size_t npcs)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        (void)fprintf(out, "[[zone.field%d.spawners]]\nmob = 'wild_%s'\ncount = %zu\n", number,
                      kinds[i].mob, (npcs + i) / KIND_COUNT);
    }
}

static void write_field(FILE *out, int number, int32_t side, size_t npcs)
{
    battle_field field = battle_field_make(side, 0, 0);
    (void)fprintf(out, "[zone.field%d]\nrows = '''\n", number);
    for (int32_t i = 0; i < side * side; i++) {
        (void)fputc(field.tiles[i] == FRAY_TILE_OPEN ? '.' : '#', out);
        (void)fputs(i % side == side - 1 ? "\n" : "", out);
    }
    (void)fputs("'''\n", out);
    write_spawners(out, number, npcs);
    battle_field_free(&field);
}

/* Each takes an equal angle, as seen from the centre. */
static void write_warp(FILE *out, int number, int field, fray_point to)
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
    (void)fprintf(out, "[[zone.gate.warps]]\nregion = [%f, %f, %f, %f]\nto = [%f, %f, 'field%d']\n",
                  region.x_min, region.y_min, region.x_max, region.y_max, to.x, to.y, field);
}

/* In each field, the warps lead to the centres of the squares of a grid. */
static void write_gate(FILE *out, int fields, int32_t side, bool is_one_spot)
{
    int places = (WARPS + fields - 1) / fields;
    int across = (int)ceil(sqrt(places));
    int down = (places + across - 1) / across;
    (void)fprintf(out, "[zone.gate]\nsize = [%d, %d]\nstart = [%d, %d]\n", 2 * GATE_CENTER,
                  2 * GATE_CENTER, GATE_CENTER, GATE_CENTER);
    for (int i = 0; i < WARPS; i++) {
        int column = is_one_spot ? across / 2 : i / fields % across;
        int row = is_one_spot ? down / 2 : i / fields / across;
        write_warp(out, i, 1 + i % fields,
                   (fray_point){(column + 0.5) * side / across, (row + 0.5) * side / down});
    }
}

/* Writes all but the zones. `settings` are lines of the table [world]. */
static FILE *open_world(const char *folder, const char *settings)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/world.toml", folder);
    FILE *out = fopen(path, "w");
    bench_require(out != NULL, "cannot write the server's world");
    (void)fprintf(out, "[world]\ntick_rate = %d\nmob_respawn = 1\n%s\n", SERVER_TICK_RATE,
                  settings);
    copy_lines(out, FRAY_SOURCE_DIR "/bench/server.toml", "[class.");
    copy_lines(out, FRAY_SOURCE_DIR "/bench/battle.toml", "[mob.");
    write_mobs(out);
    return out;
}

static void close_world(FILE *out)
{
    bench_require(fclose(out) == 0, "cannot write the server's world");
}

void server_write_battle(const char *folder, int fields, bool is_one_spot)
{
    int32_t side = (int32_t)(SIDE / sqrt(fields));
    FILE *out = open_world(folder, "start_zone = 'gate'\nsleep_distance = 4096 # so none sleeps");
    for (int number = 1; number <= fields; number++) {
        write_field(out, number, side, SERVER_NPCS / (size_t)fields);
    }
    write_gate(out, fields, side, is_one_spot);
    close_world(out);
}

void server_write_sleepers(const char *folder)
{
    FILE *out = open_world(folder, "");
    write_field(out, 1, SLEEPERS_SIDE, SERVER_SLEEPERS);
    close_world(out);
}

void server_write_empty_zones(const char *folder)
{
    FILE *out = open_world(folder, "");
    for (int number = 1; number <= SERVER_EMPTY_ZONES; number++) {
        write_field(out, number, EMPTY_SIDE, 10);
    }
    close_world(out);
}
