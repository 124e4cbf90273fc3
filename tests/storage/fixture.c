#include "storage/fixture.h"

#include "memory/heap.h"
#include "support/require.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_STORES = 16,
    MAX_FOUND = 64,
    MAX_TEXTS = 4096
};

extern char **environ;

sql_dialect fixture_dialect;

static char folder[] = "/tmp/fray-storage-XXXXXX";
static char url[1024];
static database administrator;

static struct fixture {
    const char *location;
    storage stores[MAX_STORES];
    stored_character found[MAX_FOUND];
    char *texts[MAX_TEXTS];
    size_t store_count, found_count, text_count;

    const database_driver *real_driver;
    write_fault fault;
    sql_request held;
} test;

/* Gives the first line of its output, unless `line` is null. */
static void run_program(char *const arguments[], char *line, int size)
{
    FILE *output = tmpfile();
    REQUIRE(output != NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    REQUIRE(posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ) == 0);
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    posix_spawn_file_actions_destroy(&actions);
    if (line != NULL) {
        REQUIRE(fseek(output, 0, SEEK_SET) == 0 && fgets(line, size, output) != NULL);
        line[strcspn(line, "\n")] = '\0';
    }
    fclose(output);
}

static void run_services(const char *command, char *line, int size)
{
    char script[] = FRAY_SOURCE_DIR "/tests/services";
    run_program((char *[]){script, folder, (char *)command, "postgresql", NULL}, line, size);
}

void fixture_command(const char *command)
{
    run_services(command, NULL, 0);
}

void fixture_start(void)
{
    char owner[32];
    snprintf(owner, sizeof owner, "%d", (int)getpid());
    REQUIRE(mkdtemp(folder) != NULL);
    setenv("SERVICES_OWNER", owner, true);
    setenv("SERVICES_TLS", "1", true);
    fixture_command("start");
    run_services("url", url, sizeof url);
    REQUIRE(fixture_check(&administrator, database_open(&administrator, url, DATABASE_SHARE)));
}

void fixture_stop(void)
{
    database_close(&administrator);
    fixture_command("kill");
    run_program((char *[]){"rm", "-r", folder, NULL}, NULL, 0);
}

bool fixture_check(const database *db, bool is_done)
{
    if (!is_done) {
        print_error("%s\n", db->error);
    }
    return is_done;
}

int64_t fixture_number(storage *store, const char *sql)
{
    assert_runs(store, sql);
    assert_int_equal(store->db.rows.count, 1);
    return store->db.rows.items[0]->integer;
}

char *text_of(const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    REQUIRE(test.text_count < MAX_TEXTS);
    return test.texts[test.text_count++] = buffer_text(&text);
}

const char *fixture_new_location(sql_dialect dialect)
{
    static int count;
    count++;
    if (dialect == SQL_SQLITE) {
        return text_of("%s/%d.db", folder, count);
    }
    const char *sql = text_of("CREATE SCHEMA game_%d", count);
    assert_true(fixture_check(&administrator, database_run(&administrator, sql)));
    return text_of("%s&options=-csearch_path%%3Dgame_%d", url, count);
}

const char *fixture_location(void)
{
    return test.location;
}

int fixture_set_up(void **state)
{
    (void)state;
    test.location = fixture_new_location(fixture_dialect);
    return 0;
}

static void drop_held(void)
{
    for (size_t i = 0; i < test.held.batch_count; i++) {
        sql_rows_free((sql_rows *)&test.held.batches[i].rows);
    }
    free((void *)test.held.batches);
    free((void *)test.held.parameters);
    test.held = (sql_request){0};
}

int fixture_tear_down(void **state)
{
    (void)state;
    drop_held();
    for (size_t i = 0; i < test.store_count; i++) {
        storage_close(&test.stores[i]);
    }
    for (size_t i = 0; i < test.found_count; i++) {
        buffer_free(&test.found[i].state);
    }
    for (size_t i = 0; i < test.text_count; i++) {
        free(test.texts[i]);
    }
    memset(&test, 0, sizeof test);
    return 0;
}

storage *fixture_open_at(const char *location, database_use use)
{
    REQUIRE(test.store_count < MAX_STORES);
    storage *store = &test.stores[test.store_count++];
    assert_true(fixture_check(&store->db, storage_open(store, location, use)));
    if (use == DATABASE_SERVE || use == DATABASE_SHARE) {
        store->self = (node_record){.name = "host", .roles = NODE_ZONES, .is_on_bus = true};
        assert_true(fixture_check(&store->db, storage_join(store)));
    }
    return store;
}

storage *fixture_open(database_use use)
{
    return fixture_open_at(test.location, use);
}

