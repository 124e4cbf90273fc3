/* Writes the difference between a scene and what a client knows of it. */
#include "net/snapshot.h"

#include "memory/cache.h"
#include "memory/heap.h"
#include "net/audience.h"
#include "net/lanes.h"
#include "net/records.h"
#include "net/wire.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEFERRED_BYTES = 16 << 10
};

/* One snapshot, as it is being written. */
typedef struct writer {
    buffer *out;
    const snapshot_stream *stream;
    const struct view *view;
    const struct scene *scene;
    struct workspace *work;
    bool has_skipped; /* it must also hold what changed in the ticks that were skipped */
} writer;

snapshot_stream snapshot_open(fray_entity owner, double distance)
{
    return (snapshot_stream){.view = view_make(owner, distance), .must_reset = true};
}

void snapshot_close(snapshot_stream *stream)
{
    view_free(&stream->view);
    free(stream->unsent);
    buffer_free(&stream->deferred);
}

void snapshot_reset(snapshot_stream *stream)
{
    stream->must_reset = true;
    stream->view.slot_count = 0;
    stream->has_last_moves = false;
    own_reset(&stream->own);
}

void snapshot_refuse(snapshot_stream *stream, uint32_t order, fray_refusal reason)
{
    const fray_event refusal = {
        .type = FRAY_EVENT_REFUSED, .target = stream->view.owner, .order = order, .value = reason};
    if (stream->deferred.size < MAX_DEFERRED_BYTES) {
        record_event(&stream->deferred, WIRE_EVENTS, &refusal);
    }
}

void snapshot_prefetch(const snapshot_stream *stream)
{
    cache_prefetch(stream->view.members, stream->view.slot_count * sizeof *stream->view.members);
}

/* Columns. */

typedef uint64_t column_value(const writer *w, uint32_t slot);

/* A packed list, with a value for each of the first `count` slots in the workspace's list. */
static inline void add_column(const writer *w, wire_field field, size_t count, column_value *value)
{
    if (count == 0) {
        return;
    }
    const uint32_t *slots = w->work->list;
    size_t start = wire_open(w->out, field);
    uint8_t *at = buffer_room(w->out, count * WIRE_MAX_VARINT32);
    for (size_t i = 0; i < count; i++) {
        at = wire_varint(at, value(w, slots[i]));
    }
    w->out->size = (size_t)(at - w->out->data);
    wire_close(w->out, start);
}

static size_t pick(const writer *w, scene_change change)
{
    return workspace_pick(w->work, w->view->slot_count, change);
}

static const scene_detail *detail_in(const writer *w, uint32_t slot)
{
    return &w->scene->details[view_index_in(w->view, slot)];
}

static uint64_t slot_itself(const writer *w, uint32_t slot)
{
    (void)w;
    return slot;
}

static uint64_t health_of(const writer *w, uint32_t slot)
{
    return detail_in(w, slot)->health;
}

static uint64_t facing_of(const writer *w, uint32_t slot)
{
    return w->has_skipped ? scene_facing_of(&w->scene->looks[view_index_in(w->view, slot)])
                          : detail_in(w, slot)->facing;
}

static uint64_t move_x_of(const writer *w, uint32_t slot)
{
    const grid_bounds *bounds = &w->scene->bounds;
    if (!w->has_skipped) {
        return wire_zigzag(detail_in(w, slot)->move_x);
    }
    int32_t sum = w->scene->bodies[view_index_in(w->view, slot)].x - w->stream->unsent[slot].x;
    return wire_zigzag(scene_short_way(bounds->wraps, sum, bounds->width));
}

static uint64_t move_y_of(const writer *w, uint32_t slot)
{
    const grid_bounds *bounds = &w->scene->bounds;
    if (!w->has_skipped) {
        return wire_zigzag(detail_in(w, slot)->move_y);
    }
    int32_t sum = w->scene->bodies[view_index_in(w->view, slot)].y - w->stream->unsent[slot].y;
    return wire_zigzag(scene_short_way(bounds->wraps, sum, bounds->height));
}

/* Moves. */

