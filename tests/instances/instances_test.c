/* Who gets which copy of a zone. Each test runs on one server, and again on a cluster. */
#include "instances/realm.h"

#include "machine/database_server.h"
#include "machine/disk.h"
#include "memory/heap.h"
#include "server/hub/metrics.h"
#include "support/test.h"

#include <string.h>

/* In seconds, as in the world's file and the manual. */
enum {
    KEEP_EMPTY = 60,
    LOCKOUT = 600,
    WARNING = 30,
    A_LITTLE = 10
};

static hero ana, bea, cy, dee, eve;
static hero *const everyone[] = {&ana, &bea, &cy, &dee, &eve};

static void begin(size_t players)
{
    realm_start();
    for (size_t i = 0; i < players; i++) {
        hero_log_in(everyone[i]);
    }
}

static void kill_mob(hero *who, const char *mob)
{
    hero_do(who, "cast smite", mob);
    assert_int_equal(hero_count_mobs(who, mob), 0);
    machine_run(2); /* to be out of combat */
}

static bool are_together(const hero *a, const hero *b)
{
    return realm_zone_of(a) == realm_zone_of(b);
}

static void assert_at(const hero *who, const char *zone, int x, int y)
{
    assert_string_equal(who->client.zone, zone);
    assert_int_equal(who->client.x, x);
    assert_int_equal(who->client.y, y);
}

static void enter_as_party(void)
{
    hero_invite(&ana, &bea);
    hero_enter(&ana, "crypt");
    hero_enter(&bea, "crypt");
    assert_true(are_together(&ana, &bea));
}

/* A party's copy. */

TEST(each_party_and_each_lone_player_has_its_own_copy)
{
    begin(4);
    assert_int_equal(realm_count_copies("crypt"), 0);
    enter_as_party();
    hero_enter(&cy, "crypt");
    hero_enter(&dee, "crypt");
    assert_int_equal(realm_count_copies("crypt"), 3);
    kill_mob(&ana, "lich");
    assert_int_equal(hero_count_mobs(&cy, "lich"), 1);
    assert_int_equal(hero_count_mobs(&dee, "lich"), 1);
}

TEST(a_party_that_wipes_runs_back_to_its_copy)
{
    begin(2);
    enter_as_party();
    kill_mob(&ana, "rat");
    hero_do(&ana, "cast perish", "");
    hero_do(&bea, "cast perish", "");
    machine_run(KEEP_EMPTY - A_LITTLE);
    assert_string_equal(ana.client.zone, "road");
    assert_string_equal(bea.client.zone, "road");
    hero_enter(&bea, "crypt");
    hero_enter(&ana, "crypt");
    assert_true(are_together(&ana, &bea));
    assert_int_equal(hero_count_mobs(&ana, "rat"), 0);
}

TEST(a_party_keeps_its_copy_whoever_leads_leaves_or_joins)
{
    begin(4);
    enter_as_party();
    kill_mob(&ana, "rat");
    hero_enter(&ana, "road");
    hero_enter(&bea, "road");
    hero_do(&ana, "leave", ""); /* the leader, of a party of two */
    hero_invite(&bea, &cy);
    hero_invite(&bea, &dee);
    hero_do(&bea, "leave", ""); /* now nobody in it has been inside */
    hero_enter(&dee, "crypt");
    hero_enter(&cy, "crypt");
    assert_true(are_together(&cy, &dee));
    assert_int_equal(hero_count_mobs(&dee, "rat"), 0);
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "rat"), 1);
}

TEST(a_lone_players_copy_becomes_their_partys)
{
    begin(2);
    hero_enter(&ana, "crypt");
    hero_invite(&bea, &ana);
    hero_enter(&bea, "crypt");
    machine_run(WARNING + A_LITTLE);
    assert_string_equal(ana.client.zone, "crypt");
    assert_true(are_together(&ana, &bea));
}

TEST(the_last_of_a_party_brings_its_copy_to_another)
{
    begin(3);
    enter_as_party();
    hero_enter(&bea, "road");
    hero_do(&bea, "leave", "");
    hero_invite(&cy, &ana);
    machine_run(WARNING + A_LITTLE);
    assert_false(hero_has_heard(&ana, "moved out"));
    hero_enter(&cy, "crypt");
    assert_true(are_together(&ana, &cy));
    hero_enter(&bea, "crypt");
    assert_false(are_together(&ana, &bea));
}

