#include "zone/doors.h"

#include "archive/archive.h"
#include "expr/expr.h"
#include "fray/zone_state.h"
#include "movement/body.h"
#include "movement/movement.h"
#include "state/events.h"
#include "zone/zone.h"

#define WIDEST_BODY (12 * FR_TILE)

bool fr_doors_create(fray_world *world)
{
    size_t count = world->zone->door_count;
    fr_door_state *doors = count ? fr_store_allocate(&world->store, count, sizeof *doors) : NULL;
    for (size_t i = 0; doors && i < count; i++) {
        doors[i] = (fr_door_state){.is_open = world->zone->doors[i].open, .closes = FR_NEVER};
    }
    world->zone_state->doors = doors;
    return doors || count == 0;
}

const fr_door *fr_door_find(const fray_world *world, const char *id)
{
    for (size_t i = 0; id && i < world->zone->door_count; i++) {
        if (fray_id_compare(world->zone->doors[i].id, id) == 0) {
            return &world->zone->doors[i];
        }
    }
    return NULL;
}

static fr_door_state *state_of(const fray_world *world, const fr_door *door)
{
    return &world->zone_state->doors[door - world->zone->doors];
}

bool fr_door_is_open(const fray_world *world, const fr_door *door)
{
    return state_of(world, door)->is_open;
}

bool fray_world_door_is_open(const fray_world *world, size_t door)
{
    return world && door < world->zone->door_count && world->zone_state->doors[door].is_open;
}

static void draw(fray_world *world, const fr_door *door)
{
    fray_tile tile = fr_door_is_open(world, door) ? FRAY_TILE_OPEN : FRAY_TILE_WALL;
    for (int32_t y = door->y_min; !fr_is_host_zone(world) && y <= door->y_max; y++) {
        for (int32_t x = door->x_min; x <= door->x_max; x++) {
            fr_move_set_tile(world, x, y, tile);
        }
    }
}

void fr_door_set(fray_world *world, const fr_door *door, bool is_open, fr_index by)
{
    fr_door_state *state = state_of(world, door);
    state->closes = is_open && door->closes_after > 0 ? world->now + door->closes_after : FR_NEVER;
    if (state->is_open == is_open) {
        return;
    }
    state->is_open = is_open;
    fray_event *event = fr_emit(world, FRAY_EVENT_DOOR, by, FR_NOBODY);
    event->text = door->name;
    event->value = is_open;
    event->amount = (double)(door - world->zone->doors);
    fr_event_at(event, fr_box_center(*door->region, 0));
    draw(world, door);
}

typedef struct doorway {
    const fray_world *world;
    const fr_box *region;
    bool is_blocked;
} doorway;

static bool note_if_in_the_way(void *context, fr_index index)
{
    doorway *way = context;
    fr_length gap =
        fr_distance_outside(way->world, *way->region, fr_position_of(way->world, index));
    way->is_blocked |= fr_is_active(way->world, index) && gap < way->world->bodies[index].radius;
    return !way->is_blocked;
}

static bool is_blocked(const fray_world *world, const fr_door *door)
{
    const fr_box *box = door->region;
    doorway way = {world, box, false};
    fr_length reach = (box->x_max - box->x_min) / 2 + (box->y_max - box->y_min) / 2 + WIDEST_BODY;
    fr_visit_column(world, fr_flat(fr_box_center(*box, 0)), reach, note_if_in_the_way, &way);
    return way.is_blocked;
}

fray_refusal fr_door_use(fray_world *world, fr_index player, const fr_door *door, bool opens)
{
    if (fr_door_is_open(world, door) == opens) {
        return FRAY_REFUSAL_NONE;
    }
    if (!fr_expr_require(world, door->condition, door->refusal, fr_scope_of(player, player))) {
        return FRAY_REFUSAL_CONDITION;
    }
    if (!opens && is_blocked(world, door)) {
        fr_give_reason(world, player, "Someone is in the way.");
        return FRAY_REFUSAL_STATE;
    }
    fr_door_set(world, door, opens, player);
    return FRAY_REFUSAL_NONE;
}

void fr_doors_upkeep(fray_world *world)
{
    for (size_t i = 0; i < world->zone->door_count; i++) {
        const fr_door *door = &world->zone->doors[i];
        fr_door_state *state = state_of(world, door);
        if (state->needs_drawing) {
            state->needs_drawing = false;
            draw(world, door);
        }
        if (state->closes <= world->now && !is_blocked(world, door)) {
            fr_door_set(world, door, false, FR_NOBODY);
        }
    }
}

fr_time fr_doors_next_change(const fray_world *world)
{
    fr_time next = FR_NEVER;
    for (size_t i = 0; i < world->zone->door_count; i++) {
        const fr_door *door = &world->zone->doors[i];
        const fr_door_state *state = state_of(world, door);
        if (state->needs_drawing) {
            return world->now;
        }
        if (state->closes > world->now || !is_blocked(world, door)) {
            next = fr_min(next, state->closes);
        }
    }
    return next;
}

/* By id, since a reload may add and remove doors. */
void fr_doors_archive(fr_archive *archive, fray_world *world)
{
    uint32_t count = (uint32_t)world->zone->door_count;
    fr_archive_count(archive, &count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_loading = fr_archive_is_loading(archive);
        fr_door saved = is_loading ? (fr_door){0} : world->zone->doors[i];
        fr_door_state state = is_loading ? (fr_door_state){0} : world->zone_state->doors[i];
        fr_archive_text(archive, &saved.id);
        fr_archive_bool(archive, &saved.open);
        fr_archive_bool(archive, &state.is_open);
        fr_archive_bool(archive, &state.needs_drawing);
        fr_archive_time(archive, &state.closes);
        const fr_door *door = is_loading ? fr_door_find(world, saved.id) : NULL;
        if (door) {
            state.needs_drawing |= door->open != saved.open;
            *state_of(world, door) = state;
        }
    }
}
