/* Packs of every size come to rest round their target, apart from each other. */
#include "movement/field.h"
#include "movement/state.h"
#include "support/test.h"

typedef struct tally {
    int in_reach;
    int moving;
    int overlapping; /* pairs, by more than a quarter of a tile */
} tally;

/* The target has index 0, and the pack the rest. */
static tally count_pack(const test_field *field)
{
    const fray_world *world = field->world;
    tally count = {0};
    for (fr_index i = 1; i < world->index_limit; i++) {
        count.in_reach += fr_reach(world, i, 0, 0) == FRAY_REFUSAL_NONE;
        count.moving += world->bodies[i].is_moving;
        for (fr_index other = 1; other < i; other++) {
            count.overlapping += fr_is_within(world, fr_position_of(world, i),
                                              fr_position_of(world, other), FR_TILE * 11 / 20);
        }
    }
    return count;
}

static void set_on(const test_field *field, field_body body, fray_entity target, fray_point at)
{
    fray_entity npc = field_npc(field, body, at);
    field_order(field, (fray_order){.type = FRAY_ORDER_ATTACK, .actor = npc, .target = target});
}

static tally settle(const test_field *field, int seconds)
{
    field_step(field, seconds * fray_world_tick_rate(field->world));
    for (int tick = 0; tick < 10; tick++) {
        field_step(field, 1);
        assert_int_equal(count_pack(field).moving, 0);
    }
    return count_pack(field);
}

TEST(a_thousand_attackers_come_to_rest)
{
    for (int on_tiles = 0; on_tiles <= 1; on_tiles++) {
        fray_zone_def zone = field_zone(100, 100, on_tiles);
        test_field field = field_open(&zone, 10);
        fray_entity hero = field_player(&field, FIELD_PLAIN, (fray_point){50.5, 50.5});
        for (int i = 0; i < 1000; i++) {
            set_on(&field, FIELD_PLAIN, hero,
                   (fray_point){10.5 + i % 40 * 2, 20.5 + (i - i % 40) / 20.0});
        }
        tally count = settle(&field, 50);
        assert_int_equal(count.in_reach, on_tiles ? 4 : 5);
        assert_int_equal(count.overlapping, 0);
        field_close(&field);
    }
}

static void check_pack_on(const random_ground *ground, fr_random *random, bool on_tiles, int rate)
{
    fray_zone_def zone = field_zone_of(ground, on_tiles);
    test_field field = field_open(&zone, rate);
    fray_entity hero = field_player(&field, FIELD_PLAIN, fray_world_start(field.world));
    int size = random_between(random, 2, 12);
    for (int tries = 0; tries < 100 && (int)field.world->population <= size; tries++) {
        fr_point at = fr_footprint_center(ground_random_cell(ground, random), 1);
        if (fr_can_walk_to(field.world, 0, fr_with_height(at, 0))) {
            set_on(&field, size % 3 ? FIELD_PLAIN : FIELD_SLOTLESS, hero, fr_point_out(at));
        }
    }
    tally count = settle(&field, on_tiles ? 60 : 25);
    assert_true(count.in_reach > 0);
    assert_int_equal(count.overlapping, 0);
    field_close(&field);
}

TEST(packs_come_to_rest_among_walls)
{
    fr_random random = {1};
    for (int round = 0; round < 120; round++) {
        random_ground ground;
        ground_make(&ground, &random, 14, 24);
        check_pack_on(&ground, &random, round % 2, 10 + round % 3 * 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_attackers_come_to_rest),
        cmocka_unit_test(packs_come_to_rest_among_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
