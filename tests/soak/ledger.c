/* What each character is worth, in the world and in the database. */
#include "soak/ledger.h"

#include "memory/heap.h"
#include "net/lists.h"
#include "server/zone/player.h"
#include "soak/simulation.h"
#include "soak/worlds.h"

#include <inttypes.h>
#include <string.h>

typedef struct account {
    char name[TEXT_NAME_SIZE];
    bool is_known, is_trading;
    int64_t carried, banked;
    int64_t gems;
    double traded_at;
} account;

static account *accounts;
static size_t account_count, account_capacity;

static account *find_account(const char *name)
{
    for (size_t i = 0; i < account_count; i++) {
        if (strcmp(accounts[i].name, name) == 0) {
            return &accounts[i];
        }
    }
    HEAP_RESERVE(accounts, account_capacity, account_count + 1);
    account *added = &accounts[account_count++];
    *added = (account){0};
    snprintf(added->name, sizeof added->name, "%s", name);
    return added;
}

/* Also adds the gems among them to `gems`. */
static int64_t worth_of(const fray_item_state *items, size_t count, int64_t *gems)
{
    int64_t worth = 0;
    REQUIRE(count <= WORLDS_MAX_ITEMS);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(items[i].id, "gem") == 0) {
            *gems += items[i].count;
            worth += items[i].count * WORLDS_GEM_PRICE;
        } else if (strcmp(items[i].id, "coin") == 0) {
            worth += items[i].count;
        }
    }
    return worth;
}

static account read_account(const fray_world *world, fray_entity entity)
{
    fray_item_state items[WORLDS_MAX_ITEMS];
    fray_trade trade;
    account now = {.is_known = true};
    snprintf(now.name, sizeof now.name, "%s", creature_of(world, entity).name);
    now.is_trading = fray_trade_get(world, entity, &trade) && trade.is_open;
    now.carried =
        worth_of(items, fray_creature_items(world, entity, items, COUNT_OF(items)), &now.gems);
    now.banked =
        worth_of(items, fray_creature_bank(world, entity, items, COUNT_OF(items)), &now.gems);
    return now;
}

static bool has_event(const fray_world *world, fray_entity target, fray_event_type type,
                      int64_t value)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == type && events[i].target.id == target.id &&
            (type != FRAY_EVENT_TRADE || events[i].value == value)) {
            return true;
        }
    }
    return false;
}

static void count_dealings(const struct zone *zone, fray_entity entity, const account *was,
                           const account *now)
{
    const struct player *player = player_of_entity(zone, entity);
    bool is_cancelled = has_event(zone->world, entity, FRAY_EVENT_TRADE, FRAY_TRADE_CANCELLED);
    bool is_same_worth = was->carried + was->banked == now->carried + now->banked;
    simulation.counters[COUNTER_PURCHASE] += is_same_worth && now->gems != was->gems;
    simulation.counters[COUNTER_BANKING] += now->banked != was->banked;
    simulation.counters[COUNTER_TRADE] += now->carried + now->banked > was->carried + was->banked;
    simulation.counters[COUNTER_TRADE_WARP] +=
        now->is_trading && has_event(zone->world, entity, FRAY_EVENT_WARP, 0);
    simulation.counters[COUNTER_TRADE_HANG_UP] +=
        was->is_trading && is_cancelled && player != NULL && player->info.client == CLIENT_NONE;
}

void ledger_check_zone(const struct zone *zone)
{
    const fray_world *world = zone->world;
    int64_t total_gain = 0;
    for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0;) {
        if ((creature_of(world, each).flags & FRAY_IS_PLAYER) == 0) {
            continue;
        }
        account now = read_account(world, each);
        account *was = find_account(now.name);
        if (was->is_known) {
            int64_t gain = now.carried + now.banked - was->carried - was->banked;
            REQUIRE(gain == 0 || has_event(world, each, FRAY_EVENT_TRADE, FRAY_TRADE_DONE));
            total_gain += gain;
            now.traded_at = gain != 0 ? machine.now : was->traded_at;
            count_dealings(zone, each, was, &now);
        }
        *was = now;
    }
    REQUIRE(total_gain == 0);
}

/* What it has beyond what it started with. */
static int64_t stored_gain(fray_world *world, const sql_value *state)
{
    fray_entity entity = {0};
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = state->bytes;
    spawn.character_size = state->size;
    REQUIRE(fray_world_spawn(world, &spawn, &entity) == FRAY_OK);
    account stored = read_account(world, entity);
    return stored.carried + stored.banked - WORLDS_STARTING_COINS;
}

void ledger_check_database(database *db, const fray_defs *defs)
{
    fray_world *world = NULL;
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    def.zone = 1;
    REQUIRE(fray_world_create(&def, &world) == FRAY_OK);
    REQUIRE(database_run(db, "SELECT state FROM characters WHERE state NOTNULL"));
    int64_t total_gain = 0;
    bool has_traded = false;
    for (size_t i = 0; i < db->rows.count; i++) {
        int64_t gain = stored_gain(world, db->rows.items[i]);
        has_traded |= gain != 0;
        total_gain += gain;
    }
    fray_world_destroy(world);
    if (total_gain != 0) {
        machine_log("the stored characters have gained %" PRId64 " coins in all", total_gain);
    }
    REQUIRE(total_gain == 0);
    simulation.counters[COUNTER_AUDIT] += has_traded;
}

void ledger_note_crash(void)
{
    for (size_t i = 0; i < account_count; i++) {
        simulation.counters[COUNTER_TRADE_CRASH] += accounts[i].is_trading;
    }
    account_count = 0;
}

void ledger_forget_one(const char *name)
{
    find_account(name)->is_known = false;
}

bool ledger_has_just_traded(const char *name)
{
    double traded_at = find_account(name)->traded_at;
    return traded_at > 0 && machine.now - traded_at < 0.5;
}

void ledger_close(void)
{
    free(accounts);
    accounts = NULL;
    account_count = account_capacity = 0;
}
