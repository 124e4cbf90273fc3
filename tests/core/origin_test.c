/* Ticks and input sequences that start just under a power of two. */
#include "support/rig.h"
#include "support/stir.h"

enum {
    TICKS = 200
};

static fray_world *open_world(const fray_content *content, fray_def zone, uint64_t first_tick)
{
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    def.zone = zone;
    def.first_tick = first_tick;
    fray_world *world = NULL;
    assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
    assert_int_equal(stir_add_players(world, 2), FRAY_OK);
    return world;
}

/* Sequences are part of the hash, so this compares what can be seen. */
static void assert_alike(const fray_world *plain, const fray_world *late, uint32_t shift)
{
    size_t counts[2];
    const fray_event *a = fray_world_events(plain, &counts[0]);
    const fray_event *b = fray_world_events(late, &counts[1]);
    assert_int_equal(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_true(a[i].type == b[i].type && a[i].target.id == b[i].target.id &&
                    a[i].amount == b[i].amount && a[i].duration == b[i].duration);
    }
    for (fray_entity each = {0}; (each = fray_world_next(plain, each)).id != 0;) {
        fray_creature one = rig_get(&(rig){.world = (fray_world *)plain}, each);
        fray_creature other = rig_get(&(rig){.world = (fray_world *)late}, each);
        assert_true(one.position.x == other.position.x && one.position.y == other.position.y);
        assert_true(one.hp == other.hp && one.ep == other.ep);
        assert_int_equal(one.waiting_inputs, other.waiting_inputs);
        assert_true(one.last_input == 0 || one.last_input + shift == other.last_input);
    }
}

static void submit_to_both(fray_world *plain, fray_world *late, fray_order order, uint32_t shift)
{
    fray_status status = fray_world_submit(plain, &order);
    order.sequence += shift;
    assert_int_equal(fray_world_submit(late, &order), status);
}

/* One player's inputs come in bursts, each with an order riding on it. */
static void play_both(fray_world *plain, fray_world *late, uint32_t shift)
{
    fr_random random = {shift};
    fray_entity hero = fray_world_find_named(plain, (fray_point){0}, 99, "hero", (fray_entity){0});
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 1; tick % 7 == 0 && i <= 7; i++) {
            fray_order rider = stir_order(plain, &random);
            fray_order input = {FRAY_ORDER_INPUT, .sequence = tick + i, .actor = hero};
            input.point = (fray_point){rider.point.x - 16, rider.point.y - 6};
            rider.actor = hero;
            rider.sequence = input.sequence;
            rider.flags |= FRAY_ORDER_WITH_INPUT;
            submit_to_both(plain, late, input, shift);
            submit_to_both(plain, late, rider, shift);
        }
        assert_int_equal(fray_world_step(plain), FRAY_OK);
        assert_int_equal(fray_world_step(late), FRAY_OK);
        assert_alike(plain, late, shift);
    }
    assert_true(rig_get(&(rig){.world = plain}, hero).last_input > TICKS / 2);
}

TEST(they_give_the_same_results_as_from_zero)
{
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/tests/support/medley";
    fray_content *content = NULL;
    assert_int_equal(fray_content_load(&source, &content), FRAY_OK);
    const uint32_t origins[] = {UINT16_MAX - 45, INT32_MAX - 45, UINT32_MAX - 45};
    for (fray_def i = 0; i < 9; i++) {
        fray_world *plain = open_world(content, 1 + i / 3, 0);
        fray_world *late = open_world(content, 1 + i / 3, origins[i % 3]);
        play_both(plain, late, origins[i % 3]);
        assert_int_equal(fray_world_tick(late), (uint64_t)origins[i % 3] + TICKS);
        fray_world_destroy(plain);
        fray_world_destroy(late);
    }
    fray_content_destroy(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_give_the_same_results_as_from_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
