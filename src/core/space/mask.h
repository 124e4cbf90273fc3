/* One bit per tile, stored both by rows and by columns so that either can be read 64 at a time. */
#ifndef FR_SPACE_MASK_H
#define FR_SPACE_MASK_H

#include "base/bits.h"
#include "space/geometry.h"

/* The rows, or the columns. The unused bits at the end of a line are 0. */
typedef struct fr_lines {
    uint64_t *words;
    int32_t count;  /* of lines */
    int32_t length; /* of each, in tiles */
    int32_t stride; /* words per line */
    bool wraps;
} fr_lines;

/* A set bit is a blocked tile. Everything outside a non-wrapping zone counts as blocked. */
typedef struct fr_mask {
    fr_lines rows, columns;
} fr_mask;

bool fr_lines_create(fr_lines *lines, const fray_allocator *allocator, int32_t count,
                     int32_t length, bool wraps);
void fr_lines_destroy(fr_lines *lines, const fray_allocator *allocator);

/* Starts all open. Destroy it even after a failure. */
bool fr_mask_create(fr_mask *mask, const fray_allocator *allocator, fr_cell size, bool wraps);
void fr_mask_destroy(fr_mask *mask, const fray_allocator *allocator);
void fr_mask_set(fr_mask *mask, fr_cell cell, bool is_blocked);

/* From 0 to below `period`. */
static inline int32_t fr_modulo(int32_t value, int32_t period)
{
    if ((uint32_t)value < (uint32_t)period) {
        return value;
    }
    int32_t remainder = value % period; /* NOLINT(clang-analyzer-core.DivideZero): never 0 */
    return remainder < 0 ? remainder + period : remainder;
}

/* The value closest to zero that equals `offset` modulo `period`. */
static inline int32_t fr_shortest_offset(int32_t offset, int32_t period)
{
    if (fr_abs(offset) <= period / 2) {
        return offset;
    }
    int32_t forward = fr_modulo(offset, period);
    return forward > period / 2 ? forward - period : forward;
}

static inline uint64_t *fr_line(const fr_lines *lines, int32_t line)
{
    return lines->words + (ptrdiff_t)line * lines->stride;
}

/* Wraps a cell into the zone. A cell that is already inside is unchanged. */
static inline fr_cell fr_mask_wrap(const fr_mask *mask, fr_cell cell)
{
    return (fr_cell){fr_modulo(cell.x, mask->rows.length), fr_modulo(cell.y, mask->rows.count)};
}

/* The slow path of fr_span_is_open, for spans that cross a word boundary or the zone's edge. */
bool fr_long_span_is_open(const fr_lines *lines, int32_t line, int32_t first, int32_t last);

/* Whether the tiles of a line from `first` to `last` are all open. They may be outside the zone. */
static inline bool fr_span_is_open(const fr_lines *lines, int32_t line, int32_t first, int32_t last)
{
    if ((uint32_t)line >= (uint32_t)lines->count || (uint32_t)(first ^ last) >= 64 ||
        (uint32_t)last >= (uint32_t)lines->length) {
        return fr_long_span_is_open(lines, line, first, last);
    }
    uint64_t from_first = fr_line(lines, line)[first >> 6] >> (first & 63);
    return from_first << (63 - (last - first)) == 0;
}

static inline bool fr_mask_is_open(const fr_mask *mask, fr_cell cell)
{
    return fr_span_is_open(&mask->rows, cell.y, cell.x, cell.x);
}

/* The slow path of fr_box_is_open. */
bool fr_large_box_is_open(const fr_mask *mask, fr_cell first, fr_cell last);

/* Both corners are included. Most boxes are a body and its move, which need no loop. */
static inline bool fr_box_is_open(const fr_mask *mask, fr_cell first, fr_cell last)
{
    const fr_lines *rows = &mask->rows;
    uint32_t extra_rows = (uint32_t)(last.y - first.y);
    if (extra_rows > 2 || (uint32_t)(first.x ^ last.x) >= 64 || first.y < 0 ||
        last.y >= rows->count || (uint32_t)last.x >= (uint32_t)rows->length) {
        return fr_large_box_is_open(mask, first, last);
    }
    const uint64_t *top = fr_line(rows, first.y) + (first.x >> 6);
    size_t stride = (size_t)rows->stride;
    uint64_t blocked = top[0] | top[extra_rows / 2 * stride] | top[extra_rows * stride];
    return blocked >> (first.x & 63) << (63 - (last.x - first.x)) == 0;
}

static inline bool fr_footprint_is_open(const fr_mask *mask, fr_cell corner, int32_t size)
{
    return fr_box_is_open(mask, corner, (fr_cell){corner.x + size - 1, corner.y + size - 1});
}

/* Whether a step to a neighbouring tile is open. A diagonal step may not cut a corner. */
static inline bool fr_step_is_open(const fr_mask *mask, fr_cell corner, int32_t size, fr_cell step)
{
    fr_cell first = {corner.x - (step.x < 0), corner.y - (step.y < 0)};
    fr_cell last = {corner.x + size - (step.x <= 0), corner.y + size - (step.y <= 0)};
    return fr_box_is_open(mask, first, last);
}

/* The first set bit of a line from `first` on, or `length` if there is none. */
static inline int32_t fr_line_next(const uint64_t *line, int32_t first, int32_t length)
{
    return (int32_t)fr_bits_next(line, (uint32_t)first, (uint32_t)length);
}

/* The last set bit up to `last`, or -1. */
static inline int32_t fr_line_previous(const uint64_t *line, int32_t last)
{
    for (; last >= 0; last = (last & ~63) - 1) {
        uint64_t rest = line[last >> 6] << (63 - (last & 63));
        if (rest) {
            return last - 63 + (int32_t)fr_highest_bit(rest);
        }
    }
    return -1;
}

#endif
