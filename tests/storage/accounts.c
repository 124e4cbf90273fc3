/* Opening a database, and its accounts, names, tokens and flags. */
#include "storage/fixture.h"

#include "memory/heap.h"

#include <string.h>

static storage_result find_by_token(storage *store, token_hash token)
{
    return storage_find_by_token(store, &token, fixture_found());
}

TEST(values_of_every_type_come_back_as_they_went)
{
    static const sql_write write = {
        .columns = {{"i", SQL_INTEGER}, {"r", SQL_REAL}, {"t", SQL_TEXT}, {"b", SQL_BLOB}},
        .changes = {"INSERT INTO things SELECT * FROM input"},
    };
    storage *store = fixture_open(DATABASE_SERVE);
    assert_runs(store, "CREATE TABLE things (i bigint, r float8, t text, b bytea)");
    const sql_value values[] = {sql_integer(INT64_MIN), sql_real(0.1 + 0.2),
                                sql_text("'); {\"狼\", NULL} $1 \\"), sql_blob("\0\\x\xFF", 4)};
    sql_batch batch = {.write = &write};
    sql_rows_add(&batch.rows, values, COUNT_OF(values));
    sql_rows_add(&batch.rows, (sql_value[COUNT_OF(values)]){{0}}, COUNT_OF(values));
    bool is_done = database_request(
        &store->db, &(sql_request){.sql = "SELECT 1", .batches = &batch, .batch_count = 1});
    sql_rows_free(&batch.rows);
    assert_true(fixture_check(&store->db, is_done));

    assert_true(database_query(&store->db,
                               "SELECT * FROM things WHERE b = $4 AND t = $3 AND r = $2 AND i = $1",
                               values, COUNT_OF(values)));
    assert_int_equal(store->db.rows.count, 1);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const sql_value *value = &store->db.rows.items[0][i];
        assert_int_equal(value->type, values[i].type);
        assert_int_equal(value->integer, values[i].integer);
        assert_int_equal(value->size, values[i].size);
        assert_memory_equal(value->bytes, values[i].bytes, value->size);
    }
    assert_number(
        store, "SELECT count(*) FROM things WHERE i ISNULL AND r ISNULL AND t ISNULL AND b ISNULL",
        1);
}

TEST(a_request_that_fails_leaves_nothing_behind)
{
    static const sql_write write = {
        .columns = {{"value", SQL_INTEGER}},
        .changes = {"INSERT INTO zone_flags (zone, name, value) SELECT 'a', 'b', value FROM input"},
    };
    storage *store = fixture_open(DATABASE_SERVE);
    sql_batch batch = {.write = &write};
    sql_rows_add(&batch.rows, SQL_VALUES(sql_integer(1)));
    sql_rows_add(&batch.rows, SQL_VALUES(sql_integer(2)));
    bool is_done =
        database_request(&store->db, &(sql_request){"UPDATE cluster SET last_node = 99 RETURNING 1",
                                                    NULL, 0, &batch, 1});
    sql_rows_free(&batch.rows);
    assert_false(is_done);
    assert_non_null(strstr(store->db.error, "constraint"));
    assert_number(store, "SELECT last_node + (SELECT count(*) FROM zone_flags) FROM cluster", 1);
}

TEST(a_lone_server_and_a_cluster_keep_each_other_out)
{
    storage *alone = fixture_open(DATABASE_SERVE);
    const char *cluster_id = text_of("%s", alone->cluster_id);
    assert_int_equal(strspn(cluster_id, "0123456789abcdef"), 32);
    assert_non_null(strstr(fixture_refusal(fixture_location(), DATABASE_SHARE), "another server"));
    assert_string_equal(fixture_refusal(fixture_location(), DATABASE_EDIT), "");
    node_id former = alone->self.id;
    storage_close(alone);

    storage *node = fixture_node();
    assert_int_equal(fixture_record(node, former).id, 0);
    assert_string_equal(fixture_node()->cluster_id, cluster_id);
    assert_non_null(strstr(fixture_refusal(fixture_location(), DATABASE_SERVE), "another server"));
}

