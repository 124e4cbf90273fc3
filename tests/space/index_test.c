/* The spatial index against a search of everyone. */
#include "base/random.h"
#include "space/nearby.h"
#include "support/test.h"

#define MEMBERS (3 * FR_MAX_GATHERED) /* so that a visit takes several batches */

static const fray_allocator standard = {0};

static fr_point random_point(const fr_grid *grid, fr_random *random)
{
    fr_length x = (fr_length)fr_random_below(random, (uint32_t)grid->width * FR_TILE);
    return (fr_point){x, (fr_length)fr_random_below(random, (uint32_t)grid->height * FR_TILE)};
}

static uint8_t kind_of(uint32_t member)
{
    return (uint8_t)(1U << member % 8);
}

static void make_index(fr_spatial_index *index, const fr_grid *grid)
{
    assert_true(fr_spatial_create(index, &standard, grid));
    assert_true(fr_spatial_reserve(index, &standard, MEMBERS));
}

typedef struct visits {
    uint32_t limit; /* the visitor stops after this many */
    uint32_t count;
    uint32_t members[MEMBERS];
} visits;

static bool note_visit(void *context, uint32_t member)
{
    visits *made = context;
    assert_true(made->count < made->limit);
    made->members[made->count++] = member;
    return made->count < made->limit;
}

static visits visit(const fr_spatial_index *index, fr_point center, fr_length radius, uint8_t kinds,
                    uint32_t limit)
{
    visits made = {.limit = limit};
    fr_spatial_visit(index, center, radius, kinds, note_visit, &made);
    return made;
}

/* Both indexes hold the same positions, but were built by different sequences of moves. */
static void check_visit(const fr_spatial_index *index, const fr_spatial_index *fresh,
                        fr_point center, fr_length radius, uint8_t kinds)
{
    visits made = visit(index, center, radius, kinds, MEMBERS);
    visits made_afresh = visit(fresh, center, radius, kinds, MEMBERS);
    assert_memory_equal(&made, &made_afresh, sizeof made);
    int times[MEMBERS] = {0};
    for (uint32_t i = 0; i < made.count; i++) {
        times[made.members[i]]++;
    }
    for (uint32_t i = 0; i < MEMBERS; i++) {
        bool is_near = fr_grid_is_within(index->grid, center, index->entries[i].position, radius);
        assert_int_equal(times[i], is_near && (kind_of(i) & kinds));
    }
    assert_int_equal(visit(index, center, radius, kinds, 3).count, fr_min(made.count, 3));
}

/* It finds what a visit does, unless the buckets hold more than its limit. */
static void check_gather(const fr_spatial_index *index, fr_point center, fr_length radius)
{
    visits made = visit(index, center, radius, FR_EVERY_KIND, MEMBERS);
    fr_length past_the_buckets = 2 * (radius + (1 << FR_BUCKET_BITS));
    bool is_crowded =
        visit(index, center, past_the_buckets, FR_EVERY_KIND, MEMBERS).count > FR_MAX_GATHERED;
    fr_gathered found;
    fr_spatial_gather(index, center, radius, &found);
    assert_in_range(found.count, is_crowded ? 0 : made.count, made.count);
    for (uint32_t i = 0; i < found.count; i++) {
        assert_int_equal(found.members[i], made.members[i]);
        fr_point position = index->entries[found.members[i]].position;
        assert_true(
            fr_point_equal(found.offsets[i], fr_grid_offset(index->grid, center, position)));
    }
}

static void check_zone(const fr_grid *grid, fr_random *random)
{
    fr_spatial_index index;
    fr_spatial_index fresh;
    make_index(&index, grid);
    make_index(&fresh, grid);
    for (uint32_t i = 0; i < MEMBERS; i++) {
        fr_spatial_add(&index, i, kind_of(i), random_point(grid, random));
    }
    for (int i = 0; i < 500; i++) {
        uint32_t member = fr_random_below(random, MEMBERS);
        fr_spatial_move(&index, member, random_point(grid, random));
    }
    for (uint32_t i = 0; i < MEMBERS; i++) {
        fr_spatial_add(&fresh, i, kind_of(i), index.entries[i].position);
    }
    for (int i = 0; i < 40; i++) {
        fr_point center = fr_point_add(random_point(grid, random), (fr_point){-i % 3 * FR_TILE, 0});
        fr_length radius = (fr_length)fr_random_below(random, 64U << i % 24);
        check_visit(&index, &fresh, center, radius, FR_EVERY_KIND);
        check_visit(&index, &fresh, center, radius, (uint8_t)fr_random_below(random, 256));
        check_gather(&index, center, radius);
    }
    fr_spatial_destroy(&index, &standard);
    fr_spatial_destroy(&fresh, &standard);
}

TEST(everyone_near_is_met_once_in_an_order_that_history_does_not_change)
{
    fr_random random = {1};
    for (int zone = 0; zone < 100; zone++) {
        int32_t width = (int32_t)fr_random_between(&random, 1, zone % 3 ? 45 : 120);
        int32_t height = (int32_t)fr_random_between(&random, 1, zone % 3 ? 45 : 120);
        fr_grid grid;
        assert_true(fr_grid_create(&grid, &standard, width, height, zone % 2, NULL));
        check_zone(&grid, &random);
        fr_grid_destroy(&grid, &standard);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_near_is_met_once_in_an_order_that_history_does_not_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
