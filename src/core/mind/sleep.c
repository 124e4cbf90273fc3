/*
 * NPCs that are far from every player sleep, and cost nothing.
 *
 * The zone is divided into sectors, each with a list of its sleepers. The work of a tick grows with
 * the number of sectors that hold players, and not with the number of sleepers.
 */
#include "mind/sleep.h"

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "mind/extra.h"
#include "mind/home.h"
#include "mind/mind.h"
#include "mind/shared.h"
#include "movement/movement.h"

enum {
    MAX_SECTORS_ACROSS = 128,
    SECTORS_IN_SLEEP_DISTANCE = 4,
    MIN_SECTOR_SIZE = 2 * FR_TILE
};

static bool has_sleep(const fray_world *world)
{
    return !world->keep_awake;
}

/* Sectors divide the side evenly, so that they line up at the edges of a zone that wraps. */
static int32_t sectors_across(const fray_world *world, int32_t tiles, fr_length *side)
{
    int64_t wanted = world->settings->sleep_distance / SECTORS_IN_SLEEP_DISTANCE;
    int64_t length = (int64_t)tiles * FR_TILE;
    int64_t count = fr_clamp(length / fr_max(wanted, MIN_SECTOR_SIZE), 1, MAX_SECTORS_ACROSS);
    *side = (fr_length)((length + count - 1) / count);
    return (int32_t)count;
}

bool fr_sleep_create(fray_world *world)
{
    fr_minds_shared *shared = world->minds_shared;
    if (!has_sleep(world)) {
        return true;
    }
    /* A host zone has no size, so its sectors cover every position that is allowed. */
    bool is_unbounded = fr_is_host_zone(world);
    int32_t width = is_unbounded ? 2 * FRAY_MAX_COORDINATE : world->zone->width;
    int32_t height = is_unbounded ? 2 * FRAY_MAX_COORDINATE : world->zone->height;
    shared->sector_origin = is_unbounded ? -FR_MAX_COORDINATE : 0;
    shared->sector_columns = sectors_across(world, width, &shared->sector_width);
    shared->sector_rows = sectors_across(world, height, &shared->sector_height);
    uint32_t count = (uint32_t)(shared->sector_columns * shared->sector_rows);
    if (!FR_RESERVE(&world->store, shared->sectors, count)) {
        return false;
    }
    shared->sectors.count = count;
    FR_EACH (fr_sector, sector, shared->sectors) {
        *sector = (fr_sector){-1, -1, FR_NOBODY};
    }
    return true;
}

static int32_t column_of(const fr_minds_shared *shared, fr_point point)
{
    return (int32_t)fr_clamp((point.x - shared->sector_origin) / shared->sector_width, 0,
                             shared->sector_columns - 1);
}

static int32_t row_of(const fr_minds_shared *shared, fr_point point)
{
    return (int32_t)fr_clamp((point.y - shared->sector_origin) / shared->sector_height, 0,
                             shared->sector_rows - 1);
}

static fr_sector *sector_at(const fr_minds_shared *shared, fr_point point)
{
    return &shared->sectors
                .items[row_of(shared, point) * shared->sector_columns + column_of(shared, point)];
}

static void link_sleeper(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_sector *sector = sector_at(world->minds_shared, mind->spot);
    mind->previous_sleeper = FR_NOBODY;
    mind->next_sleeper = sector->first_sleeper;
    if (sector->first_sleeper != FR_NOBODY) {
        world->minds[sector->first_sleeper].previous_sleeper = npc;
    }
    sector->first_sleeper = npc;
    fr_bits_remove(world->awake, npc);
}

void fr_sleep_forget(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (!fr_mind_has_flag(mind, FR_MIND_ASLEEP)) {
        return;
    }
    fr_mind_set_flag(mind, FR_MIND_ASLEEP, false);
    if (mind->next_sleeper != FR_NOBODY) {
        world->minds[mind->next_sleeper].previous_sleeper = mind->previous_sleeper;
    }
    if (mind->previous_sleeper != FR_NOBODY) {
        world->minds[mind->previous_sleeper].next_sleeper = mind->next_sleeper;
    } else {
        sector_at(world->minds_shared, mind->spot)->first_sleeper = mind->next_sleeper;
    }
}

