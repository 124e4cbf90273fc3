/* A mob whose schedule crosses zones is never duplicated and never lost. An hour is a second here.
 */
#include "stage.h"

#define WORLD(start_hour)                                                               \
    "world = { hour_length = 1, start_hour = " #start_hour " }\n"                       \
    "zone.docks.size = [20, 20]\n"                                                      \
    "zone.town = { size = [20, 20], spawners = [{ mob = 'ferryman', respawn = 3 }] }\n" \
    "[mob.ferryman]\n"                                                                  \
    "schedule = [{ hour = 6, state = 'working', location = [12, 4, 'docks'] },\n"       \
    "            { hour = 12, state = 'guard' },\n"                                     \
    "            { hour = 18, location = [5, 5, 'town'] }]\n"

typedef struct realm {
    stage town;
    stage docks;
    int warps;
    bool has_lost_zones;
} realm;

static realm realm_open(const char *toml)
{
    return (realm){stage_open(toml, "town", 1), stage_open(toml, "docks", 1), 0, false};
}

static void realm_close(realm *lands)
{
    stage_close(&lands->town);
    stage_close(&lands->docks);
}

/* What a host does with a warp event. */
static void ferry(realm *lands, const stage *from, const stage *to)
{
    const fray_event *event = stage_event(from, FRAY_EVENT_WARP);
    if (!event) {
        return;
    }
    fray_event warp = *event;
    fray_buffer character = {0};
    assert_int_equal(warp.value, fray_world_zone(to->world));
    assert_int_equal(fray_character_save(from->world, warp.target, &character), FRAY_OK);
    stage_order(from, (fray_order){.type = FRAY_ORDER_DESPAWN,
                                   .actor = warp.target,
                                   .flags = FRAY_ORDER_TRANSFER});
    fray_spawn spawn = fray_spawn_defaults();
    fray_entity arrived;
    spawn.character = character.data;
    spawn.character_size = character.size;
    spawn.at = &warp.point;
    assert_int_equal(fray_world_spawn(to->world, &spawn, &arrived), FRAY_OK);
    fray_buffer_free(&character);
    if (lands->has_lost_zones) {
        stage_order(to, (fray_order){.type = FRAY_ORDER_DESPAWN_SURPLUS, .actor = arrived});
    }
    lands->warps++;
}

static int count_ferrymen(const realm *lands)
{
    return (int)(stage_count(&lands->town, "ferryman", NULL) +
                 stage_count(&lands->docks, "ferryman", NULL));
}

static void realm_run(realm *lands, int hours)
{
    for (int tick = 0; tick < hours * 10; tick++) {
        stage_step(&lands->town);
        stage_step(&lands->docks);
        assert_true(count_ferrymen(lands) <= 1 || lands->has_lost_zones);
        ferry(lands, &lands->town, &lands->docks);
        ferry(lands, &lands->docks, &lands->town);
    }
}

static fray_entity the_one_in(const stage *zone)
{
    fray_entity ferryman = {0};
    assert_int_equal(stage_count(zone, "ferryman", &ferryman), 1);
    return ferryman;
}

TEST(it_goes_there_and_back_each_day_with_one_warp_each_way)
{
    realm lands = realm_open(WORLD(0));
    for (int day = 1; day <= 3; day++) {
        realm_run(&lands, 8);
        fray_creature ferryman = stage_creature(&lands.docks, the_one_in(&lands.docks));
        assert_true(ferryman.position.x == 12 && ferryman.behavior == FRAY_BEHAVIOR_WORKING);
        realm_run(&lands, 16);
        assert_true(stage_creature(&lands.town, the_one_in(&lands.town)).position.x == 5);
        assert_int_equal(lands.warps, 2 * day);
    }
    realm_close(&lands);
}

TEST(the_zone_that_it_dies_in_replaces_it)
{
    realm lands = realm_open(WORLD(0));
    realm_run(&lands, 7);
    stage_kill(&lands.docks, the_one_in(&lands.docks));
    realm_run(&lands, 2);
    assert_int_equal(stage_count(&lands.docks, "ferryman", NULL), 0);
    realm_run(&lands, 7);
    stage_kill(&lands.docks, the_one_in(&lands.docks));
    realm_run(&lands, 4);
    stage_kill(&lands.town, the_one_in(&lands.town));
    realm_run(&lands, 4);
    the_one_in(&lands.town);
    realm_run(&lands, 48);
    the_one_in(&lands.town);
    realm_close(&lands);
}