TEST(a_newer_or_foreign_database_is_refused_untouched)
{
    bool is_file = fixture_dialect == SQL_SQLITE;
    storage *node = fixture_node();
    assert_runs(node,
                is_file ? "PRAGMA user_version = 999" : "INSERT INTO fray_formats VALUES (999)");
    assert_non_null(strstr(fixture_refusal(fixture_location(), DATABASE_SHARE), "newer version"));
    assert_non_null(strstr(fixture_refusal(fixture_location(), DATABASE_EDIT), "format 999"));

    assert_runs(node, is_file ? "PRAGMA application_id = 7" : "DROP TABLE fray_formats");
    const char *count =
        is_file ? "SELECT count(*) FROM sqlite_schema" : "SELECT count(*) FROM pg_class";
    int64_t before = fixture_number(node, count);
    assert_non_null(strstr(fixture_refusal(fixture_location(), DATABASE_SHARE), "not a Fray"));
    assert_number(node, count, before);
}

TEST(a_tool_makes_no_database)
{
    assert_string_not_equal(fixture_refusal(fixture_location(), DATABASE_EDIT), "");
    assert_string_not_equal(fixture_refusal(fixture_location(), DATABASE_EXPORT), "");
    assert_string_not_equal(fixture_refusal(fixture_location(), DATABASE_VISIT), "");
}

TEST(names_match_as_people_read_them)
{
    storage *store = fixture_open(DATABASE_SERVE);
    stored_account account;
    fixture_character(store, "Zoe\u0308");
    fixture_character(store, "Bill");
    assert_int_equal(storage_find_account(store, "ZOË", &account), STORAGE_OK);
    assert_string_equal(account.name, "Zoë");
    assert_string_equal(account.characters[0].name, "Zoë");
    assert_int_equal(storage_find_account(store, "\xFF'; --", &account), STORAGE_ABSENT);
    assert_int_equal(storage_add_account(store, "BILL", "hash"), STORAGE_TAKEN);
    assert_int_equal(storage_add_account(store, "BiII", "hash"), STORAGE_LOOKALIKE);
    assert_int_equal(storage_check_character_name(store, "bill"), STORAGE_TAKEN);
    assert_int_equal(storage_check_character_name(store, "Ben"), STORAGE_OK);
    assert_int_equal(storage_add_character(store, account.id, "BiII", "mage"), STORAGE_LOOKALIKE);
    for (int i = 1; i <= STORAGE_MAX_CHARACTERS; i++) {
        assert_int_equal(
            storage_add_character(store, account.id, text_of("Alt%c", 'a' + i), "mage"),
            i < STORAGE_MAX_CHARACTERS ? STORAGE_OK : STORAGE_FULL);
    }
}

TEST(the_id_of_a_deleted_character_is_not_used_again)
{
    storage *store = fixture_open(DATABASE_SERVE);
    int64_t first = fixture_character(store, "Ana");
    fixture_put(store, fixture_claim(store, first), store->self.id, "old");
    storage_put_token(store, first, &(token_hash){.bytes = {1}});
    assert_int_equal(storage_delete_character(store, first), STORAGE_OK);
    assert_int_equal(storage_delete_character(store, first), STORAGE_ABSENT);
    int64_t second = fixture_character(store, "Ben");
    assert_true(second > first);
    assert_int_equal(fixture_flush(store), 1);
    assert_string_equal(state_of(fixture_read(store, second)), "");
}

