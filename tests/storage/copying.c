/* Copying between the two kinds of database, which must therefore have the same tables. */
#include "storage/fixture.h"

#include "server/storage/copy.h"

#include <string.h>
#include <unistd.h>

static const char *joined(storage *store, const char *sql)
{
    assert_runs(store, sql);
    const char *text = "";
    for (size_t i = 0; i < store->db.rows.count; i++) {
        text = text_of("%s%s\n", text, store->db.rows.items[i]->text);
    }
    return text;
}

TEST(both_kinds_have_the_same_tables_and_columns)
{
    storage *file = fixture_open_at(fixture_new_location(SQL_SQLITE), DATABASE_SERVE);
    assert_string_equal(
        joined(file, "SELECT t.name || '.' || c.name || ' ' || c.type ||"
                     " iif(c.\"notnull\" OR c.pk, ' NO', ' YES')"
                     " FROM sqlite_schema AS t, pragma_table_info(t.name) AS c"
                     " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY 1"),
        joined(
            fixture_node(),
            "SELECT (table_name || '.' || column_name || ' ' || CASE udt_name"
            " WHEN 'int8' THEN 'INTEGER' WHEN 'float8' THEN 'REAL' WHEN 'bytea' THEN 'BLOB'"
            " ELSE upper(udt_name) END || ' ' || is_nullable) COLLATE \"C\""
            " FROM information_schema.columns"
            " WHERE table_schema = current_schema() AND table_name <> 'fray_formats' ORDER BY 1"));
}

TEST(a_file_from_before_nodes_keeps_its_tokens_flags_and_ids)
{
    const char *path = fixture_new_location(SQL_SQLITE);
    database old;
    assert_true(sqlite_create(&old, NULL, 3));
    const char *const steps[] = {
        "INSERT INTO accounts (name, name_key, password_hash, password_version)"
        " VALUES ('Ana', 'ana', '', 2)",
        "INSERT INTO characters (id, account, name, name_key, class, revision, state, token_hash)"
        " VALUES (4, 1, 'Ana', 'ana', '', 9, x'41', CAST(x'01' || zeroblob(31) AS BLOB)),"
        " (7, 1, 'Gone', 'gone', '', 0, NULL, NULL)",
        "DELETE FROM characters WHERE id = 7",
        "INSERT INTO zone_flags VALUES ('Town', 'Bells', 1), ('town', 'bells', 2), ('TOWN', "
        "'bells', 3),"
        " ('Town', 'Old Gate', 4)",
        text_of("VACUUM INTO '%s'", path),
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        assert_true(fixture_check(&old, database_run(&old, steps[i])));
    }
    database_close(&old);

    storage *store = fixture_open_at(path, DATABASE_SERVE);
    stored_character *found = fixture_found();
    assert_int_equal(storage_find_by_token(store, &(token_hash){.bytes = {1}}, found), STORAGE_OK);
    assert_true(found->id == 4 && found->revision == 9);
    assert_string_equal(state_of(found), "A");
    assert_int_equal(fixture_character(store, "Ben"), 8);
    assert_string_equal(
        joined(store, "SELECT zone || '.' || name || value FROM zone_flags ORDER BY 1"),
        "town.bells3\ntown.old_gate4\n");
}

/* Why it fails, or "". */
static const char *copy(const char *from, database_use use, const char *to)
{
    database source;
    bool is_copied = database_open(&source, from, use) && database_copy(&source, to);
    const char *error = text_of("%s", is_copied ? "" : source.error);
    database_close(&source);
    return error;
}

