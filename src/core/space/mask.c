#include "space/mask.h"

#include "base/memory.h"

static size_t word_count(const fr_lines *lines)
{
    return (size_t)lines->count * (size_t)lines->stride;
}

bool fr_lines_create(fr_lines *lines, const fray_allocator *allocator, int32_t count,
                     int32_t length, bool wraps)
{
    *lines = (fr_lines){NULL, count, length, (length + 63) / 64, wraps};
    lines->words = fr_allocate(allocator, word_count(lines), sizeof *lines->words);
    return lines->words != NULL;
}

void fr_lines_destroy(fr_lines *lines, const fray_allocator *allocator)
{
    fr_release(allocator, lines->words, word_count(lines), sizeof *lines->words);
    *lines = (fr_lines){0};
}

bool fr_mask_create(fr_mask *mask, const fray_allocator *allocator, fr_cell size, bool wraps)
{
    *mask = (fr_mask){0};
    return fr_lines_create(&mask->rows, allocator, size.y, size.x, wraps) &&
           fr_lines_create(&mask->columns, allocator, size.x, size.y, wraps);
}

void fr_mask_destroy(fr_mask *mask, const fray_allocator *allocator)
{
    fr_lines_destroy(&mask->rows, allocator);
    fr_lines_destroy(&mask->columns, allocator);
}

void fr_mask_set(fr_mask *mask, fr_cell cell, bool is_blocked)
{
    if (is_blocked) {
        fr_bits_add(fr_line(&mask->rows, cell.y), (uint32_t)cell.x);
        fr_bits_add(fr_line(&mask->columns, cell.x), (uint32_t)cell.y);
    } else {
        fr_bits_remove(fr_line(&mask->rows, cell.y), (uint32_t)cell.x);
        fr_bits_remove(fr_line(&mask->columns, cell.x), (uint32_t)cell.y);
    }
}

bool fr_long_span_is_open(const fr_lines *lines, int32_t line, int32_t first, int32_t last)
{
    bool is_inside = line >= 0 && line < lines->count && first >= 0 && last < lines->length;
    if (!is_inside && !lines->wraps) {
        return false;
    }
    const uint64_t *words = fr_line(lines, fr_modulo(line, lines->count));
    int32_t start = fr_modulo(first, lines->length);
    int32_t end = start + (int32_t)fr_min(last - first + 1, lines->length);
    int32_t end_here = (int32_t)fr_min(end, lines->length);
    int32_t wrapped = end - end_here;
    return fr_line_next(words, start, end_here) >= end_here &&
           fr_line_next(words, 0, wrapped) >= wrapped;
}

bool fr_large_box_is_open(const fr_mask *mask, fr_cell first, fr_cell last)
{
    for (int32_t y = first.y; y <= last.y; y++) {
        if (!fr_span_is_open(&mask->rows, y, first.x, last.x)) {
            return false;
        }
    }
    return true;
}
