/* A new database for each test, of either kind, and nodes on it. */
#ifndef TESTS_STORAGE_FIXTURE_H
#define TESTS_STORAGE_FIXTURE_H

#include "server/storage/storage.h"
#include "support/test.h"

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

/* For a statement that must work, and one whose first value is known. */
#define assert_runs(store, sql) \
    assert_true(fixture_check(&(store)->db, database_run(&(store)->db, sql)))
#define assert_number(store, sql, expected) assert_int_equal(fixture_number(store, sql), expected)

/* Starts and stops PostgreSQL. */
void fixture_start(void);
void fixture_stop(void);

/* Runs a command of tests/services on it. */
void fixture_command(const char *command);

/* The kind of database that tests get from now on. */
extern sql_dialect fixture_dialect;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* What these return lasts until the test ends. */

__attribute__((format(printf, 1, 2))) char *text_of(const char *format, ...);

/* The test's database, and another that is empty: a schema, or a file that does not exist. */
const char *fixture_location(void);
const char *fixture_new_location(sql_dialect dialect);

/* These must succeed. A server joins as a host that is on the bus, and a tool does not join. */
storage *fixture_open_at(const char *location, database_use use);
storage *fixture_open(database_use use);
storage *fixture_node(void);

/* Why it cannot be opened, or "" if it can. */
const char *fixture_refusal(const char *location, database_use use);

/* Makes an account with one character of the same name, and returns the character's id. */
int64_t fixture_character(storage *store, const char *name);

stored_character *fixture_found(void);
stored_character *fixture_read(storage *store, int64_t character);
stored_character *fixture_claim(storage *store, int64_t character);
const char *state_of(stored_character *character);

/* Puts the character's next revision. With no state, it puts no bytes. */
void fixture_put(storage *store, stored_character *character, node_id owner, const char *state);

/* Flushes, and returns how many characters were lost. */
size_t fixture_flush(storage *store);

void fixture_evict(storage *store, const storage *evicted);
node_record fixture_record(storage *store, node_id node);
zone_place fixture_place(storage *store, const char *zone, int64_t copy);

/* Prints the database's error unless it is done. */
bool fixture_check(const database *db, bool is_done);
int64_t fixture_number(storage *store, const char *sql);

typedef enum write_fault {
    FAIL_AFTER_COMMIT,
    HOLD_BACK /* it fails, and lands when fixture_land is called */
} write_fault;

/* For the next request that is not a plain SELECT. */
void fixture_break_write(storage *store, write_fault fault);
void fixture_land(storage *store);

/* Each runs one file's tests, and returns how many failed. The first five are for both kinds. */
int run_account_tests(void);
int run_ownership_tests(void);
int run_placement_tests(void);
int run_instance_tests(void);
int run_party_tests(void);
int run_copying_tests(void);
int run_postgresql_tests(void);
int run_race_tests(void);

#endif
