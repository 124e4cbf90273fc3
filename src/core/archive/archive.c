/* The core's types in terms of the stream's numbers. */
#include "archive/stream.h"

#include "base/memory.h"

/* No saved moment is further than this from the first tick: two thousand years. */
#define FARTHEST_TIME (INT64_C(1) << 56)

/* Passes a copy, so that a walk that is not loading never writes. Returns whether it is. */
static bool pass_unsigned(fr_archive *archive, uint64_t *value, uint64_t most)
{
    fr_archive_u64(archive, value);
    if (fr_archive_is_loading(archive) && !fr_archive_check(archive, *value <= most)) {
        *value = 0;
    }
    return fr_archive_is_loading(archive);
}

static bool pass_signed(fr_archive *archive, int64_t *value, int64_t least, int64_t most)
{
    uint64_t zigzag = *value < 0 ? ~((uint64_t)*value << 1) : (uint64_t)*value << 1;
    if (!pass_unsigned(archive, &zigzag, UINT64_MAX)) {
        return false;
    }
    int64_t half = (int64_t)(zigzag >> 1);
    int64_t loaded = zigzag & 1 ? -half - 1 : half;
    *value = fr_archive_check(archive, loaded >= least && loaded <= most) ? loaded : 0;
    return true;
}

bool fr_archive_bit(fr_archive *archive, bool value)
{
    fr_archive_bool(archive, &value);
    return value;
}

void fr_archive_bool(fr_archive *archive, bool *value)
{
    uint64_t wide = *value;
    if (pass_unsigned(archive, &wide, 1)) {
        *value = wide;
    }
}

void fr_archive_u8(fr_archive *archive, uint8_t *value, uint8_t most)
{
    uint64_t wide = *value;
    if (pass_unsigned(archive, &wide, most)) {
        *value = (uint8_t)wide;
    }
}

void fr_archive_u16(fr_archive *archive, uint16_t *value)
{
    uint64_t wide = *value;
    if (pass_unsigned(archive, &wide, UINT16_MAX)) {
        *value = (uint16_t)wide;
    }
}

static void archive_up_to(fr_archive *archive, uint32_t *value, uint64_t most)
{
    uint64_t wide = *value;
    if (pass_unsigned(archive, &wide, most)) {
        *value = (uint32_t)wide;
    }
}

void fr_archive_u32(fr_archive *archive, uint32_t *value)
{
    archive_up_to(archive, value, UINT32_MAX);
}

static void archive_within(fr_archive *archive, int32_t *value, int32_t least, int32_t most)
{
    int64_t wide = *value;
    if (pass_signed(archive, &wide, least, most)) {
        *value = (int32_t)wide;
    }
}

void fr_archive_i32(fr_archive *archive, int32_t *value)
{
    archive_within(archive, value, INT32_MIN, INT32_MAX);
}

void fr_archive_i64(fr_archive *archive, int64_t *value)
{
    pass_signed(archive, value, INT64_MIN, INT64_MAX);
}

void fr_archive_fixed(fr_archive *archive, fr_fixed *value)
{
    pass_signed(archive, value, -FR_FIXED_MAX, FR_FIXED_MAX);
}

void fr_archive_time(fr_archive *archive, fr_time *time)
{
    if (pass_signed(archive, time, -FARTHEST_TIME, FR_NEVER) &&
        !fr_archive_check(archive, *time <= FARTHEST_TIME || *time == FR_NEVER)) {
        *time = 0;
    }
}

void fr_archive_moment(fr_archive *archive, fr_time *time)
{
    pass_signed(archive, time, -FARTHEST_TIME, FARTHEST_TIME);
}

static void archive_length(fr_archive *archive, fr_length *length)
{
    archive_within(archive, length, -2 * FRAY_MAX_ZONE_SIDE * FR_TILE,
                   2 * FRAY_MAX_ZONE_SIDE * FR_TILE);
}

void fr_archive_point(fr_archive *archive, fr_point *point)
{
    archive_length(archive, &point->x);
    archive_length(archive, &point->y);
}

bool fr_archive_has_heights(const fr_archive *archive)
{
    return archive->has_heights;
}

static void archive_height(fr_archive *archive, fr_length *height, fr_length fallback)
{
    if (archive->has_heights) {
        archive_length(archive, height);
    } else if (fr_archive_is_loading(archive)) {
        *height = fallback;
    }
}

