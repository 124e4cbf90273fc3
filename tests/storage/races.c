/* Nodes that use PostgreSQL at the same moment, each on a thread of its own. */
#include "storage/fixture.h"

#include "server/base/clock.h"
#include "server/storage/instances.h"
#include "support/require.h"

#include <pthread.h>
#include <stdio.h>

enum {
    RACERS = 4,
    ROUNDS = 25
};

typedef struct racer {
    pthread_t thread;
    storage *store;
    int index;
    storage_result (*attempt)(struct racer *, int round);
    storage_result results[ROUNDS];
    zone_place places[ROUNDS];
    int64_t copies[ROUNDS];
    int64_t character;
    node_id from;
} racer;

static pthread_barrier_t starting_line;

static void *run_rounds(void *argument)
{
    racer *self = argument;
    for (int round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(&starting_line);
        self->results[round] = self->attempt(self, round);
    }
    return NULL;
}

/* One that has no store gets a node of its own. */
static void race(racer racers[RACERS], storage_result (*attempt)(racer *, int round))
{
    pthread_barrier_init(&starting_line, NULL, RACERS);
    for (int i = 0; i < RACERS; i++) {
        racers[i].store = racers[i].store != NULL ? racers[i].store : fixture_node();
        racers[i].index = i;
        racers[i].attempt = attempt;
    }
    for (int i = 0; i < RACERS; i++) {
        REQUIRE(pthread_create(&racers[i].thread, NULL, run_rounds, &racers[i]) == 0);
    }
    for (int i = 0; i < RACERS; i++) {
        pthread_join(racers[i].thread, NULL);
    }
    pthread_barrier_destroy(&starting_line);
}

static int count_results(const racer racers[RACERS], int round, storage_result result)
{
    int count = 0;
    for (int i = 0; i < RACERS; i++) {
        count += racers[i].results[round] == result;
    }
    return count;
}

static storage_result open_and_join(racer *self, int round)
{
    if (round > 0) {
        return storage_flush(self->store, NULL);
    }
    bool is_open = storage_open(self->store, fixture_location(), DATABASE_SHARE);
    self->store->self.clock_origin = self->index + 1;
    return fixture_check(&self->store->db, is_open && storage_join(self->store)) ? STORAGE_OK
                                                                                 : STORAGE_FAILED;
}

TEST(nodes_that_start_together_migrate_once_and_share_a_clock)
{
    storage stores[RACERS];
    racer racers[RACERS] = {0};
    for (int i = 0; i < RACERS; i++) {
        racers[i].store = &stores[i];
    }
    race(racers, open_and_join);
    for (int i = 0; i < RACERS; i++) {
        storage_close(&stores[i]);
    }
    assert_int_equal(count_results(racers, ROUNDS - 1, STORAGE_OK), RACERS);
    storage *tool = fixture_open(DATABASE_VISIT);
    assert_number(tool, "SELECT count(*) FROM nodes", RACERS);
    assert_number(tool, "SELECT count(DISTINCT clock_origin) FROM nodes", 1);
}

static storage_result choose_copy(racer *self, int round)
{
    copy_choice choice = storage_choose_copy(
        self->store, &(copy_request){.zone = "crypt",
                                     .instance = FRAY_INSTANCE_PARTY,
                                     .max_players = RACERS - 1,
                                     .max_copies = 2 * (int64_t)ROUNDS,
                                     .character = 1 + round * RACERS + self->index,
                                     .party = 1 + round});
    self->copies[round] = choice.copy;
    if (choice.verdict == COPY_FULL) {
        return STORAGE_FULL;
    }
    return choice.verdict == COPY_GRANTED ? STORAGE_OK : STORAGE_FAILED;
}

TEST(a_party_that_enters_through_several_hosts_gets_one_copy_and_no_seat_too_many)
{
    racer racers[RACERS] = {0};
    race(racers, choose_copy);
    for (int round = 0; round < ROUNDS; round++) {
        assert_int_equal(count_results(racers, round, STORAGE_OK), RACERS - 1);
        assert_int_equal(count_results(racers, round, STORAGE_FULL), 1);
        for (int i = 0; i < RACERS; i++) {
            assert_int_equal(racers[i].copies[round], 1 + round);
        }
    }
}

static storage_result claim(racer *self, int round)
{
    stored_character found = {0};
    if (self->index % 2 == 0) {
        storage_claim_ahead(self->store, &(int64_t){round + 1}, 1);
    }
    storage_result result = storage_claim(self->store, round + 1, &found);
    buffer_free(&found.state);
    return result;
}

TEST(of_those_that_claim_a_character_one_gets_it)
{
    racer racers[RACERS] = {{.store = fixture_node()}};
    for (int round = 0; round < ROUNDS; round++) {
        assert_int_equal(fixture_character(racers->store, text_of("Ana%c", 'a' + round)),
                         round + 1);
    }
    race(racers, claim);
    for (int round = 0; round < ROUNDS; round++) {
        assert_int_equal(count_results(racers, round, STORAGE_OK), 1);
        assert_int_equal(count_results(racers, round, STORAGE_TAKEN), RACERS - 1);
    }
    assert_number(racers->store, "SELECT max(epoch) FROM characters", 1);
}

static storage_result place(racer *self, int round)
{
    return storage_place_zone(self->store, self->index % 2 == 0 ? "Old Town" : "old_town", round,
                              &self->places[round]);
}

