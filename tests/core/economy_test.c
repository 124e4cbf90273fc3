/* Shops, banks and trades under random orders, and what a character keeps of them. */
#include "base/random.h"
#include "support/rig.h"

#include <stdio.h>

enum {
    PLAYERS = 4,
    KINDS = 3,
    TICKS = 500
};

/* The shop buys at its own prices, so whatever happens, the worth of all that players own is fixed.
 */
static const char market[] =
    "world = { respawn = 0.5, slots.finger = 2, levels = [0, 10] }\n"
    "item.coin = {}\n"
    "item.gem = { price = 3, description = '${count(\"gem\")} of ${name}' }\n"
    "item.ring = { price = 7, slot = 'finger', stats.hp_max = 10 }\n"
    "mob.smith = { faction = 'players', bank = true, "
    "shop = { currency = 'coin', sells = ['gem', 'ring'], buys_at = 1 } }\n"
    "class.hero.inventory = [{ item = 'coin', count = 20 }, { item = 'ring', count = 2 }]\n"
    "zone.town = { size = [12, 6], doors = [{ id = 'gate', region = [8, 0, 9, 6], closes_after = 1 "
    "}] }\n";

static const int64_t worth[KINDS + 1] = {0, 1, 3, 7};

static int64_t worth_of(const fray_world *world, fray_entity player)
{
    fray_item_state items[2 * KINDS];
    size_t count = fray_creature_items(world, player, items, KINDS);
    count += fray_creature_bank(world, player, items + count, KINDS);
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(items[i].count > 0 && items[i].worn <= items[i].count && items[i].worn <= 2);
        sum += items[i].count * worth[items[i].item];
    }
    return sum;
}

static fray_order any_order(fr_random *random, const fray_entity *players, fray_entity smith)
{
    static const fray_order_type types[] = {
        FRAY_ORDER_BUY,          FRAY_ORDER_SELL,         FRAY_ORDER_DEPOSIT,
        FRAY_ORDER_WITHDRAW,     FRAY_ORDER_EQUIP,        FRAY_ORDER_UNEQUIP,
        FRAY_ORDER_TRADE,        FRAY_ORDER_TRADE,        FRAY_ORDER_TRADE,
        FRAY_ORDER_OFFER,        FRAY_ORDER_OFFER,        FRAY_ORDER_OFFER,
        FRAY_ORDER_ACCEPT_TRADE, FRAY_ORDER_ACCEPT_TRADE, FRAY_ORDER_ACCEPT_TRADE,
        FRAY_ORDER_ACCEPT_TRADE, FRAY_ORDER_CANCEL_TRADE, FRAY_ORDER_OPEN_DOOR,
        FRAY_ORDER_WALK_TO,      FRAY_ORDER_DAMAGE};
    fray_order order = {.type = types[fr_random_below(random, sizeof types / sizeof *types)]};
    uint32_t actor = fr_random_below(random, PLAYERS);
    bool is_at_smith = order.type >= FRAY_ORDER_BUY && order.type <= FRAY_ORDER_WITHDRAW;
    order.actor = order.type == FRAY_ORDER_DAMAGE ? (fray_entity){0} : players[actor];
    order.target = is_at_smith ? smith : players[actor ^ (fr_random_below(random, 8) ? 1 : 2)];
    order.def = 1 + fr_random_below(random, KINDS);
    order.value = order.type == FRAY_ORDER_ACCEPT_TRADE ? 0 : 1 + fr_random_below(random, 3);
    order.amount = 30;
    order.point = (fray_point){fr_random_below(random, 12), 3};
    order.name = order.type == FRAY_ORDER_OPEN_DOOR ? "gate" : NULL;
    return order;
}

/* Returns how many trades were done. */
static int play(uint64_t seed)
{
    rig r = rig_open(market, NULL);
    rig twin = rig_open(market, NULL);
    fray_entity players[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) {
        players[i] = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 2 + i, 3);
        rig_spawn(&twin, FRAY_KIND_CLASS, "hero", 2 + i, 3);
    }
    fray_entity smith = rig_spawn(&r, FRAY_KIND_MOB, "smith", 4, 1);
    rig_spawn(&twin, FRAY_KIND_MOB, "smith", 4, 1);
    fr_random random = {seed};
    int trades = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < 3; i++) {
            fray_order order = any_order(&random, players, smith);
            rig_submit(&r, order);
            rig_submit(&twin, order);
        }
        assert_int_equal(tick % 3 ? FRAY_OK : fray_world_reload(twin.world, twin.defs), FRAY_OK);
        rig_run(&r, 1);
        rig_run(&twin, 1);
        assert_int_equal(fray_world_hash(r.world), fray_world_hash(twin.world));
        int64_t total = 0;
        for (int i = 0; i < PLAYERS; i++) {
            total += worth_of(r.world, players[i]);
        }
        assert_int_equal(total, PLAYERS * (20 + 2 * 7));
        const fray_event *trade = rig_event(&r, FRAY_EVENT_TRADE);
        trades += trade && trade->value == FRAY_TRADE_DONE;
    }
    rig_close(&r);
    rig_close(&twin);
    return trades;
}

