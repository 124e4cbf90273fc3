/* Moves may overlap in time. Each is shown at an even speed, and they add up. */
#include "predict/picture.h"

#include "space/geometry.h"

/* Wraps a value into [min, min + side), from at most one side away. */
static double wrap_into(double value, double min, double side)
{
    if (value < min) {
        return value + side;
    }
    return value >= min + side ? value - side : value;
}

fray_point fr_picture_offset(const fr_zone *zone, fray_point from, fray_point to)
{
    fray_point offset = {to.x - from.x, to.y - from.y};
    if (!zone->wrap) {
        return offset;
    }
    return (fray_point){wrap_into(offset.x, -0.5 * zone->width, zone->width),
                        wrap_into(offset.y, -0.5 * zone->height, zone->height)};
}

double fr_picture_distance(const fr_zone *zone, fray_point from, fray_point to)
{
    return fr_length_out(fr_point_length(fr_point_from(fr_picture_offset(zone, from, to))));
}

fray_point fr_picture_shift(const fr_zone *zone, fray_point point, fray_point offset)
{
    point = (fray_point){point.x + offset.x, point.y + offset.y};
    if (!zone->wrap) {
        return point;
    }
    return (fray_point){wrap_into(point.x, 0, zone->width), wrap_into(point.y, 0, zone->height)};
}

void fr_picture_jump(fr_picture *picture, fray_point to)
{
    picture->position = to;
    picture->move_count = 0;
}

void fr_picture_move(fr_picture *picture, const fr_zone *zone, fray_point to, double start,
                     double duration)
{
    fray_point offset = fr_picture_offset(zone, picture->position, to);
    if (offset.x != 0 || offset.y != 0) {
        picture->position = to;
        picture->moves[picture->move_count++ % FR_PICTURE_MOVES] =
            (fr_picture_move_span){offset, start, start + duration};
    }
}

fray_point fr_picture_at(const fr_picture *picture, const fr_zone *zone, double time)
{
    fray_point behind = {0, 0};
    for (uint32_t i = 0; i < picture->move_count && i < FR_PICTURE_MOVES; i++) {
        const fr_picture_move_span *move = &picture->moves[i];
        if (time < move->end) {
            double left = time > move->start ? (move->end - time) / (move->end - move->start) : 1;
            behind.x -= left * move->offset.x;
            behind.y -= left * move->offset.y;
        }
    }
    return fr_picture_shift(zone, picture->position, behind);
}