TEST(a_party_that_enters_at_once_gets_one_copy_and_no_more_seats_than_it_has)
{
    begin(5);
    for (size_t i = 1; i < 5; i++) {
        hero_invite(&ana, everyone[i]);
    }
    hero_enter(&bea, "road"); /* so that in a cluster two hosts are asking */
    hero_enter(&dee, "road");
    for (size_t i = 0; i < 5; i++) {
        player_type(&everyone[i]->client, "use crypt");
    }
    machine_run(2);
    int inside = 0;
    for (size_t i = 0; i < 5; i++) {
        bool is_inside = strcmp(everyone[i]->client.zone, "crypt") == 0;
        inside += is_inside;
        assert_true(is_inside != hero_has_heard(everyone[i], "it takes only 3 at a time"));
    }
    assert_int_equal(inside, 3);
    assert_int_equal(realm_count_copies("crypt"), 1);
}

TEST(one_who_leaves_a_full_copy_frees_a_seat)
{
    begin(4);
    enter_as_party();
    hero_invite(&ana, &cy);
    hero_invite(&ana, &dee);
    hero_enter(&cy, "crypt");
    hero_try_to_enter(&dee, "crypt");
    assert_string_equal(dee.client.zone, "town");
    hero_log_out(&cy);
    hero_enter(&dee, "crypt");
    hero_log_in(&cy);
    assert_true(hero_has_heard(&cy, "your copy is full"));
    assert_at(&cy, "road", 15, 15);
}

/* Empty copies. */

TEST(one_who_returns_after_the_copy_is_gone_is_at_the_entrance)
{
    begin(1);
    hero_do(&ana, "use deep", "");
    kill_mob(&ana, "rat");
    hero_log_out(&ana);
    machine_run(KEEP_EMPTY - 2 * A_LITTLE);
    hero_log_in(&ana);
    assert_at(&ana, "crypt", 23, 2);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 0);

    hero_log_out(&ana);
    machine_run(KEEP_EMPTY + A_LITTLE);
    assert_int_equal(realm_count_copies("crypt"), 0);
    hero_log_in(&ana);
    assert_at(&ana, "crypt", 3, 5);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 1);
}

TEST(a_copy_with_anyone_inside_never_expires)
{
    begin(2);
    enter_as_party();
    kill_mob(&ana, "rat");
    hero_enter(&bea, "road");
    machine_run(5 * KEEP_EMPTY);
    hero_enter(&bea, "crypt");
    assert_true(are_together(&ana, &bea));
    assert_int_equal(hero_count_mobs(&bea, "rat"), 0);
}

TEST(one_who_is_no_longer_entitled_is_warned_and_moved_out)
{
    begin(2);
    enter_as_party();
    hero_do(&bea, "leave", "");
    assert_true(hero_has_heard(&bea, "You will be moved out in 30 seconds"));
    machine_run(WARNING - A_LITTLE);
    assert_true(are_together(&ana, &bea));
    machine_run(2 * A_LITTLE);
    assert_at(&bea, "road", 15, 15);
    assert_string_equal(ana.client.zone, "crypt");
    assert_false(hero_has_heard(&ana, "moved out"));
}

/* The acceptance and the order to leave reach the zone in one tick. */
TEST(a_trade_that_ends_as_one_is_moved_out_doubles_nothing)
{
    begin(2);
    enter_as_party();
    hero_do(&ana, "trade", "Bea");
    hero_do(&bea, "trade", "Ana");
    hero_do(&bea, "offer", "cellar");
    hero_do(&bea, "accept", "");
    struct zone *zone = realm_zone_of(&ana);
    zone_post(zone, zone_message_create_text(ZONE_MESSAGE_COMMAND, hero_character(&ana), "accept"));
    zone_post(zone, zone_message_create(ZONE_MESSAGE_EXPEL, hero_character(&bea), NULL, 0));
    machine_run(2);
    assert_true(hero_has_heard(&ana, "Your trade is off")); /* as Bea was saved with the stone */
}

TEST(one_who_rejoins_in_time_stays)
{
    begin(2);
    enter_as_party();
    hero_do(&bea, "leave", "");
    hero_invite(&ana, &bea);
    assert_true(hero_has_heard(&bea, "You may stay"));
    machine_run(WARNING + A_LITTLE);
    assert_true(are_together(&ana, &bea));
}

/* Lockouts. */

TEST(no_change_of_party_or_login_gives_a_fresh_boss)
{
    begin(3);
    enter_as_party();
    kill_mob(&ana, "lich");
    assert_true(hero_has_heard(&bea, "bound to this copy of the Crypt for 10 minutes"));
    hero_enter(&cy, "crypt");
    hero_enter(&bea, "road");
    hero_do(&bea, "leave", "");
    hero_invite(&cy, &bea);
    hero_log_out(&bea);
    hero_log_in(&bea);
    hero_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "Your party has another copy"));
    assert_true(are_together(&ana, &bea));
    machine_run(WARNING + A_LITTLE);
    assert_true(are_together(&ana, &bea));
    assert_int_equal(hero_count_mobs(&bea, "lich"), 0);
    assert_int_equal(hero_count_mobs(&cy, "lich"), 1);
}