TEST(a_zone_that_starts_late_in_the_day_sends_it_where_it_belongs)
{
    realm lands = realm_open(WORLD(13));
    realm_run(&lands, 1);
    assert_int_equal(stage_creature(&lands.docks, the_one_in(&lands.docks)).behavior,
                     FRAY_BEHAVIOR_GUARD);
    realm_run(&lands, 6);
    the_one_in(&lands.town);
    realm_close(&lands);
}

TEST(a_reload_while_it_is_away_does_not_make_another)
{
    realm lands = realm_open(WORLD(7));
    realm_run(&lands, 1);
    stage_reload(&lands.town, WORLD(7));
    stage_reload(&lands.docks, WORLD(7));
    stage_kill(&lands.docks, the_one_in(&lands.docks));
    realm_run(&lands, 12);
    stage_kill(&lands.town, the_one_in(&lands.town));
    realm_run(&lands, 4);
    the_one_in(&lands.town);
    realm_close(&lands);
}

TEST(a_host_that_ignores_the_warp_is_asked_once)
{
    stage town = stage_open(WORLD(5), "town", 1);
    int warps = 0;
    for (int tick = 0; tick < 120; tick++) {
        stage_step(&town);
        warps += stage_event(&town, FRAY_EVENT_WARP) != NULL;
    }
    assert_int_equal(warps, 1);
    the_one_in(&town);
    stage_close(&town);
}

/* With no zone, it is a false alarm. */
static void lose_zone(realm *lands, stage *zone, int hour)
{
    if (zone) {
        stage_close(zone);
        *zone = stage_open(WORLD(0), zone == &lands->town ? "town" : "docks", 1);
        stage_order(zone, (fray_order){.type = FRAY_ORDER_SET_HOUR, .amount = hour});
    }
    lands->has_lost_zones = true;
    stage_order(&lands->town, (fray_order){.type = FRAY_ORDER_REPLACE_TRAVELLERS});
    stage_order(&lands->docks, (fray_order){.type = FRAY_ORDER_REPLACE_TRAVELLERS});
}

TEST(there_is_one_again_after_either_zone_is_lost_at_any_hour)
{
    for (int hour = 1; hour < 24; hour++) {
        for (int lost = 0; lost < 3; lost++) {
            realm lands = realm_open(WORLD(0));
            realm_run(&lands, hour);
            lose_zone(&lands, (stage *[]){&lands.town, &lands.docks, NULL}[lost], hour);
            realm_run(&lands, 32 - hour);
            the_one_in(&lands.docks);
            assert_int_equal(count_ferrymen(&lands), 1);
            realm_run(&lands, 12);
            the_one_in(&lands.town);
            assert_int_equal(count_ferrymen(&lands), 1);
            realm_close(&lands);
        }
    }
}

TEST(one_that_died_away_is_not_replaced_before_its_time)
{
    realm lands = realm_open(WORLD(0));
    realm_run(&lands, 7);
    stage_kill(&lands.docks, the_one_in(&lands.docks));
    lose_zone(&lands, NULL, 7);
    realm_run(&lands, 2);
    assert_int_equal(count_ferrymen(&lands), 0);
    realm_run(&lands, 2);
    assert_int_equal(count_ferrymen(&lands), 1);
    realm_close(&lands);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_there_and_back_each_day_with_one_warp_each_way),
        cmocka_unit_test(the_zone_that_it_dies_in_replaces_it),
        cmocka_unit_test(a_zone_that_starts_late_in_the_day_sends_it_where_it_belongs),
        cmocka_unit_test(a_reload_while_it_is_away_does_not_make_another),
        cmocka_unit_test(a_host_that_ignores_the_warp_is_asked_once),
        cmocka_unit_test(there_is_one_again_after_either_zone_is_lost_at_any_hour),
        cmocka_unit_test(one_that_died_away_is_not_replaced_before_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
