/* Random orders of every type in a crowded zone, and what must hold whatever they are. */
#include "support/meter.h"
#include "support/rig.h"
#include "support/stir.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEROES = 4,
    MOST_ENTITIES = 128,
    TICKS = 400
};

static fray_content *content;

static fray_world_def def_for(uint64_t seed)
{
    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    def.zone = (fray_def)(1 + seed % 2);
    def.tick_rate = (int32_t)(10 + seed * 7 % 24);
    def.seed = seed;
    return def;
}

static fray_status open_brawl(const fray_world_def *def, fray_world **world)
{
    fray_status status = fray_world_create(def, world);
    return status == FRAY_OK ? stir_add_players(*world, HEROES) : status;
}

typedef struct ledger {
    fray_entity dead[MOST_ENTITIES];
    int64_t held[MOST_ENTITIES]; /* items, going by the events */
    bool has_happened[FRAY_EVENT_ACTION + 1];
} ledger;

static void check_events(const fray_world *world, ledger *book)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(world, &count);
    for (const fray_event *event = events; count > 0 && event < events + count; event++) {
        uint32_t index = fray_entity_index(event->target);
        bool is_dead = event->target.id && book->dead[index].id == event->target.id;
        bool needs_life = event->type == FRAY_EVENT_DEATH || event->type == FRAY_EVENT_DAMAGE ||
                          event->type == FRAY_EVENT_HEAL;
        assert_false(is_dead && needs_life);
        book->has_happened[event->type] = true;
        if (event->type == FRAY_EVENT_DEATH || event->type == FRAY_EVENT_RESPAWN) {
            book->dead[index] = event->type == FRAY_EVENT_DEATH ? event->target : (fray_entity){0};
        }
        if (event->type == FRAY_EVENT_DEATH && !fray_creature_user_data(world, event->target)) {
            book->held[index] = 0; /* an NPC drops its loot, not what it carried */
        } else if (event->type == FRAY_EVENT_SPAWN) {
            book->held[index] = fray_creature_user_data(world, event->target) ? 4 : 0;
        } else if (event->type == FRAY_EVENT_ITEM || event->type == FRAY_EVENT_DROP) {
            book->held[index] += event->value;
        }
        if (event->type == FRAY_EVENT_ITEM && event->source.id) {
            book->held[fray_entity_index(event->source)] -= event->value;
        }
    }
}

static void check_creature(const fray_world *world, const ledger *book, fray_entity entity)
{
    fray_creature c = FRAY_CREATURE_INIT;
    assert_int_equal(fray_creature_get(world, entity, &c), FRAY_OK);
    assert_true(c.hp >= 0 && c.hp <= c.hp_max && c.mp >= 0 && c.mp <= c.mp_max && c.ep >= 0 &&
                c.ep <= c.ep_max);
    assert_int_equal(c.combat == FRAY_COMBAT_DEAD,
                     book->dead[fray_entity_index(entity)].id == entity.id);
    assert_true(c.combat == FRAY_COMBAT_DEAD ? c.hp == 0
                                             : c.hp > 0 || c.posture == FRAY_POSTURE_UNCONSCIOUS);
    assert_int_not_equal(fray_world_tile(world, (int32_t)c.position.x, (int32_t)c.position.y),
                         FRAY_TILE_WALL);
    if (c.combat == FRAY_COMBAT_DEAD || c.combat == FRAY_COMBAT_OUT) {
        assert_int_equal(fray_creature_threats(world, entity, NULL, 0), 0);
        assert_int_equal(c.target.id, 0);
    }
    assert_false(c.casting && (c.combat == FRAY_COMBAT_DEAD || (c.flags & FRAY_IS_STUNNED)));
    fray_item_state items[2];
    int64_t held = 0;
    for (size_t i = fray_creature_items(world, entity, items, 2); i-- > 0;) {
        held += items[i].count;
    }
    assert_int_equal(held, book->held[fray_entity_index(entity)]);
}

static uint64_t seed_count(void)
{
    const char *seeds = getenv("FRAY_SEEDS");
    return seeds ? strtoull(seeds, NULL, 10) : 12;
}

static void mark_players(fray_world *world)
{
    fray_look looks[MOST_ENTITIES];
    for (size_t i = fray_world_looks(world, looks, MOST_ENTITIES); i-- > 0;) {
        fray_creature_set_user_data(world, looks[i].entity, looks[i].flags & FRAY_IS_PLAYER);
    }
}

TEST(one_death_a_life_pools_in_bounds_and_items_conserved)
{
    ledger book = {0};
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        fray_world_def def = def_for(seed);
        fray_world *world = NULL;
        fr_random random = {seed};
        assert_int_equal(open_brawl(&def, &world), FRAY_OK);
        mark_players(world);
        memset(book.dead, 0, sizeof book.dead);
        for (int tick = 0; tick < TICKS; tick++) {
            assert_int_equal(stir_tick(world, &random), FRAY_OK);
            check_events(world, &book);
            for (fray_entity e = fray_world_next(world, (fray_entity){0}); e.id;
                 e = fray_world_next(world, e)) {
                check_creature(world, &book, e);
            }
        }
        fray_world_destroy(world);
    }
    const fray_event_type expected[] = {
        FRAY_EVENT_DEATH, FRAY_EVENT_KNOCKOUT, FRAY_EVENT_RESPAWN,   FRAY_EVENT_DROP,
        FRAY_EVENT_AREA,  FRAY_EVENT_TAUNT,    FRAY_EVENT_INTERRUPT, FRAY_EVENT_DESPAWN};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_true(book.has_happened[expected[i]]);
    }
}