TEST(all_that_place_a_zone_agree_on_its_host)
{
    racer racers[RACERS] = {0};
    race(racers, place);
    for (int round = 0; round < ROUNDS; round++) {
        assert_int_equal(count_results(racers, round, STORAGE_OK), RACERS);
        for (int i = 0; i < RACERS; i++) {
            assert_int_equal(racers[i].places[round].host, racers[0].places[round].host);
            assert_int_equal(racers[i].places[round].epoch, 1);
        }
    }
}

static storage_result sign_up(racer *self, int round)
{
    static const char *const lookalikes[RACERS] = {"Bill", "BiII", "BilI", "Bi11"};
    char name[TEXT_NAME_SIZE];
    snprintf(name, sizeof name, "%s%c", lookalikes[self->index], 'a' + round);
    return storage_add_account(self->store, name, "hash");
}

TEST(of_names_that_look_alike_one_is_taken)
{
    racer racers[RACERS] = {0};
    race(racers, sign_up);
    for (int round = 0; round < ROUNDS; round++) {
        assert_int_equal(count_results(racers, round, STORAGE_OK), 1);
        assert_int_equal(count_results(racers, round, STORAGE_FAILED), 0);
    }
}

/* The rest stop a statement in its middle, with a lock that another session's transaction holds. */

static void *run_once(void *argument)
{
    racer *self = argument;
    self->results[0] = self->attempt(self, 0);
    return NULL;
}

static storage_result overtake(storage *holder, racer *waiter)
{
    REQUIRE(pthread_create(&waiter->thread, NULL, run_once, waiter) == 0);
    double deadline = clock_now() + 30;
    while (database_number(&holder->db, "SELECT count(*) FROM pg_locks WHERE NOT granted") == 0) {
        REQUIRE(clock_now() < deadline);
        clock_sleep(0.002);
    }
    REQUIRE(database_run(&holder->db, "COMMIT"));
    pthread_join(waiter->thread, NULL);
    return waiter->results[0];
}

static storage_result flush(racer *self, int round)
{
    (void)round;
    return storage_flush(self->store, NULL);
}

TEST(a_flush_that_waited_for_its_nodes_eviction_writes_nothing)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    stored_character *ana = fixture_claim(a, fixture_character(a, "Ana"));
    fixture_put(a, ana, a->self.id, "stale");
    storage_put_flag(a, "town", "bells", 1);
    assert_runs(b, "BEGIN");
    fixture_evict(b, a);
    assert_int_equal(overtake(b, &(racer){.store = a, .attempt = flush}), STORAGE_EVICTED);
    assert_string_equal(state_of(fixture_read(b, ana->id)), "");
    assert_number(b, "SELECT count(*) FROM zone_flags", 0);
}

static storage_result evict(racer *self, int round)
{
    (void)round;
    return storage_evict(self->store, self->from, 0) ? STORAGE_OK : STORAGE_FAILED;
}

TEST(an_eviction_that_waited_for_a_flush_evicts_nobody)
{
    storage *a = fixture_node();
    racer evictor = {.store = fixture_node(), .attempt = evict, .from = a->self.id};
    assert_runs(a, "BEGIN");
    fixture_flush(a);
    assert_int_equal(overtake(a, &evictor), STORAGE_OK);
    fixture_flush(a);
}

static storage_result adopt(racer *self, int round)
{
    (void)round;
    return storage_adopt_zone(self->store, "town", 0, 1, self->from, &self->character, 1);
}

TEST(a_save_that_waited_for_an_adoption_is_not_accepted)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    fixture_place(a, "town", 0);
    stored_character *ana = fixture_claim(a, fixture_character(a, "Ana"));
    fixture_put(a, ana, a->self.id, "stale");
    assert_runs(b, "BEGIN");
    assert_int_equal(storage_adopt_zone(b, "town", 0, 1, a->self.id, &ana->id, 1), STORAGE_OK);
    assert_int_equal(overtake(b, &(racer){.store = a, .attempt = flush}), STORAGE_OK);
    assert_string_equal(state_of(fixture_claim(b, ana->id)), "");
}

TEST(an_adoption_that_waited_for_the_old_hosts_eviction_takes_nothing)
{
    storage *a = fixture_node();
    storage *c = fixture_node();
    fixture_place(a, "town", 0);
    racer adopter = {.store = fixture_node(), .attempt = adopt, .from = a->self.id};
    adopter.character = fixture_claim(a, fixture_character(a, "Ana"))->id;
    assert_runs(c, "BEGIN");
    fixture_evict(c, a);
    fixture_claim(c, adopter.character);
    assert_int_equal(overtake(c, &adopter), STORAGE_TAKEN);
    assert_int_equal(fixture_record(c, adopter.store->self.id).zones, 0);
}

int run_race_tests(void)
{
    const struct CMUnitTest races[] = {
        FIXTURE_TEST(nodes_that_start_together_migrate_once_and_share_a_clock),
        FIXTURE_TEST(of_those_that_claim_a_character_one_gets_it),
        FIXTURE_TEST(all_that_place_a_zone_agree_on_its_host),
        FIXTURE_TEST(a_party_that_enters_through_several_hosts_gets_one_copy_and_no_seat_too_many),
        FIXTURE_TEST(of_names_that_look_alike_one_is_taken),
        FIXTURE_TEST(a_flush_that_waited_for_its_nodes_eviction_writes_nothing),
        FIXTURE_TEST(an_eviction_that_waited_for_a_flush_evicts_nobody),
        FIXTURE_TEST(a_save_that_waited_for_an_adoption_is_not_accepted),
        FIXTURE_TEST(an_adoption_that_waited_for_the_old_hosts_eviction_takes_nothing),
    };
    return cmocka_run_group_tests(races, NULL, NULL);
}
