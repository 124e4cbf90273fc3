/* Reaching PostgreSQL, and losing it. The test's server demands TLS and a password. */
#include "storage/fixture.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "support/require.h"

#include <stdlib.h>
#include <string.h>

static const char *replaced(const char *text, const char *old, const char *with)
{
    const char *at = strstr(text, old);
    REQUIRE(at != NULL);
    return text_of("%.*s%s%s", (int)(at - text), text, with, at + strlen(old));
}

static const char *password(void)
{
    const char *start = fixture_location() + strlen("postgresql://fray:");
    return text_of("%.*s", (int)strcspn(start, "@"), start);
}

static void assert_refused(const char *url, const char *reason)
{
    const char *refusal = fixture_refusal(url, DATABASE_SHARE);
    if (strstr(refusal, reason) == NULL || strchr(refusal, '\n') != NULL ||
        strstr(refusal, password()) != NULL || strstr(refusal, "hunter") != NULL) {
        fail_msg("expected `%s` on one line, with no password: %s", reason, refusal);
    }
}

static void flush_eventually(storage *store)
{
    double deadline = clock_now() + 30;
    while (storage_flush(store, NULL) != STORAGE_OK) {
        assert_true(fixture_check(&store->db, clock_now() < deadline));
        clock_sleep(0.02);
    }
}

