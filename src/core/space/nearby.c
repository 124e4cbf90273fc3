/*
 * Which buckets are empty, where a list ends and who is near are all unpredictable. So the loops
 * here branch on none of them: they write every candidate, and count only those that pass.
 */
#include "space/nearby.h"

#include "base/prefetch.h"

/* The buckets that a circle's bounding box touches. They may run past a wrapping zone's edge. */
typedef struct bucket_range {
    fr_cell first, last;
    fr_cell at; /* the next one to list */
} bucket_range;

/* A walk through the lists of a batch of buckets. */
typedef struct list_walk {
    uint32_t heads[FR_MAX_GATHERED + 1]; /* the last is FR_LIST_END */
    uint32_t next_head;
    uint32_t member; /* the next one to test, or FR_LIST_END */
} list_walk;

/* The range of buckets that an interval of one axis touches, with no bucket repeated. */
static inline void span_buckets(int32_t tiles, bool wraps, int64_t low, int64_t high,
                                int32_t *first, int32_t *last)
{
    fr_length side = tiles * FR_TILE;
    if (!wraps || high - low >= side) {
        *first = (int32_t)(wraps ? 0 : fr_max(low, 0) >> FR_BUCKET_BITS);
        *last = (int32_t)((wraps ? side - 1 : fr_min(high, side - 1)) >> FR_BUCKET_BITS);
        return;
    }
    int32_t count = fr_buckets_across(tiles);
    fr_length start = fr_modulo((fr_length)low, side);
    fr_length end = start + (fr_length)(high - low);
    *first = start >> FR_BUCKET_BITS;
    *last = end < side ? end >> FR_BUCKET_BITS : count + ((end - side) >> FR_BUCKET_BITS);
    *last = (int32_t)fr_min(*last, *first + count - 1);
}

static bucket_range buckets_near(const fr_grid *grid, fr_point center, fr_length radius)
{
    bucket_range range;
    span_buckets(grid->width, grid->wraps, (int64_t)center.x - radius, (int64_t)center.x + radius,
                 &range.first.x, &range.last.x);
    span_buckets(grid->height, grid->wraps, (int64_t)center.y - radius, (int64_t)center.y + radius,
                 &range.first.y, &range.last.y);
    range.at = range.first;
    return range;
}

/* Takes from the range up to FR_MAX_GATHERED buckets that hold one of these kinds. */
static uint32_t take_buckets(const fr_spatial_index *index, bucket_range *range, uint8_t kinds,
                             uint32_t *buckets)
{
    const int32_t columns = index->columns;
    uint32_t count = 0;
    fr_cell at = range->at;
    while (at.y <= range->last.y && count < FR_MAX_GATHERED) {
        int32_t row = (at.y < index->rows ? at.y : at.y - index->rows) * columns;
        int32_t last = (int32_t)fr_min(range->last.x, at.x + FR_MAX_GATHERED - (int32_t)count - 1);
        for (; at.x <= last; at.x++) {
            int32_t bucket = row + (at.x < columns ? at.x : at.x - columns);
            buckets[count] = (uint32_t)bucket;
            count += (index->kinds[bucket] & kinds) != 0;
        }
        at = at.x > range->last.x ? (fr_cell){range->first.x, at.y + 1} : at;
    }
    range->at = at;
    return count;
}

static void start_walk(list_walk *walk, uint32_t head_count)
{
    walk->heads[head_count] = FR_LIST_END;
    walk->member = walk->heads[0];
    walk->next_head = 1;
}

/* False if the range has no more such buckets. */
static bool walk_next_buckets(const fr_spatial_index *index, bucket_range *range, uint8_t kinds,
                              list_walk *walk)
{
    uint32_t count = take_buckets(index, range, kinds, walk->heads);
    for (uint32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): `count` are set */
        walk->heads[i] = index->heads[walk->heads[i]];
        fr_prefetch(&index->entries[walk->heads[i]], 1);
    }
    /* The walk is one chain of loads, so its cache misses could not overlap by themselves. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t second = index->entries[walk->heads[i]].next;
        fr_prefetch(&index->entries[second == FR_LIST_END ? 0 : second], 1);
    }
    start_walk(walk, count);
    return count > 0;
}

/* A shortcut for a body's neighbours. False unless it is at most 2 x 2 buckets, clear of the edges.
 */
