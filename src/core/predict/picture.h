/*
 * A picture is where a body is drawn: its latest position, minus the unfinished part of its recent
 * moves. It is not simulation state, so it uses doubles. Times are in ticks.
 */
#ifndef FR_PREDICT_PICTURE_H
#define FR_PREDICT_PICTURE_H

#include "defs/world.h"

enum {
    FR_PICTURE_MOVES = 16
};

typedef struct fr_picture_move_span {
    fray_point offset;
    double start, end;
} fr_picture_move_span;

/* At 0, 0 when zeroed. */
typedef struct fr_picture {
    fray_point position;
    fr_picture_move_span moves[FR_PICTURE_MOVES];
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