TEST(a_server_notices_roles_and_passwords_that_a_tool_changes)
{
    storage *server = fixture_open(DATABASE_SERVE);
    storage *tool = fixture_open(DATABASE_EDIT);
    int64_t version = 0;
    assert_true(storage_statuses_changed(server, &version));
    fixture_character(server, "Ana");
    fixture_character(server, "Ben");
    assert_false(storage_statuses_changed(server, &version));
    assert_int_equal(storage_set_role(tool, "ana", ROLE_ADMIN), STORAGE_OK);
    assert_int_equal(storage_set_role(tool, "cy", ROLE_ADMIN), STORAGE_ABSENT);
    assert_true(storage_statuses_changed(server, &version));

    stored_account account;
    assert_int_equal(storage_find_account(tool, "ben", &account), STORAGE_OK);
    stored_account stale = account;
    assert_int_equal(storage_set_password(tool, &account), STORAGE_OK);
    assert_int_equal(storage_set_password(tool, &stale), STORAGE_ABSENT);
    assert_true(storage_statuses_changed(server, &version));

    buffer statuses = {0};
    assert_true(storage_list_statuses(server, &statuses));
    const account_status *listed = (const account_status *)statuses.data;
    assert_int_equal(statuses.size, 2 * sizeof *listed);
    assert_int_equal(listed[0].role, ROLE_ADMIN);
    assert_int_equal(listed[1].password_version, 1);
    buffer_free(&statuses);
}

TEST(a_token_lasts_until_it_is_replaced_or_the_password_changes)
{
    storage *store = fixture_open(DATABASE_SERVE);
    int64_t ana = fixture_character(store, "Ana");
    const token_hash first = {.bytes = {1}};
    const token_hash second = {.bytes = {2}};
    storage_put_token(store, ana, &first);
    assert_int_equal(find_by_token(store, first), STORAGE_OK);
    fixture_flush(store);
    assert_int_equal(find_by_token(store, first), STORAGE_OK);
    storage_put_token(store, ana, &second);
    assert_int_equal(find_by_token(store, first), STORAGE_ABSENT);

    stored_account account;
    assert_int_equal(storage_find_account(store, "Ana", &account), STORAGE_OK);
    assert_int_equal(storage_set_password(store, &account), STORAGE_OK);
    assert_int_equal(find_by_token(store, second), STORAGE_ABSENT);
    fixture_flush(store);
    assert_int_equal(find_by_token(store, second), STORAGE_ABSENT);

    storage_put_token(store, ana, &(token_hash){.bytes = {3}, .password_version = 1});
    fixture_flush(store);
    assert_int_equal(find_by_token(store, (token_hash){.bytes = {3}}), STORAGE_OK);
    assert_true(storage_end_tokens(store, account.id));
    fixture_flush(store);
    assert_int_equal(find_by_token(store, (token_hash){.bytes = {3}}), STORAGE_ABSENT);
    assert_int_equal(find_by_token(store, (token_hash){0}), STORAGE_ABSENT);
}

TEST(a_token_lasts_a_day_from_its_issue_or_the_last_save)
{
    storage *store = fixture_open(DATABASE_SERVE);
    const token_hash token = {.bytes = {1}};
    stored_character *ana = fixture_claim(store, fixture_character(store, "Ana"));
    assert_runs(store, "UPDATE characters SET played_at = played_at - 90000");
    storage_put_token(store, ana->id, &token);
    fixture_flush(store);
    assert_int_equal(find_by_token(store, token), STORAGE_OK);
    assert_runs(store, "UPDATE logins SET issued_at = issued_at - 90000");
    assert_int_equal(find_by_token(store, token), STORAGE_ABSENT);
    fixture_put(store, ana, store->self.id, "played");
    fixture_flush(store);
    assert_int_equal(find_by_token(store, token), STORAGE_OK);
}

TEST(a_login_that_lands_late_does_not_replace_a_newer_one)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    int64_t ana = fixture_character(a, "Ana");
    int64_t login = 0;
    fixture_break_write(a, HOLD_BACK);
    assert_int_equal(storage_begin_login(a, ana, &(token_hash){.bytes = {1}}, &login),
                     STORAGE_FAILED);
    assert_int_equal(storage_begin_login(b, ana, &(token_hash){.bytes = {2}}, &login), STORAGE_OK);
    fixture_land(a);
    assert_int_equal(fixture_read(b, ana)->login, login);
    assert_int_equal(find_by_token(b, (token_hash){.bytes = {2}}), STORAGE_OK);
}