static bool walk_few_buckets(const fr_spatial_index *index, fr_point center, fr_length radius,
                             list_walk *walk)
{
    fr_cell first = {(center.x - radius) >> FR_BUCKET_BITS, (center.y - radius) >> FR_BUCKET_BITS};
    fr_cell last = {(center.x + radius) >> FR_BUCKET_BITS, (center.y + radius) >> FR_BUCKET_BITS};
    if (radius >= 1 << (FR_BUCKET_BITS - 1) || first.x < 0 || first.y < 0 ||
        last.x >= index->columns - 1 || last.y >= index->rows - 1) {
        return false;
    }
    const uint32_t *corner = &index->heads[(ptrdiff_t)first.y * index->columns + first.x];
    uint32_t count = 0;
    for (int32_t i = 0; i < 4; i++) {
        int32_t across = i % 2 & (last.x - first.x);
        int32_t down = i / 2 & (last.y - first.y);
        uint32_t head = corner[down * index->columns + across];
        bool is_new = across + 2 * down == i;
        walk->heads[count] = head;
        fr_prefetch(&index->entries[head == FR_LIST_END ? 0 : head], 1);
        count += (head != FR_LIST_END) & is_new;
    }
    start_walk(walk, count);
    return true;
}

/* Tests the walk's next FR_MAX_GATHERED members. */
static inline void collect(const fr_spatial_index *index, list_walk *walk, fr_point center,
                           fr_length radius, uint8_t kinds, fr_gathered *found)
{
    /* Local copies, which the compiler can keep in registers while `found` is written. */
    const fr_grid grid = {index->grid->width, index->grid->height, .wraps = index->grid->wraps};
    const fr_spatial_entry *entries = index->entries;
    uint32_t member = walk->member;
    uint32_t next_head = walk->next_head;
    uint32_t count = 0;
    for (int32_t tested = 0; member != FR_LIST_END && tested < FR_MAX_GATHERED; tested++) {
        const fr_spatial_entry *entry = &entries[member];
        fr_point offset = fr_grid_offset(&grid, center, entry->position);
        bool is_wanted = kinds == FR_EVERY_KIND || (entry->kind & kinds);
        found->members[count] = member;
        found->offsets[count] = offset;
        count += fr_point_is_within(offset, radius) & is_wanted;
        /* FR_LIST_END has every bit set, and no member has the highest. */
        uint32_t is_last = entry->next >> 31;
        member = entry->next & (walk->heads[next_head] | (is_last - 1));
        next_head += is_last;
    }
    walk->member = member;
    walk->next_head = next_head;
    found->count = count;
}

void fr_spatial_visit(const fr_spatial_index *index, fr_point center, fr_length radius,
                      uint8_t kinds, bool (*visit)(void *context, uint32_t member), void *context)
{
    bucket_range range = buckets_near(index->grid, center, radius);
    list_walk walk;
    walk.member = FR_LIST_END;
    while (walk.member != FR_LIST_END || walk_next_buckets(index, &range, kinds, &walk)) {
        fr_gathered found;
        collect(index, &walk, center, radius, kinds, &found);
        for (uint32_t i = 0; i < found.count; i++) {
            if (!visit(context, found.members[i])) {
                return;
            }
        }
    }
}

void fr_spatial_gather(const fr_spatial_index *index, fr_point center, fr_length radius,
                       fr_gathered *found)
{
    list_walk walk;
    if (!walk_few_buckets(index, center, radius, &walk)) {
        bucket_range range = buckets_near(index->grid, center, radius);
        (void)walk_next_buckets(index, &range, FR_EVERY_KIND, &walk);
    }
    collect(index, &walk, center, radius, FR_EVERY_KIND, found);
}