TEST(it_uses_tls_and_a_password_from_the_url_or_the_environment)
{
    storage *node =
        fixture_open_at(replaced(fixture_location(), "postgresql:", "postgres:"), DATABASE_SHARE);
    assert_number(node, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()", 1);
    const char *without = replaced(fixture_location(), text_of(":%s", password()), "");
    assert_refused(without, "no password supplied");
    setenv("PGPASSWORD", password(), true);
    const char *refusal = fixture_refusal(without, DATABASE_SHARE);
    unsetenv("PGPASSWORD");
    assert_string_equal(refusal, "");
}

TEST(a_refusal_says_why_and_never_gives_the_password)
{
    const char *url = fixture_location();
    assert_refused(replaced(url, password(), "hunter2"), "password authentication failed");
    assert_refused(replaced(url, "verify-full", "disable"), "no encryption");
    assert_refused(replaced(url, "certificate.pem", "missing.pem"), "missing.pem");
    assert_refused(replaced(url, "/postgres?", "/other?"), "\"other\" does not exist");
    assert_refused(replaced(url, "game_", "missing_"), "search_path");
    assert_refused(replaced(url, "sslmode", "sslmood"), "parameter that libpq does not know");
}

TEST(a_name_for_logs_has_no_password_however_the_url_is_mistyped)
{
    static const char *const names[][2] = {
        {"game.db", "game.db"},
        {"postgres://ana:hunter2@db:6432/game?sslmode=require", "postgresql://ana@db:6432/game"},
        {"postgresql://[::1]/game?password=hunter2&sslpassword=hunter3", "postgresql://[::1]/game"},
        {"postgresql://ana:hun%40ter@db", "postgresql://ana@db/"},
        {"postgresql://", "postgresql:///"},
    };
    static const char *const mistyped[] = {
        "postgresql://ana:x@hunter2@db/game",   "postgresql://ana:12/hunter2@db/game",
        "postgresql://ana:hunter%2@db/game",    "postgresql://ana:hunter2/game",
        "postgresql://db?password=hunter2@x",   "postgresql://ana:hunter2@[::1/game",
        "postgresql:/ana:hunter2@db/game",      "mysql://ana:hunter2@db/game",
        "host=db dbname=game password=hunter2", "postgresql:ana:hunter2@db/game",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *name = database_display_name(names[i][0]);
        assert_null(location_problem(names[i][0]));
        assert_string_equal(name, names[i][1]);
        free(name);
    }
    for (size_t i = 0; i < COUNT_OF(mistyped); i++) {
        char *name = database_display_name(mistyped[i]);
        assert_non_null(location_problem(mistyped[i]));
        assert_null(strstr(name, "hunter"));
        free(name);
    }
}

TEST(an_encoding_that_cannot_hold_every_name_is_refused)
{
    assert_runs(fixture_node(), "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0");
    assert_refused(replaced(fixture_location(), "/postgres?", "/latin?"), "encoding is LATIN1");
}

TEST(a_crash_of_postgresql_loses_no_save_and_no_lock)
{
    storage *store = fixture_open(DATABASE_SERVE);
    storage *idle = fixture_open(DATABASE_EDIT);
    storage *copying = fixture_open(DATABASE_EDIT);
    assert_runs(copying, "BEGIN");
    stored_character *ana = fixture_claim(store, fixture_character(store, "Ana"));
    fixture_put(store, ana, store->self.id, "played");
    fixture_command("kill");
    storage_result result = storage_flush(store, NULL);
    const char *refusal = fixture_refusal(fixture_location(), DATABASE_SERVE);
    fixture_command("start");
    assert_int_equal(result, STORAGE_FAILED);
    assert_non_null(strstr(refusal, "Connection refused"));

    flush_eventually(store);
    assert_string_equal(state_of(fixture_read(idle, ana->id)), "played");
    assert_refused(fixture_location(), "another server is using it");
    assert_false(database_run(&copying->db, "SELECT 1"));
    clock_sleep(0.6);
    assert_false(database_run(&copying->db, "COMMIT"));
}

TEST(a_frozen_postgresql_fails_a_call_and_is_used_again_when_it_wakes)
{
    enum {
        SIZE = 16 << 20 /* more than the socket will take */
    };
    storage *store = fixture_open(DATABASE_SERVE);
    stored_character *ana = fixture_claim(store, fixture_character(store, "Ana"));
    char *large = memset(heap_zeroed(1, SIZE + 1), 'x', SIZE);
    fixture_put(store, ana, store->self.id, large);
    free(large);
    fixture_command("freeze");
    storage_result flushed = storage_flush(store, NULL);
    /* Had this one waited too, it would have failed to connect, which has another message. */
    storage_result checked = storage_check_account_name(store, "Ben");
    fixture_command("thaw");
    assert_int_equal(flushed, STORAGE_FAILED);
    assert_int_equal(checked, STORAGE_FAILED);
    assert_string_equal(store->db.error, "PostgreSQL has not answered in time");

    fixture_put(store, ana, store->self.id, "later");
    flush_eventually(store);
    assert_string_equal(state_of(fixture_read(fixture_open(DATABASE_EDIT), ana->id)), "later");
}

TEST(a_node_holds_no_transaction_between_calls)
{
    storage *node = fixture_node();
    fixture_put(node, fixture_claim(node, fixture_character(node, "Ana")), node->self.id, "played");
    fixture_place(node, "town", 0);
    fixture_flush(node);
    assert_number(fixture_open(DATABASE_VISIT),
                  "SELECT count(*) FROM pg_stat_activity WHERE state LIKE 'idle in%'", 0);
}

int run_postgresql_tests(void)
{
    const struct CMUnitTest postgresql[] = {
        FIXTURE_TEST(it_uses_tls_and_a_password_from_the_url_or_the_environment),
        FIXTURE_TEST(a_refusal_says_why_and_never_gives_the_password),
        FIXTURE_TEST(a_name_for_logs_has_no_password_however_the_url_is_mistyped),
        FIXTURE_TEST(an_encoding_that_cannot_hold_every_name_is_refused),
        FIXTURE_TEST(a_crash_of_postgresql_loses_no_save_and_no_lock),
        FIXTURE_TEST(a_frozen_postgresql_fails_a_call_and_is_used_again_when_it_wakes),
        FIXTURE_TEST(a_node_holds_no_transaction_between_calls),
    };
    return cmocka_run_group_tests(postgresql, NULL, NULL);
}
