/*
 * The predictor as the page calls it: numbers in, and numbers out through one array, so that no
 * TypeScript depends on how a struct is laid out. src/predict/core.ts is the other half.
 */
#include "fray/predict.h"

#include "export.h"

#include <stdlib.h>
#include <string.h>

/* A WebAssembly instance serves one page, which is in one zone at a time. */
static fray_predictor *predictor;
static fray_interpolator *interpolator;
static uint32_t last_sequence;
static void *inbox;
static double results[32];

#define GIVE(...) memcpy(results, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

EXPORT(results) const double *results_address(void)
{
    return results;
}

/* Room for the bytes that the next call reads; null if there is none. */
EXPORT(inbox) void *reserve_inbox(size_t size)
{
    free(inbox);
    inbox = malloc(size + 1);
    return inbox;
}

EXPORT(statusName) const char *status_name(fray_status status)
{
    return fray_status_name(status);
}

/* The inbox holds the rules, then the tiles. */
EXPORT(enterZone) fray_status enter_zone(size_t rules_size, size_t tile_count)
{
    fray_predictor_destroy(predictor);
    fray_interpolator_destroy(interpolator);
    predictor = NULL;
    interpolator = NULL;

    fray_predictor_def def = fray_predictor_defaults();
    def.rules = inbox;
    def.rules_size = rules_size;
    def.tiles = (const uint8_t *)inbox + rules_size;
    def.tile_count = tile_count;
    def.last_sequence = last_sequence;
    fray_status status = fray_predictor_create(&def, &predictor);
    return status == FRAY_OK ? fray_interpolator_create(&def, &interpolator) : status;
}

EXPORT(reconcile) fray_status reconcile(size_t size)
{
    return fray_predictor_reconcile(predictor, inbox, size);
}

EXPORT(setTile) fray_status set_tile(int32_t x, int32_t y, fray_tile tile)
{
    return fray_predictor_set_tile(predictor, x, y, tile);
}

EXPORT(steer) fray_status steer(double x, double y, bool sprint)
{
    return fray_predictor_steer(predictor, (fray_point){x, y}, sprint);
}

EXPORT(walkTo) fray_status walk_to(double x, double y)
{
    return fray_predictor_walk_to(predictor, (fray_point){x, y});
}

EXPORT(order)
fray_status order(fray_order_type type, fray_def def, uint32_t value, bool has_point, double x,
                  double y)
{
    fray_order given = {.type = type, .def = def, .value = value, .point = {x, y}};
    given.flags = has_point ? FRAY_ORDER_AT_POINT : 0;
    return fray_predictor_order(predictor, &given);
}

EXPORT(advance) void advance(double seconds)
{
    fray_predictor_advance(predictor, seconds);
    fray_interpolator_advance(interpolator, seconds);
}

EXPORT(nextInput) bool next_input(void)
{
    fray_input input;
    if (!fray_predictor_next_input(predictor, &input)) {
        return false;
    }
    last_sequence = input.sequence;
    GIVE(input.sequence, input.direction.x, input.direction.y, input.sprint,
         (double)input.order_count);
    return true;
}

EXPORT(prediction) bool prediction(void)
{
    fray_prediction now = {.struct_size = sizeof now};
    if (fray_predictor_get(predictor, &now) != FRAY_OK) {
        return false;
    }
    GIVE(now.picture.x, now.picture.y, now.facing.x, now.facing.y, now.mp, now.ep, now.is_sprinting,
         now.is_walking, now.is_led, now.casting, now.cast_duration, now.cast_remaining,
         now.unanswered_inputs, now.queued_inputs, now.input_lag, now.correction_count,
         now.last_correction, now.largest_correction);
    return true;
}

EXPORT(check) fray_refusal check(fray_def ability)
{
    return fray_predictor_check(predictor, ability, &results[0]);
}

EXPORT(charges) int32_t charges(fray_def ability)
{
    return fray_predictor_charges(predictor, ability);
}

/* Negative for a pool that is not predicted. */
EXPORT(level) double level(uint32_t pool)
{
    fray_pool_state state;
    return fray_predictor_pool(predictor, pool, &state) == FRAY_OK ? state.value : -1;
}

EXPORT(hasSight) bool has_sight(double x, double y)
{
    return fray_predictor_has_sight(predictor, (fray_point){x, y});
}

EXPORT(beginSnapshot) void begin_snapshot(uint64_t tick)
{
    fray_interpolator_begin(interpolator, tick);
}

EXPORT(place) fray_status place(uint32_t slot, double x, double y, bool jumps)
{
    return fray_interpolator_place(interpolator, slot, (fray_point){x, y}, jumps);
}

EXPORT(picture) void picture(uint32_t slot)
{
    fray_point point = fray_interpolator_picture(interpolator, slot);
    GIVE(point.x, point.y);
}
