#include "net/workspace.h"

#include "memory/heap.h"
#include "net/lanes.h"

#include <stdlib.h>
#include <string.h>

enum {
    SLACK = 64 /* the arrays are read in blocks, which may run this far past their ends */
};

static void free_arrays(struct workspace *work)
{
    free(work->changes);
    free(work->repeat_codes);
    free(work->bodies);
    free(work->marks);
    free(work->entered);
    free(work->left);
    free(work->mentions);
    free(work->list);
}

void workspace_free(struct workspace *work)
{
    free_arrays(work);
    arena_free(&work->scratch);
    buffer_free(&work->section);
    index_set_free(&work->found);
    *work = (struct workspace){0};
}

static void grow(struct workspace *work, size_t capacity)
{
    free_arrays(work);
    work->capacity = capacity;
    work->changes = heap_zeroed(capacity, sizeof *work->changes);
    work->repeat_codes = heap_zeroed(capacity, sizeof *work->repeat_codes);
    work->bodies = heap_zeroed(capacity, sizeof *work->bodies);
    work->marks = heap_zeroed(capacity, sizeof *work->marks);
    work->entered = heap_zeroed(capacity, sizeof *work->entered);
    work->left = heap_zeroed(capacity, sizeof *work->left);
    work->mentions = heap_zeroed(capacity, sizeof *work->mentions);
    work->list = heap_zeroed(capacity, sizeof *work->list);
    index_set_reserve(&work->found, capacity);
}

void workspace_reset(struct workspace *work, const struct scene *scene)
{
    size_t wanted = scene->count + 2 * scene->event_count + scene->area_count + SLACK;
    if (work->capacity < wanted) {
        grow(work, wanted + wanted / 2);
    }
    if (++work->mark == 0) {
        memset(work->marks, 0, work->capacity);
        work->mark = 1;
    }
    work->entered_count = work->left_count = 0;
    arena_reset(&work->scratch);
}

/* Few slots have any one change, and a branch for each slot would often be mispredicted. */
size_t workspace_pick(struct workspace *work, size_t slot_count, scene_change change)
{
    const uint8_t bit = (uint8_t)change;
    uint32_t *end = work->list;
    for (size_t first = 0; first < slot_count; first += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < 64; i += LANES) {
            bits |= (uint64_t)lanes_equal(&work->changes[first + i], bit, bit) << i;
        }
        size_t excess = first + 64 > slot_count ? first + 64 - slot_count : 0;
        end = index_list_bits(end, bits & UINT64_MAX >> excess, first);
    }
    return (size_t)(end - work->list);
}
