/* The spatial index against a search of everyone. */
#include "base/random.h"
#include "space/index.h"
#include "support/test.h"

#define MEMBERS 120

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

/* Both indexes hold the same positions, but were built by different sequences of moves. */
static void check_walk(const fr_spatial_index *index, const fr_spatial_index *fresh,
                       fr_point center, fr_length radius)
{
    int visits[MEMBERS] = {0};
    fr_buckets walk = fr_buckets_near(index, center, radius);
    fr_buckets fresh_walk = fr_buckets_near(fresh, center, radius);
    uint32_t fresh_member = fr_buckets_next(&fresh_walk);
    for (uint32_t member = fr_buckets_next(&walk); member != FR_LIST_END;
         member = fr_buckets_after(&walk, member)) {
        assert_int_equal(member, fresh_member);
        fresh_member = fr_buckets_after(&fresh_walk, fresh_member);
        visits[member]++;
    }
    for (uint32_t i = 0; i < MEMBERS; i++) {
        bool is_near = fr_grid_is_within(index->grid, center, index->entries[i].position, radius);
        assert_in_range(visits[i], is_near, 1);
    }
}

static void check_kinds(const fr_spatial_index *index, fr_point center, fr_length radius,
                        uint8_t kinds)
{
    bool is_met[MEMBERS] = {0};
    fr_buckets walk = fr_buckets_near(index, center, radius);
    walk.kinds = kinds;
    for (uint32_t member = fr_buckets_next(&walk); member != FR_LIST_END;
         member = fr_buckets_after(&walk, member)) {
        is_met[member] = true;
    }
    for (uint32_t i = 0; i < MEMBERS; i++) {
        bool is_near = fr_grid_is_within(index->grid, center, index->entries[i].position, radius);
        assert_true(is_met[i] || !is_near || !(kind_of(i) & kinds));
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
        check_walk(&index, &fresh, center, radius);
        check_kinds(&index, center, radius, (uint8_t)fr_random_below(random, 256));
    }
    fr_spatial_destroy(&index, &standard);
    fr_spatial_destroy(&fresh, &standard);
}

TEST(everyone_near_is_met_once_in_an_order_that_history_does_not_change)
{
    fr_random random = {1};
    for (int zone = 0; zone < 200; zone++) {
        int32_t width = (int32_t)fr_random_between(&random, 1, 45);
        int32_t height = (int32_t)fr_random_between(&random, 1, 45);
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