/* A game with more characters than one page holds, whose newest has been deleted. */
static storage *fill(const char *location, int64_t *deleted)
{
    storage *store = fixture_open_at(location, DATABASE_SHARE);
    stored_character *ana = fixture_claim(store, fixture_character(store, "Åsa"));
    fixture_put(store, ana, store->self.id, "played");
    storage_put_token(store, ana->id, &(token_hash){.bytes = {1}});
    storage_put_flag(store, "town", "bells", INT64_MIN);
    fixture_flush(store);
    fixture_place(store, "town", 0);
    assert_int_equal(storage_set_role(store, "åsa", ROLE_ADMIN), STORAGE_OK);
    assert_runs(store,
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1200)"
                " INSERT INTO characters (account, name, name_key, class)"
                " SELECT 1, i, i, '' FROM n");
    *deleted = fixture_character(store, "Gone");
    assert_int_equal(storage_delete_character(store, *deleted), STORAGE_OK);
    return store;
}

/* So that a table which is added later is copied with a row in it too. */
static void fill_empty_tables(storage *store)
{
    char *inserts =
        text_of("%s", joined(store, "SELECT 'INSERT INTO ' || t.name || ' SELECT ' ||"
                                    " group_concat(iif(c.type = 'BLOB', 'zeroblob(1)', '1')) ||"
                                    " ' WHERE NOT EXISTS (SELECT 1 FROM ' || t.name || ')'"
                                    " FROM sqlite_schema AS t, pragma_table_info(t.name) AS c"
                                    " WHERE t.type = 'table' GROUP BY t.rowid ORDER BY t.rowid"));
    char *rest = NULL;
    for (char *sql = strtok_r(inserts, "\n", &rest); sql; sql = strtok_r(NULL, "\n", &rest)) {
        assert_runs(store, sql);
    }
}

static void assert_same_rows(const char *first, const char *second)
{
    storage *store = fixture_open_at(first, DATABASE_VISIT);
    assert_runs(store, text_of("ATTACH '%s' AS other", second));
    char *tables = text_of("%s", joined(store, "SELECT name FROM sqlite_schema WHERE type = 'table'"
                                               " AND name NOT IN ('cluster', 'nodes', 'zones')"));
    char *rest = NULL;
    for (char *name = strtok_r(tables, "\n", &rest); name; name = strtok_r(NULL, "\n", &rest)) {
        assert_number(
            store,
            text_of("SELECT count(*) FROM (SELECT * FROM main.%s EXCEPT SELECT * FROM other.%s)",
                    name, name),
            0);
        assert_number(store, text_of("SELECT count(*) FROM other.%s", name),
                      fixture_number(store, text_of("SELECT count(*) FROM main.%s", name)));
    }
}

TEST(a_game_goes_to_postgresql_and_back_unchanged)
{
    const char *first = fixture_new_location(SQL_SQLITE);
    const char *second = fixture_new_location(SQL_SQLITE);
    int64_t deleted = 0;
    storage *original = fill(first, &deleted);
    fill_empty_tables(original);
    const char *cluster_id = text_of("%s", original->cluster_id);
    node_id old_owner = original->self.id;
    storage_close(original);
    assert_string_equal(copy(first, DATABASE_EXPORT, fixture_location()), "");
    assert_string_equal(copy(fixture_location(), DATABASE_EXPORT, second), "");
    assert_same_rows(first, second);

    const char *copies[] = {fixture_location(), second};
    for (size_t i = 0; i < 2; i++) {
        storage *node = fixture_open_at(copies[i], DATABASE_SHARE);
        stored_character *found = fixture_found();
        assert_int_equal(storage_find_by_token(node, &(token_hash){.bytes = {1}}, found),
                         STORAGE_OK);
        assert_true(found->role == ROLE_ADMIN && found->owner == 0 && node->self.id > old_owner);
        assert_string_equal(state_of(found), "played");
        assert_int_equal(fixture_character(node, "Next"), deleted + 1);
        assert_string_not_equal(node->cluster_id, cluster_id);
        assert_number(node, "SELECT count(*) FROM zones", 0);
    }
}

