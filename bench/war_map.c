/* The war's ground, and where its camps are. */
#include "fray/fray.h"
#include "space/moving_ai.h"
#include "war.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* The generated map is as large as Aftershock, and has as many tiles of wall. */
    GENERATED_SIDE = 512,
    GENERATED_WALLS = 96068,
    LONGEST_WALL = 40,

    SHORTEST_MARCH = 25, /* between the camps of a front, as the crow flies */
    LONGEST_MARCH = 40,
    LONGEST_PATH = 80,
    FRIENDLY_GAP = 12, /* between any two camps of one army */
    HOSTILE_GAP = 20,
    MAX_TRIES = 1000000
};

static size_t count_walls(const battle_field *field)
{
    size_t walls = 0;
    for (int32_t i = 0; i < field->side * field->side; i++) {
        walls += field->tiles[i] != FRAY_TILE_OPEN;
    }
    return walls;
}

static void generate_ground(battle_field *field, uint64_t *random)
{
    field->side = GENERATED_SIDE;
    field->tiles = bench_allocate(GENERATED_SIDE, GENERATED_SIDE);
    while (count_walls(field) < GENERATED_WALLS) {
        battle_field_add_wall(field, LONGEST_WALL, random);
    }
}

static bool read_ground(battle_field *field, const char *folder)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/Aftershock.map", folder);
    moving_ai_map map;
    bool is_read = moving_ai_read(&map, path);
    if (is_read) {
        bench_require(map.width == map.height, "Aftershock.map is not square");
        field->side = map.width;
        field->tiles = map.tiles;
        map.tiles = NULL;
    }
    moving_ai_free(&map);
    return is_read;
}

static bool is_open_ground(const battle_field *field, fray_point camp)
{
    int32_t left = (int32_t)camp.x - WAR_CAMP_SIDE / 2;
    int32_t top = (int32_t)camp.y - WAR_CAMP_SIDE / 2;
    for (int32_t y = top; y < top + WAR_CAMP_SIDE; y++) {
        for (int32_t x = left; x < left + WAR_CAMP_SIDE; x++) {
            bool is_inside = x >= 0 && y >= 0 && x < field->side && y < field->side;
            if (!is_inside || field->tiles[y * field->side + x] != FRAY_TILE_OPEN) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a camp is on open ground, and clear of those of the earlier fronts. */
static bool has_room(const war_map *map, int front, int army)
{
    fray_point camp = map->camps[front][army];
    for (int earlier = 0; earlier < front; earlier++) {
        for (int side = 0; side < WAR_ARMIES; side++) {
            fray_point other = map->camps[earlier][side];
            if (hypot(other.x - camp.x, other.y - camp.y) <
                (side == army ? FRIENDLY_GAP : HOSTILE_GAP)) {
                return false;
            }
        }
    }
    return is_open_ground(&map->field, camp);
}

static bool is_within_a_march(fray_world *level, const fray_point camps[WAR_ARMIES])
{
    fray_path path = fray_path_defaults();
    path.from = camps[0];
    path.to = camps[1];
    bench_require(fray_world_find_path(level, &path) == FRAY_OK, "finding a path failed");
    return !path.is_partial && path.length <= LONGEST_PATH;
}

static void place_front(war_map *map, fray_world *level, int front, uint64_t *random)
{
    fray_point *camps = map->camps[front];
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        camps[0].x = floor(bench_random(random) * map->field.side);
        camps[0].y = floor(bench_random(random) * map->field.side);
        camps[1].x = camps[0].x + floor((2 * bench_random(random) - 1) * LONGEST_MARCH);
        camps[1].y = camps[0].y + floor((2 * bench_random(random) - 1) * LONGEST_MARCH);
        double march = hypot(camps[1].x - camps[0].x, camps[1].y - camps[0].y);
        if (march >= SHORTEST_MARCH && march <= LONGEST_MARCH && has_room(map, front, 0) &&
            has_room(map, front, 1) && is_within_a_march(level, camps)) {
            return;
        }
    }
    bench_require(false, "the map has no room for the camps");
}

static void place_camps(war_map *map, uint64_t *random)
{
    fray_content *content = battle_field_load(&map->field, WAR_CONTENT, "");
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    fray_world *level = NULL;
    bench_require(fray_world_create(&def, &level) == FRAY_OK, "cannot create the level");
    for (int front = 0; front < WAR_FRONTS; front++) {
        place_front(map, level, front, random);
    }
    fray_world_destroy(level);
    fray_content_destroy(content);
}

static fray_point point_in(fray_point camp, uint64_t *random)
{
    camp.x += (bench_random(random) - 0.5) * (WAR_CAMP_SIDE - 1);
    camp.y += (bench_random(random) - 0.5) * (WAR_CAMP_SIDE - 1);
    return camp;
}

static void place_agents(war_map *map, uint64_t *random)
{
    battle_field *field = &map->field;
    field->agent_count = field->target_count = WAR_NPCS;
    field->agents = bench_allocate(WAR_NPCS, sizeof(fray_point));
    field->targets = bench_allocate(WAR_NPCS, sizeof(fray_point));
    for (int i = 0; i < WAR_NPCS; i++) {
        int company = i / WAR_COMPANY_SIZE;
        const fray_point *camps = map->camps[company / WAR_ARMIES];
        field->agents[i] = point_in(camps[company % WAR_ARMIES], random);
        field->targets[i] = point_in(camps[(company + 1) % WAR_ARMIES], random);
    }
}

void war_map_make(war_map *map, const char *folder)
{
    uint64_t random = 1;
    *map = (war_map){0};
    map->is_generated = !read_ground(&map->field, folder);
    if (map->is_generated) {
        generate_ground(&map->field, &random);
    }
    place_camps(map, &random);
    place_agents(map, &random);
}
