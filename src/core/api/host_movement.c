/* The public calls of a host zone: placing creatures, and reading their wishes. */
#include "fray/host_movement.h"

#include "movement/movement.h"

#include <string.h>

/* By its bits, which order as the magnitudes do and put NaN last, even under -ffast-math. */
static bool is_in_range(float value)
{
    const float limit = FRAY_MAX_COORDINATE;
    uint32_t bits;
    uint32_t limit_bits;
    memcpy(&bits, &value, sizeof bits);
    memcpy(&limit_bits, &limit, sizeof limit_bits);
    return (bits & INT32_MAX) <= limit_bits;
}

static bool is_valid(const fray_placement *placement)
{
    return is_in_range(placement->x) && is_in_range(placement->y) &&
           is_in_range(placement->height) && is_in_range(placement->facing_x) &&
           is_in_range(placement->facing_y) &&
           !(placement->flags & ~(uint32_t)(FRAY_ORDER_SPRINT | FRAY_ORDER_PUSHED));
}

/* Scaling by a power of two and truncating are the same in every rounding mode. */
static fr_length length_from(float value)
{
    return (fr_length)(value * FR_TILE);
}

fray_status fray_world_place(fray_world *world, const fray_placement *placements, size_t count)
{
    if (!world || !fr_is_host_zone(world) || (count > 0 && !placements)) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (world->is_stepping) {
        return FRAY_ERROR_BUSY;
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_valid(&placements[i])) {
            return FRAY_ERROR_ARGUMENT;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const fray_placement *given = &placements[i];
        fr_index index = fr_index_of(world, given->entity);
        if (index != FR_NOBODY) {
            fr_position at = {length_from(given->x), length_from(given->y),
                              length_from(given->height)};
            fr_point facing = {length_from(given->facing_x), length_from(given->facing_y)};
            fr_move_place(world, index, at, facing, given->flags);
        }
    }
    return FRAY_OK;
}

static float length_out(fr_length length)
{
    return (float)length / FR_TILE;
}

/* In place: building a struct and then copying it stalls the processor. */
static void write_wish(const fray_world *world, fr_index index, fray_wish *out)
{
    static const fr_wish stand = {.pace = FR_ONE};
    const fr_body *body = &world->bodies[index];
    const fr_wish *current = fr_move_wish(world, index);
    const fr_wish *wish = current ? current : &stand;
    fr_position to = current ? current->to : fr_position_of(world, index);
    out->entity = fr_entity_at(world, index);
    out->target = wish->target;
    out->x = length_out(to.x);
    out->y = length_out(to.y);
    out->height = length_out(to.height);
    out->stop_distance = length_out(wish->stop_distance);
    out->speed = length_out(fr_move_wish_speed(world, index, wish));
    out->facing_x = length_out(body->facing.x);
    out->facing_y = length_out(body->facing.y);
    out->type = wish->type;
    out->flags = (uint16_t)((wish->is_sprint ? FRAY_WISH_SPRINT : 0) |
                            (body->is_exhausted ? FRAY_WISH_EXHAUSTED : 0));
}

size_t fray_world_wishes(const fray_world *world, fray_wish *wishes, size_t capacity)
{
    size_t count = world && fr_is_host_zone(world) ? world->index_limit : 0;
    for (fr_index index = 0; wishes && index < count && index < capacity; index++) {
        wishes[index] = (fray_wish){0};
        if (fr_bits_has(world->present, index)) {
            write_wish(world, index, &wishes[index]);
        }
    }
    return count;
}