void fr_archive_position(fr_archive *archive, fr_position *position)
{
    archive_length(archive, &position->x);
    archive_length(archive, &position->y);
    archive_height(archive, &position->height, 0);
}

void fr_archive_box(fr_archive *archive, fr_box *box)
{
    archive_length(archive, &box->x_min);
    archive_length(archive, &box->y_min);
    archive_length(archive, &box->x_max);
    archive_length(archive, &box->y_max);
    archive_height(archive, &box->height_min, -FR_MAX_COORDINATE);
    archive_height(archive, &box->height_max, FR_MAX_COORDINATE);
}

void fr_archive_entity(fr_archive *archive, fray_entity *entity)
{
    fr_archive_u64(archive, &entity->id);
}

void fr_archive_name(fr_archive *archive, fr_name *name)
{
    archive_up_to(archive, name, archive->world->names.names.count);
}

/* Format 1 began with a list of every id of the content, and then referred to positions in it. */
static const char *read_listed_id(fr_archive *archive, const fr_id_list *listed)
{
    uint32_t position = 0;
    archive_up_to(archive, &position, listed->count);
    return position ? listed->items[position - 1] : "";
}

/*
 * `number` counts from 1, and 0 is none. Each use names its id, so that saving and reloading cost
 * what the world holds, however much else the content defines.
 */
static void archive_id(fr_archive *archive, const fr_id_table *table, const fr_id_list *listed,
                       uint32_t *number)
{
    if (fr_archive_is_hashing(archive)) {
        fr_archive_u32(archive, number);
        return;
    }
    const char *id =
        *number && !fr_archive_is_loading(archive) ? table->names.items[*number - 1] : "";
    if (fr_archive_has_version(archive, 2)) {
        fr_archive_text(archive, &id);
    } else {
        id = read_listed_id(archive, listed);
    }
    if (fr_archive_is_loading(archive)) {
        uint32_t found = *id ? fr_id_find(table, id) : FR_NO_ID;
        *number = found == FR_NO_ID ? 0 : found + 1;
        archive->lost_id = *id && !*number ? id : NULL;
    }
}

void fr_archive_def(fr_archive *archive, fray_kind kind, fray_def *def)
{
    archive_id(archive, &archive->world->defs->tables[kind].ids, &archive->defs[kind], def);
}

const char *fr_archive_lost_id(const fr_archive *archive)
{
    return archive->lost_id;
}

void fr_archive_stat(fr_archive *archive, uint32_t *stat)
{
    uint32_t number = *stat == FR_NO_STAT ? 0 : *stat + 1;
    archive_id(archive, &archive->world->defs->stats, &archive->stats, &number);
    if (fr_archive_is_loading(archive)) {
        *stat = number ? number - 1 : FR_NO_STAT;
    }
}

void fr_archive_count(fr_archive *archive, uint32_t *count)
{
    bool is_loading = fr_archive_is_loading(archive);
    archive_up_to(archive, count,
                  (uint64_t)fr_min(is_loading ? archive->end - archive->at : 0, UINT32_MAX));
}

void *fr_archive_list(fr_archive *archive, void *items, uint32_t *count, uint32_t *capacity,
                      size_t item_size)
{
    if (!fr_archive_is_loading(archive)) {
        fr_archive_u32(archive, count);
        return items;
    }
    uint32_t wanted = 0;
    fr_archive_count(archive, &wanted);
    if (wanted > *capacity) {
        items = fr_store_grow(&archive->world->store, items, capacity, wanted, item_size);
    }
    *count = fr_archive_check(archive, true) ? wanted : 0;
    return items;
}

static void read_id_list(fr_archive *archive, fr_id_list *listed)
{
    FR_ARCHIVE_LIST(archive, *listed);
    FR_EACH (const char *, id, *listed) {
        fr_archive_text(archive, id);
    }
}

void fr_archive_read_ids(fr_archive *archive)
{
    if (fr_archive_has_version(archive, 2)) {
        return;
    }
    for (int kind = 0; kind < FRAY_KIND_WORLD; kind++) {
        read_id_list(archive, &archive->defs[kind]);
    }
    read_id_list(archive, &archive->stats);
}

void fr_archive_free_ids(fr_archive *archive)
{
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        FR_FREE(&archive->world->store, archive->defs[kind]);
    }
    FR_FREE(&archive->world->store, archive->stats);
}