TEST(a_lockout_outlasts_its_copy_and_a_crash_and_then_ends)
{
    begin(1);
    hero_enter(&ana, "crypt");
    kill_mob(&ana, "lich");
    double ends = machine.now + LOCKOUT;
    kill_mob(&ana, "rat");
    hero_enter(&ana, "road");
    machine_run(KEEP_EMPTY + A_LITTLE);
    realm_restart();
    hero_log_in(&ana);
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "lich"), 0);
    assert_int_equal(hero_count_mobs(&ana, "warden"), 1);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 1);
    hero_do(&ana, "lockouts", "");
    assert_true(hero_has_heard(&ana, "the Crypt, for 9 minutes more. Defeated: Lich."));

    machine_run(ends + A_LITTLE - machine.now);
    assert_string_equal(ana.client.zone, "crypt");
    hero_do(&ana, "lockouts", "");
    assert_true(hero_has_heard(&ana, "You have no lockouts"));
    hero_enter(&ana, "road");
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "lich"), 1);
}

TEST(a_party_and_its_dead_bosses_outlast_a_restart)
{
    begin(3);
    enter_as_party();
    hero_invite(&ana, &cy);
    kill_mob(&ana, "lich");
    kill_mob(&ana, "warden");
    realm_restart();
    hero_log_in(&cy); /* who was not there, and is not bound */
    hero_enter(&cy, "crypt");
    assert_int_equal(hero_count_mobs(&cy, "lich") + hero_count_mobs(&cy, "warden"), 0);
    hero_log_in(&ana);
    assert_true(are_together(&ana, &cy));
    hero_do(&ana, "lockouts", "");
    assert_true(hero_has_heard(&ana, "Defeated: Lich, Warden."));
    hero_do(&cy, "lockouts", "");
    assert_true(hero_has_heard(&cy, "You have no lockouts"));
}

TEST(one_who_steps_out_for_the_kill_and_back_for_the_loot_is_bound)
{
    begin(2);
    enter_as_party();
    hero_enter(&bea, "road");
    hero_do(&ana, "cast smite", "lich");
    hero_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "You are bound"));
}

TEST(without_a_lockout_a_boss_respawns_and_binds_nobody)
{
    begin(1);
    hero_enter(&ana, "cellar");
    kill_mob(&ana, "lich");
    machine_run(KEEP_EMPTY);
    assert_int_equal(hero_count_mobs(&ana, "lich"), 1);
    assert_false(hero_has_heard(&ana, "bound"));
}

/* Overflow. */

TEST(a_full_zone_overflows_but_a_party_stays_together)
{
    begin(5);
    assert_true(are_together(&ana, &dee));
    assert_false(are_together(&ana, &eve));
    hero_invite(&ana, &eve);
    hero_enter(&eve, "road");
    hero_enter(&eve, "town");
    assert_true(are_together(&ana, &eve));
    machine_run(WARNING);
    assert_int_equal(realm_count_copies("town"), 1);
}

/* Limits and faults. */

TEST(past_the_most_copies_nobody_opens_another_but_all_can_log_in)
{
    machine.options.max_copies = 2;
    begin(4);
    hero_enter(&ana, "crypt");
    hero_try_to_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "no room for another copy"));
    assert_true(are_together(&bea, &cy));
    hero_log_in(&eve);
    hero_enter(&ana, "road");
    hero_try_to_enter(&ana, "town");
    assert_string_equal(ana.client.zone, "road");
    hero_log_out(&eve);
    hero_enter(&ana, "town");
    hero_log_in(&eve);
    assert_string_equal(eve.client.zone, "town");
    assert_false(are_together(&eve, &ana));
}

static void set_database_broken(bool is_broken)
{
    if (realm_is_cluster()) {
        database_server_set_state(is_broken ? DATABASE_DOWN : DATABASE_UP);
    } else {
        disk_set_fault(is_broken ? DISK_FULL : DISK_OK);
    }
}

