/*
 * Draws other creatures on a clock that runs behind the snapshots, like an adaptive jitter buffer.
 * A late snapshot stops the clock, which lengthens the delay just enough. Once a second the delay
 * is reviewed, and the clock runs a little fast to shed any that was not needed.
 */
#include "base/memory.h"
#include "base/sized.h"
#include "fray/world.h"
#include "predict/picture.h"
#include "predict/rules.h"

/* In seconds. */
#define SPARE_DELAY 0.02
#define REVIEW_PERIOD 1.0
#define MAX_DELAY 0.5
/* The share by which the clock may run fast or slow. */
#define MAX_SPEEDUP 0.1

struct fray_interpolator {
    fray_allocator allocator;
    fr_rules_header header;
    fr_picture *pictures; /* by slot */
    uint32_t capacity;
    bool has_begun;

    /* In ticks since the first snapshot. */
    uint64_t first_tick;
    double latest;
    double previous;
    double clock;
    double min_slack; /* the smallest margin by which a snapshot was on time, in this review */
    double review_ends;
    double speedup;
};

static fray_status create(const fr_rules_header *header, const fray_allocator *allocator,
                          fray_interpolator **interpolator)
{
    *interpolator = fr_allocate(allocator, 1, sizeof **interpolator);
    if (!*interpolator) {
        return FRAY_ERROR_MEMORY;
    }
    **interpolator = (fray_interpolator){.allocator = *allocator, .header = *header};
    return FRAY_OK;
}

fray_status fray_interpolator_create(const fray_predictor_def *def,
                                     fray_interpolator **interpolator)
{
    fray_predictor_def whole = fray_predictor_defaults();
    fr_rules_header header;
    if (!interpolator) {
        return FRAY_ERROR_ARGUMENT;
    }
    *interpolator = NULL;
    bool is_def = fr_sized_read(&whole, sizeof whole, def);
    fray_status status = is_def ? fr_rules_header_read(&whole, &header) : FRAY_ERROR_ARGUMENT;
    if (status != FRAY_OK) {
        return status;
    }
    return create(&header, &whole.allocator, interpolator);
}

fray_status fray_interpolator_create_for_zone(const fray_zone_def *zone, int32_t tick_rate,
                                              const fray_allocator *allocator,
                                              fray_interpolator **interpolator)
{
    fray_zone_def whole = fray_zone_defaults();
    if (interpolator) {
        *interpolator = NULL;
    }
    if (!interpolator || !fr_sized_read(&whole, sizeof whole, zone) || whole.width < 1 ||
        whole.height < 1 || !fr_is_finite(whole.step_time) || whole.step_time <= 0 ||
        tick_rate < FRAY_MIN_TICK_RATE || tick_rate > FRAY_MAX_TICK_RATE) {
        return FRAY_ERROR_ARGUMENT;
    }
    const fr_rules_header header = {.tick_rate = tick_rate,
                                    .zone = {.width = whole.width,
                                             .height = whole.height,
                                             .movement = whole.movement,
                                             .wrap = whole.wrap,
                                             .step_time = fr_time_from(whole.step_time)}};
    return create(&header, allocator ? allocator : &(fray_allocator){0}, interpolator);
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
    return seconds * interpolator->header.tick_rate;
}

static double min_of(double a, double b)
{
    return a < b ? a : b;
}

static void review_delay(fray_interpolator *interpolator)
{
    double slack = interpolator->previous - interpolator->clock;
    interpolator->min_slack = min_of(interpolator->min_slack, slack);
    if (interpolator->latest >= interpolator->review_ends) {
        double period = ticks_in(interpolator, REVIEW_PERIOD);
        double unused = interpolator->min_slack - ticks_in(interpolator, SPARE_DELAY);
        interpolator->speedup = min_of(unused / period / 2, MAX_SPEEDUP);
        interpolator->min_slack = period;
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
    interpolator->previous = min_of(interpolator->latest, latest - 1);
    interpolator->latest = latest;
    review_delay(interpolator);
    /* After a stall, what was missed is skipped. */
    double longest = min_of(ticks_in(interpolator, MAX_DELAY), FR_PICTURE_MOVES);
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
    const fr_zone *zone = &interpolator->header.zone;
    fr_picture *picture = &interpolator->pictures[slot];
    /* On tiles a body moves all at once, so the move is drawn over the whole step_time. */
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
        double ticks = ticks_in(interpolator, seconds) * (1 + interpolator->speedup);
        interpolator->clock = min_of(interpolator->clock + ticks, interpolator->latest);
    }
}

fray_point fray_interpolator_picture(const fray_interpolator *interpolator, uint32_t slot)
{
    if (!interpolator || slot >= interpolator->capacity) {
        return (fray_point){0, 0};
    }
    return fr_picture_at(&interpolator->pictures[slot], &interpolator->header.zone,
                         interpolator->clock);
}