/* Those of the slots that have this change, in full. */
static void add_moves(const writer *w, scene_change change)
{
    const uint32_t *slots = w->work->list;
    size_t count = pick(w, change);
    if (count == 0) {
        return;
    }
    size_t size = slots[count - 1] / 8 + 1;
    wire_add_header(w->out, WIRE_MOVED, WIRE_TYPE_LENGTH, size);
    uint8_t *moved = memset(buffer_room(w->out, size), 0, size);
    w->out->size += size;
    for (size_t i = 0; i < count; i++) {
        moved[slots[i] / 8] |= (uint8_t)(1U << slots[i] % 8);
    }
    add_column(w, WIRE_MOVED_X, count, move_x_of);
    add_column(w, WIRE_MOVED_Y, count, move_y_of);
}

/* The client was sent no move for those who entered in its last snapshot, so none can repeat. */
static void drop_newcomers_repeats(const writer *w)
{
    for (size_t i = 0; i < w->stream->newcomer_count; i++) {
        uint32_t slot = w->stream->newcomer_slots[i];
        w->work->changes[slot] |= w->work->repeat_codes[slot] != 0 ? SCENE_NEW_MOVE : 0;
        w->work->repeat_codes[slot] = 0;
    }
}

/* These two take LANES codes at a time, and compile to vector instructions. */

static size_t count_repeats(const uint8_t *codes, size_t slot_count)
{
    size_t count = 0;
    for (size_t first = 0; first < slot_count; first += LANES) {
        uint8_t in_block = 0;
        for (size_t i = 0; i < LANES; i++) {
            in_block = (uint8_t)(in_block + (codes[first + i] != 0));
        }
        count += in_block;
    }
    return count;
}

static void pair_codes(uint8_t *restrict pairs, const uint8_t *restrict codes, size_t size)
{
    for (size_t first = 0; first < size; first += LANES / 2) {
        for (size_t i = 0; i < LANES / 2; i++) {
            const uint8_t *two = &codes[2 * (first + i)];
            pairs[first + i] = (uint8_t)(two[0] | two[1] << 4);
        }
    }
}

/* Half a byte for every slot. It adds nothing, and is false, if two for each move would be less. */
static bool add_repeated_moves(const writer *w)
{
    size_t size = (w->view->slot_count + 1) / 2;
    drop_newcomers_repeats(w);
    if (2 * count_repeats(w->work->repeat_codes, w->view->slot_count) <= size) {
        return false;
    }
    wire_add_header(w->out, WIRE_REPEATED_MOVES, WIRE_TYPE_LENGTH, size);
    pair_codes(buffer_room(w->out, size + LANES), w->work->repeat_codes, size);
    w->out->size += size;
    return true;
}

/* The other parts. */

static void add_departures(const writer *w)
{
    for (size_t i = 0; i < w->work->left_count; i++) {
        w->work->list[i] = w->work->left[i].slot;
    }
    add_column(w, WIRE_LEFT_SLOTS, w->work->left_count, slot_itself);
}

/* The sum of several moves gives no facing, so that is always sent. */
static void merge_unsent_changes(const writer *w)
{
    for (size_t slot = 0; slot < w->view->slot_count; slot++) {
        if (view_index_in(w->view, slot) != VIEW_FREE) {
            const unsent_slot *known = &w->stream->unsent[slot];
            const scene_body *body = &w->scene->bodies[view_index_in(w->view, slot)];
            bool has_moved = body->x != known->x || body->y != known->y;
            int32_t others =
                (known->changes & (SCENE_HEALTH | SCENE_RECORDS)) | (body->changes & ~SCENE_MOVED);
            w->work->changes[slot] =
                (uint8_t)(others | SCENE_TURNED | (has_moved ? SCENE_MOVED : 0));
        }
    }
}

static void add_updates(const writer *w)
{
    size_t count = pick(w, SCENE_TURNED);
    add_column(w, WIRE_TURNED_SLOTS, count, slot_itself);
    add_column(w, WIRE_TURNED_FACING, count, facing_of);
    count = pick(w, SCENE_HEALTH);
    add_column(w, WIRE_HEALTH_SLOTS, count, slot_itself);
    add_column(w, WIRE_HEALTH, count, health_of);
    count = pick(w, SCENE_RECORDS);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = w->work->list[i];
        if (w->has_skipped) {
            record_add(w->out, w->scene, &w->work->scratch, view_index_in(w->view, slot),
                       w->stream->unsent[slot].record_kinds | detail_in(w, slot)->record_kinds);
        } else {
            scene_add_span(w->out, w->scene, detail_in(w, slot)->records);
        }
    }
}

