/*
 * Where a body is drawn: its last known place, less what is left of the moves that led there.
 * Pictures are no part of the simulation, so they are in doubles. Times are in ticks.
 */
#ifndef FR_PREDICT_PICTURE_H
#define FR_PREDICT_PICTURE_H

#include "defs/world.h"

enum {
    FR_PICTURE_MOVES = 16
};

typedef struct fr_shown_move {
    fray_point offset;
    double start, end;
} fr_shown_move;

/* At 0, 0 when zeroed. */
typedef struct fr_picture {
    fray_point place;
    fr_shown_move moves[FR_PICTURE_MOVES];
    uint32_t move_count; /* in all; the oldest are overwritten */
} fr_picture;

/* These three take the short way in a zone that wraps. */
fray_point fr_picture_offset(const fr_zone *zone, fray_point from, fray_point to);
double fr_picture_distance(const fr_zone *zone, fray_point from, fray_point to);
fray_point fr_picture_shift(const fr_zone *zone, fray_point point, fray_point offset);

void fr_picture_jump(fr_picture *picture, fray_point to);
void fr_picture_move(fr_picture *picture, const fr_zone *zone, fray_point to, double start,
                     double duration);
fray_point fr_picture_at(const fr_picture *picture, const fr_zone *zone, double time);

#endif