TEST(without_the_database_nobody_enters_and_those_inside_play_on)
{
    begin(2);
    hero_enter(&ana, "crypt");
    set_database_broken(true);
    hero_try_to_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "closed just now"));
    hero_try_to_enter(&ana, "cellar");
    kill_mob(&ana, "lich");
    machine_run(3 * KEEP_EMPTY);
    set_database_broken(false);
    machine_run(A_LITTLE);
    assert_string_equal(ana.client.zone, "crypt");
    hero_enter(&bea, "crypt");
    hero_enter(&ana, "road");
    machine_run(KEEP_EMPTY + A_LITTLE);
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "lich"), 0);
}

TEST(a_reload_makes_a_zone_an_instance_and_unmakes_it)
{
    begin(3);
    hero_enter(&ana, "road");
    realm_edit("[zone.cellar]\nsize = [30, 10]\ninstance = \"party\"",
               "[zone.cellar]\nsize = [30, 10]");
    hero_enter(&ana, "cellar");
    hero_enter(&bea, "cellar");
    assert_true(are_together(&ana, &bea));
    realm_edit("[zone.cellar]", "[zone.cellar]\ninstance = \"party\"");
    hero_enter(&cy, "cellar");
    machine_run(WARNING + A_LITTLE);
    assert_true(are_together(&ana, &bea) && !are_together(&ana, &cy));
    hero_enter(&ana, "road");
    hero_enter(&bea, "road");
    machine_run(A_LITTLE);
    assert_int_equal(realm_count_copies("cellar"), 1);
}

/* In one form only. */

static long read_metric(const struct hub *hub, const char *series)
{
    buffer page = {0};
    metrics_write(hub, &page);
    const char *at = strstr(buffer_text(&page), series);
    assert_true(at != NULL && strstr(at + 1, series) == NULL);
    long value = strtol(at + strlen(series), NULL, 10);
    buffer_free(&page);
    return value;
}

TEST(metrics_add_copies_together_and_no_counter_goes_back)
{
    static const char ticks[] = "fray_tick_seconds_count{zone=\"crypt\"}";
    begin(2);
    hero_enter(&ana, "crypt");
    hero_enter(&bea, "crypt");
    const struct hub *hub = realm_host_of(&ana)->hub;
    assert_int_equal(read_metric(hub, "fray_players{zone=\"crypt\"}"), 2);
    assert_int_equal(read_metric(hub, "fray_copies{zone=\"crypt\"}"), 2);
    long before = read_metric(hub, ticks);
    hero_enter(&ana, "road");
    hero_enter(&bea, "road");
    machine_run(KEEP_EMPTY + A_LITTLE);
    assert_int_equal(read_metric(hub, "fray_copies{zone=\"crypt\"}"), 0);
    assert_true(before > 0 && read_metric(hub, ticks) >= before);
}

TEST(a_lost_hosts_copy_starts_elsewhere_with_its_boss_dead)
{
    begin(2);
    hero_invite(&ana, &bea);
    hero_do(&ana, "use deep", "");
    hero_enter(&bea, "crypt");
    kill_mob(&ana, "lich");
    assert_false(hero_has_heard(&ana, "The world has paused"));
    machine_kill_node(realm_host_of(&ana));
    machine_run(15);
    assert_true(hero_has_heard(&ana, "The world has paused"));
    assert_true(are_together(&ana, &bea));
    assert_at(&ana, "crypt", 23, 2);
    assert_int_equal(hero_count_mobs(&ana, "lich"), 0);
    assert_int_equal(hero_count_mobs(&ana, "warden"), 1);
}

TEST(a_drained_copy_goes_on_and_still_binds_and_ends)
{
    begin(2);
    enter_as_party();
    kill_mob(&ana, "rat");
    const machine_node *drained = realm_host_of(&ana);
    storage_drain(database_server_store(), drained->hub->cluster.self.id, true);
    machine_run(A_LITTLE);
    assert_ptr_not_equal(realm_host_of(&ana), drained);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 0);
    kill_mob(&ana, "lich");
    assert_true(hero_has_heard(&bea, "You are bound"));
    machine_run(2 * KEEP_EMPTY);
    hero_enter(&ana, "road");
    hero_enter(&ana, "crypt");
    assert_true(are_together(&ana, &bea));
    hero_log_out(&ana);
    hero_log_out(&bea);
    machine_run(KEEP_EMPTY + A_LITTLE);
    assert_int_equal(realm_count_copies("crypt"), 0);
}