storage *fixture_node(void)
{
    return fixture_open(DATABASE_SHARE);
}

const char *fixture_refusal(const char *location, database_use use)
{
    database db;
    bool is_open = database_open(&db, location, use);
    const char *refusal = is_open ? "" : text_of("%s: %s", db.name, db.error);
    database_close(&db);
    return refusal;
}

stored_character *fixture_found(void)
{
    REQUIRE(test.found_count < MAX_FOUND);
    return &test.found[test.found_count++];
}

int64_t fixture_character(storage *store, const char *name)
{
    stored_account account;
    stored_character found = {0};
    assert_true(fixture_check(&store->db, storage_add_account(store, name, "hash") == STORAGE_OK));
    assert_int_equal(storage_find_account(store, name, &account), STORAGE_OK);
    assert_int_equal(storage_add_character(store, account.id, name, "knight"), STORAGE_OK);
    assert_int_equal(storage_find_character(store, name, &found), STORAGE_OK);
    buffer_free(&found.state);
    return found.id;
}

stored_character *fixture_read(storage *store, int64_t character)
{
    stored_character *found = fixture_found();
    assert_int_equal(storage_read_character(store, character, found), STORAGE_OK);
    return found;
}

stored_character *fixture_claim(storage *store, int64_t character)
{
    stored_character *found = fixture_found();
    assert_int_equal(storage_claim(store, character, found), STORAGE_OK);
    assert_int_equal(found->owner, store->self.id);
    return found;
}

const char *state_of(stored_character *character)
{
    return buffer_text(&character->state);
}

void fixture_put(storage *store, stored_character *character, node_id owner, const char *state)
{
    storage_put_character(store, &(character_save){.character = character->id,
                                                   .epoch = character->epoch,
                                                   .revision = ++character->revision,
                                                   .owner = owner,
                                                   .zone = "town",
                                                   .copy = character->copy,
                                                   .state = state,
                                                   .size = state != NULL ? strlen(state) : 0});
}

size_t fixture_flush(storage *store)
{
    buffer lost = {0};
    bool is_done = fixture_check(&store->db, storage_flush(store, &lost) == STORAGE_OK);
    size_t count = lost.size / sizeof(int64_t);
    buffer_free(&lost);
    assert_true(is_done);
    return count;
}

node_record fixture_record(storage *store, node_id node)
{
    buffer records = {0};
    node_record found = {0};
    assert_true(fixture_check(&store->db, storage_list_nodes(store, &records)));
    for (size_t i = 0; i < records.size / sizeof found; i++) {
        const node_record *record = (const node_record *)records.data + i;
        found = record->id == node ? *record : found;
    }
    buffer_free(&records);
    return found;
}

void fixture_evict(storage *store, const storage *evicted)
{
    node_id node = evicted->self.id;
    assert_true(storage_evict(store, node, fixture_record(store, node).renewals));
    assert_int_equal(fixture_record(store, node).id, 0);
}

zone_place fixture_place(storage *store, const char *zone, int64_t copy)
{
    zone_place place;
    assert_true(
        fixture_check(&store->db, storage_place_zone(store, zone, copy, &place) == STORAGE_OK));
    return place;
}

static void hold(const sql_request *request)
{
    sql_batch *batches = heap_zeroed(request->batch_count, sizeof *batches);
    for (size_t i = 0; i < request->batch_count; i++) {
        const sql_batch *batch = &request->batches[i];
        batches[i].write = batch->write;
        for (size_t j = 0; j < batch->rows.count; j++) {
            sql_rows_add(&batches[i].rows, batch->rows.items[j], sql_write_width(batch->write));
        }
    }
    test.held = *request;
    test.held.parameters = sql_row_copy(request->parameters, request->parameter_count);
    test.held.batches = batches;
}

static bool run_broken(database *db, const sql_request *request)
{
    if (strncmp(request->sql, "SELECT", strlen("SELECT")) == 0) {
        return test.real_driver->run(db, request);
    }
    db->driver = test.real_driver;
    if (test.fault == HOLD_BACK) {
        hold(request);
    } else {
        assert_true(fixture_check(db, db->driver->run(db, request)));
    }
    return database_fail(db, "the answer was lost");
}

void fixture_break_write(storage *store, write_fault fault)
{
    static database_driver broken;
    test.real_driver = store->db.driver;
    test.fault = fault;
    broken = *store->db.driver;
    broken.run = run_broken;
    store->db.driver = &broken;
}

void fixture_land(storage *store)
{
    assert_non_null(test.held.sql);
    assert_true(fixture_check(&store->db, database_request(&store->db, &test.held)));
    drop_held();
}