TEST(nothing_is_doubled_or_lost_and_reloading_changes_nothing)
{
    int trades = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        trades += play(seed);
    }
    assert_true(trades > 20);
}

static fray_entity saved_and_spawned(rig *r, fray_entity player)
{
    fray_buffer saved = {0};
    assert_int_equal(fray_character_save(r->world, player, &saved), FRAY_OK);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = saved.data;
    spawn.character_size = saved.size;
    assert_int_equal(fray_world_spawn(r->world, &spawn, &player), FRAY_OK);
    fray_buffer_free(&saved);
    return player;
}

TEST(a_character_keeps_its_bank_and_both_rings)
{
    rig r = rig_open(market, NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 2, 3);
    fray_entity smith = rig_spawn(&r, FRAY_KIND_MOB, "smith", 4, 1);
    const fray_order equip = {FRAY_ORDER_EQUIP, .actor = hero,
                              .def = rig_find(&r, FRAY_KIND_ITEM, "ring")};
    rig_submit(&r, equip);
    rig_submit(&r, equip);
    rig_submit(&r, (fray_order){FRAY_ORDER_DEPOSIT, .actor = hero, .target = smith, .def = 1,
                                .value = 15});
    rig_run(&r, 1);
    hero = saved_and_spawned(&r, hero);
    fray_item_state banked;
    assert_int_equal(fray_creature_bank(r.world, hero, &banked, 1), 1);
    assert_int_equal(banked.count, 15);
    assert_int_equal(rig_count_items(&r, hero, "coin"), 5);
    assert_near(rig_get(&r, hero).hp, 120);
    rig_close(&r);
}

/* Enough of them for the hash table, through growing, removing and loading. */
TEST(a_long_inventory_keeps_its_order_and_its_counts)
{
    enum {
        MANY = 300
    };
    char *text = test_calloc(MANY + 1, 32);
    size_t length = (size_t)snprintf(text, 64, "zone.z.size = [4, 4]\nclass.hero = {}\n");
    for (int i = 1; i <= MANY; i++) {
        length += (size_t)snprintf(text + length, 32, "item.i%d = {}\n", i);
    }
    rig r = rig_open(text, NULL);
    test_free(text);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 2, 2);
    for (fray_def item = MANY; item > 0; item--) {
        rig_submit(&r, (fray_order){FRAY_ORDER_GIVE, .actor = hero, .def = item, .value = item});
    }
    for (fray_def item = 1; item <= MANY; item++) {
        rig_submit(&r, (fray_order){item % 2 ? FRAY_ORDER_TAKE : FRAY_ORDER_GIVE, .actor = hero,
                                    .def = item, .value = item});
    }
    rig_run(&r, 1);
    fray_item_state items[MANY];
    assert_int_equal(fray_creature_items(r.world, saved_and_spawned(&r, hero), items, MANY),
                     MANY / 2);
    for (int i = 0; i < MANY / 2; i++) {
        assert_int_equal(items[i].item, MANY - 2 * i);
        assert_int_equal(items[i].count, 2 * items[i].item);
    }
    rig_close(&r);
}

TEST(only_a_text_of_the_definitions_is_filled_in)
{
    rig r = rig_open(market, NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 2, 3);
    const char *description =
        fray_defs_item(r.defs, rig_find(&r, FRAY_KIND_ITEM, "gem"))->description;
    char text[16];
    fray_text_fill(r.world, description, hero, (fray_entity){0}, text, sizeof text);
    assert_string_equal(text, "0 of hero");
    fray_text_fill(r.world, description, hero, (fray_entity){0}, text, 5);
    assert_string_equal(text, "0 of");
    fray_text_fill(r.world, "${name}", hero, (fray_entity){0}, text, sizeof text);
    assert_string_equal(text, "${name}");
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_doubled_or_lost_and_reloading_changes_nothing),
        cmocka_unit_test(a_character_keeps_its_bank_and_both_rings),
        cmocka_unit_test(a_long_inventory_keeps_its_order_and_its_counts),
        cmocka_unit_test(only_a_text_of_the_definitions_is_filled_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