TEST(a_source_in_use_and_a_target_with_data_are_refused)
{
    const char *file = fixture_new_location(SQL_SQLITE);
    int64_t deleted = 0;
    storage *source = fill(file, &deleted);
    assert_string_equal(copy(file, DATABASE_EXPORT, fixture_location()),
                        "another server is using it");
    storage_close(source);

    storage *target = fixture_node();
    fixture_character(target, "Earlier");
    storage_close(target);
    assert_non_null(strstr(copy(file, DATABASE_EXPORT, fixture_location()), "not empty"));
    assert_number(fixture_open(DATABASE_VISIT), "SELECT count(*) FROM characters", 1);
    assert_non_null(strstr(copy(fixture_location(), DATABASE_EXPORT, file), "exists already"));
}

TEST(a_copy_that_fails_midway_leaves_nothing_and_can_be_repeated)
{
    const char *file = fixture_new_location(SQL_SQLITE);
    int64_t deleted = 0;
    storage_close(fill(file, &deleted));
    storage *tool = fixture_open_at(file, DATABASE_EDIT);
    assert_runs(tool, "PRAGMA foreign_keys = OFF");
    assert_runs(tool, "UPDATE characters SET account = 99 WHERE id = 1100");
    assert_non_null(strstr(copy(file, DATABASE_EXPORT, fixture_location()), "foreign key"));
    storage *target = fixture_open(DATABASE_VISIT);
    assert_number(target, "SELECT count(*) FROM accounts", 0);
    assert_runs(tool, "UPDATE characters SET account = 1 WHERE id = 1100");
    assert_string_equal(copy(file, DATABASE_EXPORT, fixture_location()), "");
    assert_number(target, "SELECT count(*) FROM characters", 1201);

    const char *backup = fixture_new_location(SQL_SQLITE);
    assert_runs(target, "ALTER TABLE logins DROP COLUMN number");
    assert_non_null(strstr(copy(fixture_location(), DATABASE_VISIT, backup), "cannot read"));
    assert_int_not_equal(access(backup, F_OK), 0);
}

static storage *writer;

/* Before each of the backup's statements, one statement raises a flag and two revisions. */
static bool run_amid_writes(database *db, const sql_request *request)
{
    assert_runs(writer, "WITH paid AS (UPDATE zone_flags SET value = value + 1)"
                        " UPDATE characters SET revision = revision + 1 WHERE id IN (2, 1200)");
    return postgresql_driver.run(db, request);
}

TEST(a_backup_of_a_running_cluster_is_of_one_moment)
{
    const char *backup = fixture_new_location(SQL_SQLITE);
    int64_t deleted = 0;
    writer = fill(fixture_location(), &deleted);
    assert_runs(writer, "UPDATE zone_flags SET value = 0");
    static database_driver interrupted;
    interrupted = postgresql_driver;
    interrupted.run = run_amid_writes;
    database *source = &fixture_open(DATABASE_VISIT)->db;
    source->driver = &interrupted;
    assert_true(fixture_check(source, database_copy(source, backup)));

    storage *restored = fixture_open_at(backup, DATABASE_SERVE);
    int64_t paid = fixture_number(restored, "SELECT value FROM zone_flags");
    assert_true(paid > 0 && paid < fixture_number(writer, "SELECT value FROM zone_flags"));
    assert_int_equal(fixture_read(restored, 2)->revision, paid);
    assert_int_equal(fixture_read(restored, 1200)->revision, paid);
}

int run_copying_tests(void)
{
    const struct CMUnitTest copying[] = {
        FIXTURE_TEST(both_kinds_have_the_same_tables_and_columns),
        FIXTURE_TEST(a_file_from_before_nodes_keeps_its_tokens_flags_and_ids),
        FIXTURE_TEST(a_game_goes_to_postgresql_and_back_unchanged),
        FIXTURE_TEST(a_source_in_use_and_a_target_with_data_are_refused),
        FIXTURE_TEST(a_copy_that_fails_midway_leaves_nothing_and_can_be_repeated),
        FIXTURE_TEST(a_backup_of_a_running_cluster_is_of_one_moment),
    };
    return cmocka_run_group_tests(copying, NULL, NULL);
}
