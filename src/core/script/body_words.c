/* The words for where a creature is: its position, its facing, distances and sight. */
#include "script/vocabulary.h"

#include "combat/cast.h"
#include "movement/body.h"
#include "movement/movement.h"
#include "state/sheet.h"

/* To four decimals, so that a body placed at 5.3 reads as 5.3 although lengths are binary. */
static fr_value tiles(fr_length length)
{
    return fr_number(fr_round_to(length * FR_ONE / FR_TILE, FR_ONE / 10000));
}

enum {
    X,
    Y,
    HEIGHT,
    FACING_X,
    FACING_Y,
    SPEED
};

static fr_value read_length(const fr_call *call)
{
    const fr_body *body = &call->world->bodies[call->receiver];
    const fr_length lengths[] = {[X] = body->position.x,
                                 [Y] = body->position.y,
                                 [HEIGHT] = fr_position_of(call->world, call->receiver).height,
                                 [FACING_X] = body->facing.x,
                                 [FACING_Y] = body->facing.y,
                                 [SPEED] = body->speed};
    return tiles(lengths[fr_variant_of(call)]);
}

static fr_value read_distance(const fr_call *call)
{
    const fray_world *world = call->world;
    return tiles(fr_distance(world, fr_position_of(world, call->receiver),
                             fr_position_of(world, fr_creature_argument(call))));
}

static fr_length coordinate_argument(const fr_call *call, size_t index)
{
    fr_fixed most = FRAY_MAX_ZONE_SIDE * FR_ONE;
    return fr_length_from_fixed(
        fr_clamp(call->arguments[index].number, fr_is_host_zone(call->world) ? -most : 0, most));
}

static fr_value read_distance_to(const fr_call *call)
{
    fr_position from = fr_position_of(call->world, call->receiver);
    fr_position to = {coordinate_argument(call, 0), coordinate_argument(call, 1),
                      fr_call_has(call, 2) ? coordinate_argument(call, 2) : from.height};
    return tiles(fr_distance(call->world, from, to));
}

static fr_value read_in_reach(const fr_call *call)
{
    const fray_world *world = call->world;
    fray_def ability =
        fr_call_has(call, 1) ? call->arguments[1].id : fr_attack_of(world, call->receiver);
    fr_length range = ability ? fr_cast_range(world, call->receiver, ability) : 0;
    return fr_truth(fr_reach(world, call->receiver, fr_creature_argument(call), range) ==
                    FRAY_REFUSAL_NONE);
}

/* Whether the other is in the half of the plane that lies ahead. */
static fr_value read_faces(const fr_call *call)
{
    const fray_world *world = call->world;
    fr_point offset = fr_offset(world, fr_position_of(world, call->receiver),
                                fr_position_of(world, fr_creature_argument(call)));
    return fr_truth(fr_dot(offset, world->bodies[call->receiver].facing) >= 0);
}

static fr_value read_can_see(const fr_call *call)
{
    const fray_world *world = call->world;
    return fr_truth(fr_has_sight(world, fr_position_of(world, call->receiver),
                                 fr_position_of(world, fr_creature_argument(call))));
}

const fr_word fr_body_words[] = {
    {"x", FR_TYPE_NUMBER, .read = read_length, .variant = X},
    {"y", FR_TYPE_NUMBER, .read = read_length, .variant = Y},
    {"height", FR_TYPE_NUMBER, .read = read_length, .variant = HEIGHT, .yields = true},
    {"facing_x", FR_TYPE_NUMBER, .read = read_length, .variant = FACING_X},
    {"facing_y", FR_TYPE_NUMBER, .read = read_length, .variant = FACING_Y},
    {"speed", FR_TYPE_NUMBER, .read = read_length, .variant = SPEED},
    {"distance", FR_TYPE_NUMBER, .read = read_distance, FR_TAKES(FR_NEEDS("other", CREATURE))},
    {"distance_to", FR_TYPE_NUMBER, .read = read_distance_to,
     FR_TAKES(FR_NEEDS("x", NUMBER), FR_NEEDS("y", NUMBER), FR_MAY_HAVE("height", NUMBER))},
    {"in_reach", FR_TYPE_BOOL, .read = read_in_reach,
     FR_TAKES(FR_NEEDS("other", CREATURE), FR_MAY_HAVE("ability", ABILITY))},
    {"can_see", FR_TYPE_BOOL, .read = read_can_see, FR_TAKES(FR_NEEDS("other", CREATURE))},
    {"faces", FR_TYPE_BOOL, .read = read_faces, FR_TAKES(FR_NEEDS("other", CREATURE)),
     .yields = true},
    {0},
};