TEST(a_copy_that_is_on_its_way_to_a_host_follows_a_reload)
{
    begin(1);
    hero_enter(&ana, "crypt");
    machine_run(A_LITTLE + KEEP_EMPTY); /* for the town's copy to end */
    const machine_node *drained = realm_host_of(&ana);
    const struct hub *target = realm_other_host(drained)->hub;
    storage_drain(database_server_store(), drained->hub->cluster.self.id, true);
    for (double until = machine.now + A_LITTLE; target->host.moves.count == 0;) {
        assert_true(machine.now < until);
        machine_run(0.0002);
    }
    set_database_broken(true);
    realm_edit("the Crypt", "the Tomb");
    assert_int_equal(target->host.moves.count, 1);
    set_database_broken(false);
    machine_run(A_LITTLE);
    hero_do(&ana, "look", "");
    assert_true(hero_has_heard(&ana, "the Tomb"));
}

/* As if it had been handed over by a node that then died. */
TEST(a_host_releases_a_character_that_never_arrived_and_no_other)
{
    static const char owned[] = "SELECT count(*) FROM characters WHERE owner <> 0";
    begin(2);
    hero_log_out(&bea);
    database *db = &database_server_store()->db;
    assert_true(
        database_run(db, "UPDATE characters SET owner = (SELECT max(owner) FROM characters)"));
    machine_run(A_LITTLE);
    assert_int_equal(database_number(db, owned), 2);
    machine_run(WARNING);
    assert_int_equal(database_number(db, owned), 1);
    hero_enter(&ana, "road");
    hero_log_in(&bea);
}

static int open_realm(bool is_cluster)
{
    static const char *const names[] = {"Ana", "Bea", "Cyril", "Dee", "Eve"};
    for (size_t i = 0; i < COUNT_OF(everyone); i++) {
        *everyone[i] = (hero){.name = names[i]};
    }
    realm_open(is_cluster);
    return 0;
}

static int open_alone(void **state)
{
    (void)state;
    return open_realm(false);
}

static int open_cluster(void **state)
{
    (void)state;
    return open_realm(true);
}

static int close_realm(void **state)
{
    (void)state;
    realm_close();
    for (size_t i = 0; i < COUNT_OF(everyone); i++) {
        buffer_free(&everyone[i]->client.heard);
    }
    return 0;
}

#define ALONE(test)                                \
    {                                              \
#test, test, open_alone, close_realm, NULL \
    }
#define IN_CLUSTER(test)                                          \
    {                                                             \
#test " (cluster)", test, open_cluster, close_realm, NULL \
    }
#define IN_BOTH(test) ALONE(test), IN_CLUSTER(test)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(each_party_and_each_lone_player_has_its_own_copy),
        IN_BOTH(a_party_that_wipes_runs_back_to_its_copy),
        IN_BOTH(a_party_keeps_its_copy_whoever_leads_leaves_or_joins),
        IN_BOTH(a_lone_players_copy_becomes_their_partys),
        IN_BOTH(the_last_of_a_party_brings_its_copy_to_another),
        IN_BOTH(a_party_that_enters_at_once_gets_one_copy_and_no_more_seats_than_it_has),
        IN_BOTH(one_who_leaves_a_full_copy_frees_a_seat),
        IN_BOTH(one_who_returns_after_the_copy_is_gone_is_at_the_entrance),
        IN_BOTH(a_copy_with_anyone_inside_never_expires),
        IN_BOTH(one_who_is_no_longer_entitled_is_warned_and_moved_out),
        ALONE(a_trade_that_ends_as_one_is_moved_out_doubles_nothing),
        IN_BOTH(one_who_rejoins_in_time_stays),
        IN_BOTH(no_change_of_party_or_login_gives_a_fresh_boss),
        IN_BOTH(a_lockout_outlasts_its_copy_and_a_crash_and_then_ends),
        IN_BOTH(a_party_and_its_dead_bosses_outlast_a_restart),
        IN_BOTH(one_who_steps_out_for_the_kill_and_back_for_the_loot_is_bound),
        IN_BOTH(without_a_lockout_a_boss_respawns_and_binds_nobody),
        IN_BOTH(a_full_zone_overflows_but_a_party_stays_together),
        IN_BOTH(past_the_most_copies_nobody_opens_another_but_all_can_log_in),
        IN_BOTH(without_the_database_nobody_enters_and_those_inside_play_on),
        IN_BOTH(a_reload_makes_a_zone_an_instance_and_unmakes_it),
        ALONE(metrics_add_copies_together_and_no_counter_goes_back),
        IN_CLUSTER(a_lost_hosts_copy_starts_elsewhere_with_its_boss_dead),
        IN_CLUSTER(a_drained_copy_goes_on_and_still_binds_and_ends),
        IN_CLUSTER(a_copy_that_is_on_its_way_to_a_host_follows_a_reload),
        IN_CLUSTER(a_host_releases_a_character_that_never_arrived_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
