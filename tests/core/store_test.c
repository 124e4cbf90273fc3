#include "base/random.h"
#include "base/store.h"
#include "support/meter.h"
#include "support/test.h"

typedef struct odd {
    uint32_t value;
    char padding[20];
} odd;

typedef FR_LIST(odd) odd_list;

TEST(lists_agree_with_plain_arrays)
{
    enum {
        LISTS = 4,
        LONGEST = 3000
    };
    static uint32_t plain[LISTS][LONGEST];
    meter m = {0};
    fr_store store = {.allocator = meter_allocator(&m)};
    odd_list lists[LISTS] = {0};
    fr_random random = {1};
    for (uint32_t turn = 0; turn < 40000; turn++) {
        uint32_t which = fr_random_below(&random, LISTS);
        odd_list *list = &lists[which];
        uint32_t at = fr_random_below(&random, list->count + 1);
        uint32_t *slot = &plain[which][at];
        if (list->count == LONGEST - 1) {
            FR_FREE(&store, *list);
        } else if (turn % 4 == 0 && at < list->count) {
            assert_int_equal(list->items[at].value, *slot);
            memmove(slot, slot + 1, (list->count - at - 1) * sizeof *slot);
            FR_REMOVE(*list, at);
        } else {
            memmove(slot + 1, slot, (list->count - at) * sizeof *slot);
            *slot = turn;
            assert_true(FR_INSERT(&store, *list, at, (odd){.value = turn}));
        }
    }
    fr_store_destroy(&store);
    assert_int_equal(m.bytes, 0);
}

TEST(a_failed_push_leaves_the_list_as_it_was)
{
    meter m = {.fail_at = 2};
    fr_store store = {.allocator = meter_allocator(&m)};
    odd_list list = {0};
    uint32_t pushed = 0;
    while (FR_PUSH(&store, list, (odd){.value = pushed})) {
        pushed++;
    }
    assert_true(store.has_failed);
    assert_int_equal(list.count, pushed);
    FR_EACH (const odd, item, list) {
        assert_int_equal(item->value, item - list.items);
    }
    fr_store_destroy(&store);
}

TEST(the_room_of_a_burst_is_given_back)
{
    meter m = {0};
    fr_store store = {.allocator = meter_allocator(&m)};
    odd_list list = {0};
    uint32_t idle_ticks = 0;
    assert_true(FR_RESERVE(&store, list, 100000));
    for (int tick = 0; tick < 100; tick++) {
        assert_true(FR_PUSH(&store, list, (odd){0}));
        FR_CLEAR(&store, list, idle_ticks);
    }
    assert_in_range(m.bytes, 1, 100000);
    fr_store_destroy(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_agree_with_plain_arrays),
        cmocka_unit_test(a_failed_push_leaves_the_list_as_it_was),
        cmocka_unit_test(the_room_of_a_burst_is_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
