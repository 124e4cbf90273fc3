/* A database driver that waits, fails and lands late around the real one for SQLite. */
#include "machine/database_server.h"

#include "memory/heap.h"

/* Seconds. */
static const double MAX_LATENCY = 0.004;
static const double DEADLINE = 3;
static const double MAX_LATE_LANDING = 10;
static const double RETRY = 0.05;

/* A request whose sender has given it up. */
typedef struct stray {
    queue_link link;
    const machine_node *sender;
    node_id sender_id;
    char *sql;
    sql_request request;
} stray;

static struct database_server {
    database_state state;
    database_noise noise;
    double distance;
    database_counters counters;
    storage store;
    bool is_open;
    void (*prepare)(database *db);
    node_id sender;
    queue strays;
} server;

storage *database_server_store(void)
{
    if (!server.is_open) {
        REQUIRE(storage_open(&server.store, machine.database_path, DATABASE_SHARE));
        REQUIRE(database_run(&server.store.db, "PRAGMA synchronous = OFF"));
        server.is_open = true;
        if (server.prepare != NULL) {
            server.prepare(&server.store.db);
        }
    }
    return &server.store;
}

void database_server_lend_file(void)
{
    if (server.is_open) {
        storage_close(&server.store);
        server.is_open = false;
    }
}

bool database_server_is_reachable(const machine_node *node)
{
    return server.state == DATABASE_UP && !node->is_off_database;
}

static void free_stray(stray *given_up)
{
    sql_request *request = &given_up->request;
    for (size_t i = 0; i < request->batch_count; i++) {
        sql_rows_free((sql_rows *)&request->batches[i].rows);
    }
    free((void *)request->batches);
    free((void *)request->parameters);
    free(given_up->sql);
    free(given_up);
}

static void drop_strays(void)
{
    machine_cancel(&server.strays);
    while (server.strays.count > 0) {
        free_stray(queue_pop(&server.strays));
    }
}

static void land_stray(void *context)
{
    stray *first = queue_pop(&server.strays);
    if (!database_server_is_reachable(first->sender)) {
        queue_push(&server.strays, &first->link);
        machine_call_after(draw_between(&machine.random, 0, 1), land_stray, context);
        return;
    }
    machine_log("a request of %s lands late: %.60s", first->sender->name, first->sql);
    /* It may fail, as when it adds a name that has been taken since. */
    server.sender = first->sender_id;
    database_request(&database_server_store()->db, &first->request);
    server.sender = 0;
    server.counters.late_landings++;
    free_stray(first);
}

static node_id id_of(const machine_node *node)
{
    return node->hub->persistence.store.self.id;
}

static void keep_stray(const sql_request *request, double most_seconds)
{
    sql_batch *batches = heap_zeroed(request->batch_count + 1, sizeof *batches);
    for (size_t i = 0; i < request->batch_count; i++) {
        const sql_batch *batch = &request->batches[i];
        batches[i].write = batch->write;
        for (size_t row = 0; row < batch->rows.count; row++) {
            sql_rows_add(&batches[i].rows, batch->rows.items[row], sql_write_width(batch->write));
        }
    }
    stray *kept = heap_zeroed(1, sizeof *kept);
    kept->sender = machine.running;
    kept->sender_id = id_of(machine.running);
    kept->sql = heap_text(request->sql);
    kept->request = *request;
    kept->request.sql = kept->sql;
    kept->request.batches = batches;
    kept->request.parameters = request->parameter_count == 0
                                   ? NULL
                                   : sql_row_copy(request->parameters, request->parameter_count);
    queue_push(&server.strays, &kept->link);
    machine_call_after(draw_between(&machine.random, 0, most_seconds), land_stray, &server.strays);
}

/* One way across the network. False if it cannot be crossed by the deadline. */
static bool travel(const machine_node *node, double deadline)
{
    machine_wait(server.distance + draw_between(&machine.random, 0, MAX_LATENCY));
    while (server.state != DATABASE_DOWN && !database_server_is_reachable(node) &&
           machine.now < deadline && machine_wait(RETRY)) {
    }
    return database_server_is_reachable(node) && !node->is_killed;
}

static bool run(database *db, const sql_request *request)
{
    const machine_node *node = machine.running;
    double deadline = machine.now + DEADLINE;
    if (node->is_killed || server.state == DATABASE_DOWN) {
        return database_fail(db, "connection refused");
    }
    if (draw_chance(&machine.random, server.noise.early_failure)) {
        server.counters.early_failures++;
        return database_fail(db, "the connection was lost");
    }
    if (draw_chance(&machine.random, server.noise.late_landing)) {
        keep_stray(request, MAX_LATE_LANDING);
        return database_fail(db, "the connection was lost, with a request on its way");
    }
    if (!travel(node, deadline)) {
        if (server.state != DATABASE_DOWN && draw_chance(&machine.random, 0.5)) {
            keep_stray(request, 1);
        }
        return database_fail(db, "it does not answer");
    }
    db->connection = database_server_store()->db.connection;
    server.sender = id_of(node);
    bool is_done = sqlite_driver.run(db, request);
    server.sender = 0;
    if (!is_done) {
        return false;
    }
    if (!travel(node, deadline) || draw_chance(&machine.random, server.noise.late_failure)) {
        server.counters.late_failures++;
        return database_fail(db, "the connection was lost, with an answer on its way");
    }
    return true;
}

static void leave_open(database *db)
{
    (void)db;
}

void database_server_adopt(database *db)
{
    static database_driver remote;
    remote = sqlite_driver;
    remote.close = leave_open;
    remote.run = run;
    sqlite_driver.close(db);
    db->driver = &remote;
}

void database_server_set_state(database_state state)
{
    static const char *const names[] = {"up", "down", "frozen"};
    if (state != server.state) {
        machine_log("the database is %s", names[state]);
    }
    if (state == DATABASE_DOWN) {
        drop_strays();
    }
    server.state = state;
}

void database_server_set_distance(double seconds)
{
    server.distance = seconds;
}

void database_server_set_noise(database_noise noise)
{
    server.noise = noise;
}

void database_server_on_open(void (*prepare)(database *db))
{
    server.prepare = prepare;
}

node_id database_server_sender(void)
{
    return server.sender;
}

database_counters database_server_counters(void)
{
    return server.counters;
}

void database_server_close(void)
{
    drop_strays();
    database_server_lend_file();
    server = (struct database_server){0};
}
