/* Which node runs a zone. */
#include "storage/fixture.h"

TEST(a_zone_goes_to_the_least_loaded_host_and_stays_there)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    zone_place town = fixture_place(b, "Old Town", 0);
    assert_int_equal(town.host, a->self.id);
    assert_int_equal(fixture_place(a, "old_town", 0).host, a->self.id);
    assert_int_equal(fixture_place(a, "old_town", 1).host, b->self.id);
    storage_put_zone(a, "OLD-TOWN", 0, town.epoch, 75, false);
    fixture_flush(a);
    assert_int_equal(fixture_place(a, "cave", 0).host, b->self.id);
    assert_int_equal(fixture_place(a, "hill", 0).host, b->self.id);
    assert_int_equal(fixture_place(a, "lake", 0).host, a->self.id);
    node_record record = fixture_record(b, a->self.id);
    assert_int_equal(record.zones, 2);
    assert_int_equal(record.players, 75);
}

TEST(only_a_host_on_the_bus_gets_one_and_a_draining_one_last)
{
    storage *gateway = fixture_node();
    gateway->self.roles = NODE_GATEWAY;
    assert_true(storage_join(gateway));
    storage *cut_off = fixture_node();
    cut_off->self.is_on_bus = false;
    fixture_flush(cut_off);
    assert_int_equal(storage_place_zone(gateway, "town", 0, &(zone_place){0}), STORAGE_ABSENT);
    storage *draining = fixture_node();
    assert_int_equal(storage_drain(gateway, draining->self.id, true), STORAGE_OK);
    assert_int_equal(storage_drain(gateway, 99, true), STORAGE_ABSENT);
    fixture_flush(draining);
    storage *other = fixture_node();
    assert_int_equal(fixture_place(gateway, "town", 0).host, other->self.id);
    assert_int_equal(fixture_place(gateway, "cave", 0).host, other->self.id);
    fixture_evict(gateway, other);
    assert_int_equal(fixture_place(gateway, "town", 0).host, draining->self.id);
}

TEST(a_host_with_the_same_content_comes_before_one_with_less_load)
{
    fixture_node();
    storage *upgraded = fixture_node();
    upgraded->self.content = UINT64_MAX;
    fixture_flush(upgraded);
    assert_int_equal(fixture_place(upgraded, "isle", 0).host, upgraded->self.id);
    assert_int_equal(fixture_place(upgraded, "reef", 0).host, upgraded->self.id);
}

TEST(a_silent_host_gets_one_only_if_all_are_silent)
{
    storage *silent = fixture_node();
    storage *busy = fixture_node();
    assert_runs(busy, "UPDATE nodes SET renewed_at = renewed_at - 5");
    assert_int_equal(fixture_place(busy, "town", 0).host, silent->self.id);
    fixture_flush(busy);
    assert_int_equal(fixture_place(busy, "cave", 0).host, busy->self.id);
    assert_int_equal(fixture_place(busy, "hill", 0).host, busy->self.id);
}

TEST(its_epoch_rises_with_each_new_host_even_after_a_release)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    zone_place first = fixture_place(a, "town", 0);
    storage_put_zone(a, "town", 0, first.epoch, 0, true);
    storage_put_zone(a, "town", 0, first.epoch, 4, false);
    zone_place second = fixture_place(a, "town", 0);
    assert_true(second.host == a->self.id && second.epoch > first.epoch);

    storage_put_zone(a, "town", 0, first.epoch, 0, true);
    storage_put_zone(b, "town", 0, second.epoch, 0, true);
    fixture_flush(a);
    fixture_flush(b);
    assert_int_equal(fixture_place(b, "town", 0).epoch, second.epoch);

    fixture_evict(b, a);
    zone_place third = fixture_place(b, "town", 0);
    assert_true(third.host == b->self.id && third.epoch > second.epoch);
}