static void add_arrivals(const writer *w)
{
    for (size_t i = 0; i < w->work->entered_count; i++) {
        view_change arrival = w->work->entered[i];
        record_arrival(w->out, w->scene, &w->work->scratch, fray_entity_index(arrival.entity),
                       arrival.slot,
                       fray_creature_is_hostile(w->scene->world, w->view->owner, arrival.entity));
    }
}

static void add_events_and_tiles(const writer *w, size_t max_bytes)
{
    const struct scene *scene = w->scene;
    size_t count = 0;
    const uint32_t *events = view_events(w->view, scene, w->work, &count);
    for (size_t i = 0; i < count && w->out->size < max_bytes; i++) {
        if (!scene->has_hiding || !view_hides(w->view, scene, scene->events[events[i]].source)) {
            scene_add_span(w->out, scene, scene->event_spans[events[i]]);
        } else if (audience_gets_event(scene->events[events[i]].type)) {
            fray_event event = view_event(w->view, scene, events[i]);
            record_event(w->out, WIRE_EVENTS, &event);
        }
    }
    buffer_add(w->out, scene->tile_changes.data, scene->tile_changes.size);
}

static void note_newcomers(snapshot_stream *stream, const struct workspace *work)
{
    size_t count = 0;
    for (; count < work->entered_count && count < SNAPSHOT_MAX_NEWCOMERS; count++) {
        stream->newcomer_slots[count] = work->entered[count].slot;
    }
    stream->newcomer_count = (uint32_t)count;
}

void snapshot_write(snapshot_stream *stream, const struct scene *scene, struct workspace *work,
                    buffer *out)
{
    struct view *view = &stream->view;
    const writer w = {out, stream, view, scene, work, view_is_behind(view, scene)};
    bool may_repeat = stream->reads_repeated_moves && stream->has_last_moves && !w.has_skipped;

    size_t start = wire_open(out, WIRE_SERVER_SNAPSHOT);
    wire_add_number(out, WIRE_TICK, scene->tick);
    wire_add_number(out, WIRE_RESET, stream->must_reset);
    view_survey(view, scene, work);
    view_remove_departed(view, scene, work);
    add_departures(&w);
    if (w.has_skipped) {
        merge_unsent_changes(&w);
    }
    add_moves(&w, may_repeat && add_repeated_moves(&w) ? SCENE_NEW_MOVE : SCENE_MOVED);
    add_updates(&w);
    view_add_newcomers(view, scene, work);
    add_arrivals(&w);
    buffer_add(out, stream->deferred.data, stream->deferred.size);
    add_events_and_tiles(&w, SIZE_MAX);
    own_add(out, &stream->own, view, scene, work);
    wire_close(out, start);

    note_newcomers(stream, work);
    stream->has_last_moves = !w.has_skipped && work->entered_count <= SNAPSHOT_MAX_NEWCOMERS;
    stream->must_reset = false;
    stream->deferred.size = 0;
}

static void note_unsent(unsent_slot *unsent, const struct scene *scene, uint32_t index,
                        bool is_first_skip)
{
    const scene_body *body = &scene->bodies[index];
    const scene_detail *detail = &scene->details[index];
    if (is_first_skip) {
        *unsent = (unsent_slot){.x = body->x - detail->move_x, .y = body->y - detail->move_y};
    }
    unsent->changes |= (uint8_t)body->changes;
    unsent->record_kinds |= detail->record_kinds;
}

void snapshot_skip(snapshot_stream *stream, const struct scene *scene, struct workspace *work)
{
    const struct view *view = &stream->view;
    const writer w = {&stream->deferred, stream, view, scene, work, true};
    HEAP_RESERVE(stream->unsent, stream->unsent_capacity, view->slot_count);
    for (size_t slot = 0; slot < view->slot_count; slot++) {
        if (view_index_in(view, slot) != VIEW_FREE) {
            note_unsent(&stream->unsent[slot], scene, view_index_in(view, slot),
                        !view_is_behind(view, scene));
        }
    }
    view_survey(view, scene, work);
    add_events_and_tiles(&w, MAX_DEFERRED_BYTES);
}
