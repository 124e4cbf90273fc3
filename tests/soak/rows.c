/* Temporary triggers, which call back into this file. */
#include "soak/rows.h"

#include "machine/database_server.h"
#include "memory/heap.h"
#include "soak/simulation.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <string.h>

#define IS_LIVE(node) " EXISTS (SELECT 1 FROM nodes WHERE id = " node ") "
#define RULE(condition, words) " SELECT broken('" words "') WHERE NOT (" condition ");"

/* A character's copy is -1. */
typedef struct holding {
    char name[TEXT_NAME_SIZE];
    int64_t copy;
    node_id holder;
} holding;

static holding *holdings;
static size_t holding_count, holding_capacity;
static bool *is_gone; /* by node */
static size_t gone_capacity;

/* clang-format off */
static const char *const triggers[] = {
    "CREATE TEMP TRIGGER character_saved AFTER UPDATE OF revision ON characters BEGIN"
    RULE(IS_LIVE("sender()"), "an evicted node saved a character")
    RULE("old.owner = sender()", "a node saved a character that it does not own")
    RULE("new.revision > old.revision", "a save replaced one that was no older")
    "END",

    "CREATE TEMP TRIGGER character_taken AFTER UPDATE OF owner ON characters"
    " WHEN new.owner <> old.owner BEGIN"
    RULE("new.owner = 0 OR new.epoch > old.epoch", "a character changed hands in one epoch")
    " SELECT note_holder(new.name, -1, new.owner);"
    "END",

    "CREATE TEMP TRIGGER guest_deleted AFTER DELETE ON characters BEGIN"
    RULE("old.owner = sender() OR NOT" IS_LIVE("old.owner"), "a node deleted a guest of another")
    " SELECT note_holder(old.name, -1, 0);"
    "END",

    "CREATE TEMP TRIGGER zone_added AFTER INSERT ON zones BEGIN"
    " SELECT note_holder(new.zone, new.copy, new.host);"
    "END",

    "CREATE TEMP TRIGGER zone_taken AFTER UPDATE OF host ON zones WHEN new.host <> old.host BEGIN"
    RULE("new.host = 0 OR new.epoch > old.epoch", "a zone changed hands in one epoch")
    " SELECT note_holder(new.zone, new.copy, new.host);"
    "END",

    "CREATE TEMP TRIGGER flag_added AFTER INSERT ON zone_flags BEGIN"
    RULE(IS_LIVE("sender()"), "an evicted node saved a flag")
    "END",

    "CREATE TEMP TRIGGER flag_changed AFTER UPDATE ON zone_flags BEGIN"
    RULE(IS_LIVE("sender()"), "an evicted node saved a flag")
    "END",

    "CREATE TEMP TRIGGER node_deleted AFTER DELETE ON nodes BEGIN SELECT note_gone(old.id); END",
};
/* clang-format on */

static holding *find_holding(const char *name, int64_t copy)
{
    for (size_t i = 0; i < holding_count; i++) {
        if (holdings[i].copy == copy && strcmp(holdings[i].name, name) == 0) {
            return &holdings[i];
        }
    }
    HEAP_RESERVE(holdings, holding_capacity, holding_count + 1);
    holding *added = &holdings[holding_count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->copy = copy;
    return added;
}

static void give_sender(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    (void)arguments;
    sqlite3_result_int64(call, database_server_sender());
}

static void fail_rule(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)call;
    (void)count;
    machine_log("that request was from node %" PRId64, database_server_sender());
    require_fail(__FILE__, __LINE__, (const char *)sqlite3_value_text(arguments[0]));
}

static void note_holder(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)call;
    (void)count;
    holding *changed = find_holding((const char *)sqlite3_value_text(arguments[0]),
                                    sqlite3_value_int64(arguments[1]));
    changed->holder = sqlite3_value_int64(arguments[2]);
    machine_log("row: %s%s is node %" PRId64 "'s", changed->copy < 0 ? "" : "zone ", changed->name,
                changed->holder);
}

static void note_gone(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)call;
    (void)count;
    node_id node = sqlite3_value_int64(arguments[0]);
    machine_log("row: node %" PRId64 " is deleted by %" PRId64, node, database_server_sender());
    HEAP_RESERVE(is_gone, gone_capacity, (size_t)node + 1);
    is_gone[node] = true;
    simulation.counters[COUNTER_EVICTION] += node != database_server_sender();
    simulation.nodes_gone++;
}

static int define_functions(sqlite3 *handle, char **error, const sqlite3_api_routines *api)
{
    (void)error;
    (void)api;
    static const struct {
        const char *name;
        void (*call)(sqlite3_context *call, int count, sqlite3_value **arguments);
    } functions[] = {{"sender", give_sender},
                     {"broken", fail_rule},
                     {"note_holder", note_holder},
                     {"note_gone", note_gone}};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        REQUIRE(sqlite3_create_function(handle, functions[i].name, -1, SQLITE_UTF8, NULL,
                                        functions[i].call, NULL, NULL) == SQLITE_OK);
    }
    return SQLITE_OK;
}

static void add_triggers(database *db)
{
    REQUIRE(database_run(db, "PRAGMA temp_store = MEMORY"));
    for (size_t i = 0; i < COUNT_OF(triggers); i++) {
        if (!database_run(db, triggers[i])) {
            require_fail(__FILE__, __LINE__, db->error);
        }
    }
}

void rows_open(void)
{
    REQUIRE(sqlite3_auto_extension((void (*)(void))define_functions) == SQLITE_OK);
    database_server_on_open(add_triggers);
}

void rows_close(void)
{
    sqlite3_reset_auto_extension();
    free(holdings);
    free(is_gone);
    holdings = NULL;
    is_gone = NULL;
    holding_count = holding_capacity = gone_capacity = 0;
}

bool rows_node_is_gone(node_id node)
{
    return (size_t)node < gone_capacity && is_gone[node];
}

node_id rows_owner_of(const char *character)
{
    return find_holding(character, -1)->holder;
}

node_id rows_host_of(const char *zone, int64_t copy)
{
    return find_holding(zone, copy)->holder;
}
