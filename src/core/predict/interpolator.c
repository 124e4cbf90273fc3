/*
 * Shows other creatures on a clock that trails the snapshots. A late one stops the clock, which
 * adds just the delay that was lacking; delay that goes unused for a while is taken back.
 */
#include "base/memory.h"
#include "base/sized.h"
#include "fray/world.h"
#include "predict/picture.h"
#include "predict/rules.h"

/* In seconds. */
#define SPARE_DELAY 0.02
#define REVIEW_PERIOD 1.0
#define LONGEST_DELAY 0.5
/* The share by which the clock may run fast or slow. */
#define MOST_HASTE 0.1

struct fray_interpolator {
    fray_allocator allocator;
    fr_terms terms;
    fr_picture *pictures; /* by slot */
    uint32_t capacity;
    bool has_begun;

    /* In ticks since the first snapshot. */
    uint64_t first_tick;
    double latest;
    double previous;
    double clock;
    double least_slack; /* the least that a snapshot was early by, in this review */
    double review_ends;
    double haste;
};

fray_status fray_interpolator_create(const fray_predictor_def *def,
                                     fray_interpolator **interpolator)
{
    fray_predictor_def whole = fray_predictor_defaults();
    fr_terms terms;
    if (!interpolator) {
        return FRAY_ERROR_ARGUMENT;
    }
    *interpolator = NULL;
    bool is_def = fr_sized_read(&whole, sizeof whole, def);
    fray_status status = is_def ? fr_terms_read(&whole, &terms) : FRAY_ERROR_ARGUMENT;
    if (status != FRAY_OK) {
        return status;
    }
    *interpolator = fr_allocate(&whole.allocator, 1, sizeof **interpolator);
    if (!*interpolator) {
        return FRAY_ERROR_MEMORY;
    }
    **interpolator = (fray_interpolator){.allocator = whole.allocator, .terms = terms};
    return FRAY_OK;
}

void fray_interpolator_destroy(fray_interpolator *interpolator)
{
    if (interpolator) {
        fray_allocator allocator = interpolator->allocator;
        fr_release(&allocator, interpolator->pictures, interpolator->capacity, sizeof(fr_picture));
        fr_release(&allocator, interpolator, 1, sizeof *interpolator);
    }
}

static double ticks_in(const fray_interpolator *interpolator, double seconds)
{
    return seconds * interpolator->terms.tick_rate;
}

static double least_of(double a, double b)
{
    return a < b ? a : b;
}

static void review_delay(fray_interpolator *interpolator)
{
    double slack = interpolator->previous - interpolator->clock;
    interpolator->least_slack = least_of(interpolator->least_slack, slack);
    if (interpolator->latest >= interpolator->review_ends) {
        double period = ticks_in(interpolator, REVIEW_PERIOD);
        double unused = interpolator->least_slack - ticks_in(interpolator, SPARE_DELAY);
        interpolator->haste = least_of(unused / period / 2, MOST_HASTE);
        interpolator->least_slack = period;
        interpolator->review_ends = interpolator->latest + period;
    }
}

void fray_interpolator_begin(fray_interpolator *interpolator, uint64_t tick)
{
    if (!interpolator) {
        return;
    }
    if (!interpolator->has_begun) {
        interpolator->has_begun = true;
        interpolator->first_tick = tick;
        interpolator->clock = -1 - ticks_in(interpolator, SPARE_DELAY);
    }
    double latest = (double)(tick - interpolator->first_tick);
    interpolator->previous = least_of(interpolator->latest, latest - 1);
    interpolator->latest = latest;
    review_delay(interpolator);
    /* After a stall, what was missed is skipped. */
    double longest = least_of(ticks_in(interpolator, LONGEST_DELAY), FR_PICTURE_MOVES);
    if (latest - interpolator->clock > longest) {
        interpolator->clock = latest - 1 - ticks_in(interpolator, SPARE_DELAY);
    }
}

static bool reserve(fray_interpolator *interpolator, uint32_t slot)
{
    if (slot < interpolator->capacity) {
        return true;
    }
    uint32_t capacity = 2 * slot + 1;
    fr_picture *pictures = fr_grow(&interpolator->allocator, interpolator->pictures,
                                   interpolator->capacity, capacity, sizeof *pictures);
    if (pictures) {
        interpolator->pictures = pictures;
        interpolator->capacity = capacity;
    }
    return pictures != NULL;
}

fray_status fray_interpolator_place(fray_interpolator *interpolator, uint32_t slot,
                                    fray_point position, bool jumps)
{
    if (!interpolator || !fr_is_finite(position.x) || !fr_is_finite(position.y)) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (slot >= FRAY_MAX_ENTITIES) {
        return FRAY_ERROR_LIMIT;
    }
    if (!reserve(interpolator, slot)) {
        return FRAY_ERROR_MEMORY;
    }
    const fr_zone *zone = &interpolator->terms.zone;
    fr_picture *picture = &interpolator->pictures[slot];
    /* On tiles a body moves all at once, and is shown to take the whole beat over it. */
    double beat = ticks_in(interpolator, fr_time_out(zone->step_time));
    bool is_step = zone->movement == FRAY_MOVEMENT_TILE;
    double duration = is_step ? beat : interpolator->latest - interpolator->previous;
    if (jumps) {
        fr_picture_jump(picture, position);
    } else {
        fr_picture_move(picture, zone, position, interpolator->previous, duration);
    }
    return FRAY_OK;
}

void fray_interpolator_advance(fray_interpolator *interpolator, double seconds)
{
    if (interpolator && seconds > 0) {
        double ticks = ticks_in(interpolator, seconds) * (1 + interpolator->haste);
        interpolator->clock = least_of(interpolator->clock + ticks, interpolator->latest);
    }
}

fray_point fray_interpolator_picture(const fray_interpolator *interpolator, uint32_t slot)
{
    if (!interpolator || slot >= interpolator->capacity) {
        return (fray_point){0, 0};
    }
    return fr_picture_at(&interpolator->pictures[slot], &interpolator->terms.zone,
                         interpolator->clock);
}