static fray_world *saved_and_loaded(fray_world *world, const fray_world_def *def)
{
    fray_buffer bytes = {0};
    assert_int_equal(fray_world_save(world, &bytes), FRAY_OK);
    fray_world_destroy(world);
    assert_int_equal(fray_world_load(def, bytes.data, bytes.size, &world), FRAY_OK);
    fray_buffer_free(&bytes);
    return world;
}

TEST(saving_the_clocks_origin_and_the_rounding_mode_change_nothing)
{
    const uint64_t origins[] = {UINT16_MAX - 50, INT32_MAX - 50, UINT32_MAX - 50};
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        fray_world_def def = def_for(seed);
        fray_world *plain = NULL;
        fray_world *twin = NULL;
        fr_random random = {seed};
        assert_int_equal(open_brawl(&def, &plain), FRAY_OK);
        def.first_tick = origins[seed % 3];
        assert_int_equal(open_brawl(&def, &twin), FRAY_OK);
        for (int tick = 0; tick < TICKS; tick++) {
            for (int i = 0; i < 3; i++) {
                fray_order order = stir_order(plain, &random);
                assert_int_equal(fray_world_submit(plain, &order), fray_world_submit(twin, &order));
            }
            twin = tick % 5 == 0 ? saved_and_loaded(twin, &def) : twin;
            assert_int_equal(fray_world_step(plain), FRAY_OK);
            assert_int_equal(fesetround(seed % 2 ? FE_UPWARD : FE_TOWARDZERO), 0);
            assert_int_equal(fray_world_step(twin), FRAY_OK);
            assert_int_equal(fesetround(FE_TONEAREST), 0);
            if (fray_world_hash(plain) != fray_world_hash(twin)) {
                fail_msg("seed %d differs at tick %d", (int)seed, tick);
            }
        }
        assert_int_equal(fray_world_tick(twin), def.first_tick + TICKS);
        fray_world_destroy(plain);
        fray_world_destroy(twin);
    }
}

TEST(left_alone_every_player_comes_to_rest)
{
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        fray_world_def def = def_for(seed);
        fray_world *world = NULL;
        fr_random random = {seed};
        assert_int_equal(open_brawl(&def, &world), FRAY_OK);
        for (int tick = 0; tick < TICKS / 4; tick++) {
            assert_int_equal(stir_tick(world, &random), FRAY_OK);
        }
        fray_look looks[MOST_ENTITIES];
        for (int tick = 0; tick < 60 * def.tick_rate; tick++) {
            for (size_t i = fray_world_looks(world, looks, MOST_ENTITIES); i-- > 0;) {
                bool is_player = looks[i].flags & FRAY_IS_PLAYER;
                fray_order order = {.type = is_player ? FRAY_ORDER_MOVE : FRAY_ORDER_DESPAWN,
                                    .flags = FRAY_ORDER_TRANSFER,
                                    .actor = looks[i].entity};
                assert_int_equal(fray_world_submit(world, &order), FRAY_OK);
            }
            assert_int_equal(fray_world_step(world), FRAY_OK);
        }
        for (size_t i = fray_world_looks(world, looks, MOST_ENTITIES); i-- > 0;) {
            assert_true(looks[i].combat == FRAY_COMBAT_OUT && !looks[i].casting &&
                        !(looks[i].flags & FRAY_IS_STUNNED));
        }
        fray_world_destroy(world);
    }
}

/* Returns the first failure. A world that ran out of memory in a step is played on regardless. */
static fray_status play_on_a_meter(meter *m, uint64_t seed)
{
    fray_world_def def = def_for(seed);
    def.allocator = meter_allocator(m);
    fray_world *world = NULL;
    fr_random random = {seed};
    fray_status first = open_brawl(&def, &world);
    for (int tick = 0; tick < 60 && world; tick++) {
        fray_status status =
            tick == 30 ? fray_world_reload(world, def.defs) : stir_tick(world, &random);
        first = first == FRAY_OK ? status : first;
    }
    fray_world_destroy(world);
    assert_int_equal(m->bytes, 0);
    return first;
}

TEST(failing_any_one_allocation_is_an_error_and_no_leak)
{
    for (uint64_t seed = 1; seed <= 2; seed++) {
        meter whole = {0};
        assert_int_equal(play_on_a_meter(&whole, seed), FRAY_OK);
        for (size_t call = 1; call <= whole.calls; call++) {
            assert_int_equal(play_on_a_meter(&(meter){.fail_at = call}, seed), FRAY_ERROR_MEMORY);
        }
    }
}

static int load_content(void **state)
{
    (void)state;
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/tests/combat/brawl";
    fray_status status = fray_content_load(&source, &content);
    fray_content_print(content, stderr);
    return (int)status;
}

static int free_content(void **state)
{
    (void)state;
    fray_content_destroy(content);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_death_a_life_pools_in_bounds_and_items_conserved),
        cmocka_unit_test(saving_the_clocks_origin_and_the_rounding_mode_change_nothing),
        cmocka_unit_test(left_alone_every_player_comes_to_rest),
        cmocka_unit_test(failing_any_one_allocation_is_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, load_content, free_content);
}