static void wake(fray_world *world, fr_index npc)
{
    fr_mind_set_flag(&world->minds[npc], FR_MIND_ASLEEP, false);
    fr_mind_set_flag(&world->minds[npc], FR_MIND_JUST_WOKEN, true);
    fr_bits_add(world->awake, npc);
    fr_think_soon(world, npc);
}

void fr_mind_wake(fray_world *world, fr_index npc)
{
    if (!fr_bits_has(world->awake, npc) && fr_mind_has_flag(&world->minds[npc], FR_MIND_ASLEEP)) {
        fr_sleep_forget(world, npc);
        wake(world, npc);
    }
}

void fr_sleep_restore(fray_world *world, fr_index npc)
{
    if (!fr_mind_has_flag(&world->minds[npc], FR_MIND_ASLEEP)) {
        fr_bits_add(world->awake, npc);
    } else if (has_sleep(world)) {
        link_sleeper(world, npc);
    } else {
        wake(world, npc);
    }
}

/* The columns or rows that lie within the sleep distance of one. */
typedef struct span {
    int32_t first;
    int32_t count;
} span;

static span span_around(const fray_world *world, int32_t middle, fr_length side, int32_t limit)
{
    int32_t reach = (int32_t)fr_min((world->settings->sleep_distance - 1) / side + 1, limit);
    if (world->zone->wrap) {
        return (span){(middle - reach + limit) % limit, (int32_t)fr_min(2 * reach + 1, limit)};
    }
    int32_t first = (int32_t)fr_max(middle - reach, 0);
    return (span){first, (int32_t)fr_min(middle + reach + 1, limit) - first};
}

static int32_t span_at(span range, int32_t step, int32_t limit)
{
    int32_t position = range.first + step;
    return position < limit ? position : position - limit;
}

static void wake_around(fray_world *world, fr_point point)
{
    fr_minds_shared *shared = world->minds_shared;
    int32_t width = shared->sector_columns;
    int32_t height = shared->sector_rows;
    span columns = span_around(world, column_of(shared, point), shared->sector_width, width);
    span rows = span_around(world, row_of(shared, point), shared->sector_height, height);
    for (int32_t y = 0; y < rows.count; y++) {
        int32_t row_start = span_at(rows, y, height) * width;
        for (int32_t x = 0; x < columns.count; x++) {
            fr_sector *sector = &shared->sectors.items[row_start + span_at(columns, x, width)];
            sector->near_player = world->ticks;
            while (sector->first_sleeper != FR_NOBODY) {
                fr_mind_wake(world, sector->first_sleeper);
            }
        }
    }
}

void fr_sleep_run(fray_world *world)
{
    if (!has_sleep(world)) {
        return;
    }
    FR_EACH_BIT (player, world->players, world->index_limit) {
        fr_sector *sector = sector_at(world->minds_shared, world->bodies[player].position);
        if (sector->had_player != world->ticks) {
            sector->had_player = world->ticks;
            wake_around(world, world->bodies[player].position);
        }
    }
}

static bool is_busy(const fray_world *world, fr_index npc)
{
    const fr_mind *mind = &world->minds[npc];
    fr_index owner = fr_leash_holder(world, npc);
    bool is_following = owner != FR_NOBODY && fr_bits_has(world->awake, owner);
    return is_following || fr_is_fighting(world, npc) || mind->react_at != FR_NEVER ||
           fr_is_casting(world, npc) || (mind->extra && mind->extra->planned_defence.defence) ||
           fr_aura_has_timed(world, npc);
}

bool fr_sleep_try(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_point position = world->bodies[npc].position;
    /* It stays awake for one tick, so that whatever woke it can take effect. */
    bool was_just_woken = fr_mind_has_flag(mind, FR_MIND_JUST_WOKEN);
    fr_mind_set_flag(mind, FR_MIND_JUST_WOKEN, false);
    if (!has_sleep(world) || was_just_woken ||
        sector_at(world->minds_shared, position)->near_player == world->ticks ||
        is_busy(world, npc)) {
        return false;
    }
    fr_move_stop(world, npc);
    fr_mind_set_flag(mind, FR_MIND_WALKING, false);
    fr_mind_set_flag(mind, FR_MIND_ASLEEP, true);
    mind->spot = position;
    link_sleeper(world, npc);
    fr_decide(world, npc, FR_REASON_ASLEEP);
    return true;
}