TEST(a_placing_or_release_that_arrives_late_moves_nothing)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    fixture_break_write(a, HOLD_BACK);
    assert_int_equal(storage_place_zone(a, "town", 0, &(zone_place){0}), STORAGE_FAILED);
    fixture_place(b, "cave", 0);
    assert_int_equal(fixture_place(b, "town", 0).host, b->self.id);
    fixture_land(a);
    assert_int_equal(fixture_place(b, "town", 0).host, b->self.id);

    fixture_break_write(b, HOLD_BACK);
    assert_false(storage_release_zones(b));
    fixture_flush(b);
    fixture_land(b);
    assert_int_equal(fixture_record(a, b->self.id).zones, 1);
    assert_true(storage_release_zones(b));
    assert_int_equal(fixture_record(a, b->self.id).zones, 0);
    assert_int_equal(fixture_record(a, a->self.id).zones, 1);
}

TEST(a_zone_is_adopted_with_its_characters_exactly_once)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    storage *c = fixture_node();
    zone_place town = fixture_place(a, "town", 0);
    stored_character *ana = fixture_claim(a, fixture_character(a, "Ana"));
    stored_character *ben = fixture_claim(a, fixture_character(a, "Ben"));
    stored_character *cy = fixture_claim(c, fixture_character(a, "Cy"));
    const int64_t listed[] = {ana->id, cy->id};
    assert_int_equal(storage_adopt_zone(b, "town", 0, town.epoch + 1, a->self.id, listed, 2),
                     STORAGE_TAKEN);
    fixture_break_write(b, FAIL_AFTER_COMMIT);
    assert_int_equal(storage_adopt_zone(b, "town", 0, town.epoch, a->self.id, listed, 2),
                     STORAGE_FAILED);
    assert_int_equal(storage_adopt_zone(b, "Town", 0, town.epoch, a->self.id, listed, 2),
                     STORAGE_OK);
    assert_int_equal(storage_adopt_zone(c, "town", 0, town.epoch, a->self.id, listed, 2),
                     STORAGE_TAKEN);
    assert_int_equal(fixture_place(a, "town", 0).epoch, town.epoch + 1);
    assert_int_equal(fixture_claim(b, ana->id)->epoch, ana->epoch + 1);
    assert_int_equal(fixture_claim(a, ben->id)->epoch, ben->epoch);
    assert_int_equal(fixture_claim(c, cy->id)->epoch, cy->epoch);
}

TEST(nothing_is_adopted_by_or_from_a_node_that_is_gone)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    storage *c = fixture_node();
    zone_place town = fixture_place(a, "town", 0);
    int64_t ana = fixture_claim(a, fixture_character(a, "Ana"))->id;
    fixture_evict(a, c);
    assert_int_equal(storage_adopt_zone(c, "town", 0, town.epoch, a->self.id, &ana, 1),
                     STORAGE_TAKEN);
    assert_int_equal(fixture_read(b, ana)->owner, a->self.id);
    fixture_evict(b, a);
    assert_int_equal(storage_adopt_zone(b, "town", 0, town.epoch, a->self.id, &ana, 1),
                     STORAGE_TAKEN);
    assert_int_equal(fixture_read(b, ana)->owner, 0);
}

int run_placement_tests(void)
{
    const struct CMUnitTest placement[] = {
        FIXTURE_TEST(a_zone_goes_to_the_least_loaded_host_and_stays_there),
        FIXTURE_TEST(only_a_host_on_the_bus_gets_one_and_a_draining_one_last),
        FIXTURE_TEST(a_host_with_the_same_content_comes_before_one_with_less_load),
        FIXTURE_TEST(a_silent_host_gets_one_only_if_all_are_silent),
        FIXTURE_TEST(its_epoch_rises_with_each_new_host_even_after_a_release),
        FIXTURE_TEST(a_placing_or_release_that_arrives_late_moves_nothing),
        FIXTURE_TEST(a_zone_is_adopted_with_its_characters_exactly_once),
        FIXTURE_TEST(nothing_is_adopted_by_or_from_a_node_that_is_gone),
    };
    return cmocka_run_group_tests(placement, NULL, NULL);
}