TEST(logins_at_different_gateways_are_ordered)
{
    storage *a = fixture_node();
    storage *b = fixture_node();
    int64_t ana = fixture_character(a, "Ana");
    int64_t first = 0;
    int64_t second = 0;
    assert_int_equal(storage_begin_login(a, ana, &(token_hash){.bytes = {1}}, &first), STORAGE_OK);
    storage_put_token(b, ana, &(token_hash){0});
    assert_int_equal(storage_begin_login(b, ana, &(token_hash){.bytes = {2}}, &second), STORAGE_OK);
    fixture_flush(b);
    assert_true(first > 0 && second > first);
    assert_int_equal(fixture_read(a, ana)->login, second);
    assert_int_equal(find_by_token(a, (token_hash){.bytes = {1}}), STORAGE_ABSENT);
    assert_int_equal(find_by_token(a, (token_hash){.bytes = {2}}), STORAGE_OK);
    assert_int_equal(storage_begin_login(a, 99, &(token_hash){0}, &first), STORAGE_ABSENT);

    for (uint8_t ended = 1; ended <= 2; ended++) {
        storage_result later = ended == 2 ? STORAGE_ABSENT : STORAGE_OK;
        storage_end_token(a, ana, &(token_hash){.bytes = {ended}});
        assert_int_equal(find_by_token(a, (token_hash){.bytes = {2}}), later);
        fixture_flush(a);
        assert_int_equal(find_by_token(b, (token_hash){.bytes = {2}}), later);
    }
}

TEST(flags_are_one_however_the_content_spells_them)
{
    storage *store = fixture_open(DATABASE_SERVE);
    storage_put_flag(store, "Old Town", "Bells Rung", 1);
    storage_put_flag(store, "old_town", "gate", 5);
    storage_put_flag(store, "cave", "gate", 6);
    fixture_flush(store);
    storage_put_flag(store, "old-town", "bells_rung", 2);
    for (int flushes = 0; flushes < 2; flushes++) {
        zone_flag_list flags = {0};
        assert_true(storage_read_zone_flags(store, "OLD TOWN", &flags));
        assert_int_equal(flags.count, 2);
        assert_int_equal(zone_flags_find(&flags, "Old Town", "Bells Rung")->value, 2);
        zone_flags_free(&flags);
        fixture_flush(store);
    }
    assert_number(store, "SELECT count(*) FROM zone_flags", 3);
}

int run_account_tests(void)
{
    const struct CMUnitTest accounts[] = {
        FIXTURE_TEST(values_of_every_type_come_back_as_they_went),
        FIXTURE_TEST(a_request_that_fails_leaves_nothing_behind),
        FIXTURE_TEST(a_lone_server_and_a_cluster_keep_each_other_out),
        FIXTURE_TEST(a_newer_or_foreign_database_is_refused_untouched),
        FIXTURE_TEST(a_tool_makes_no_database),
        FIXTURE_TEST(names_match_as_people_read_them),
        FIXTURE_TEST(the_id_of_a_deleted_character_is_not_used_again),
        FIXTURE_TEST(a_server_notices_roles_and_passwords_that_a_tool_changes),
        FIXTURE_TEST(a_token_lasts_until_it_is_replaced_or_the_password_changes),
        FIXTURE_TEST(a_token_lasts_a_day_from_its_issue_or_the_last_save),
        FIXTURE_TEST(a_login_that_lands_late_does_not_replace_a_newer_one),
        FIXTURE_TEST(logins_at_different_gateways_are_ordered),
        FIXTURE_TEST(flags_are_one_however_the_content_spells_them),
    };
    return cmocka_run_group_tests(accounts, NULL, NULL);
}
