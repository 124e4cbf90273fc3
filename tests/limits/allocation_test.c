/*
 * Each allocation of the core fails in turn, and for every seventh so do all that follow it. Under
 * AddressSanitizer the core shares no memory among small blocks, so there each of those fails too.
 */
#include "fray/content.h"
#include "fray/predict.h"
#include "support/meter.h"
#include "support/stir.h"
#include "support/test.h"

static fray_buffer compiled;
static fray_content *content;
static const fray_defs *medley;
static fray_def zone;

/* A world in mid-fight, and what is made from it. */
static fray_world *busy;
static fray_buffer busy_saved;
static fray_entity hero;

static meter memory;
static bool has_reported;

/* Whether it succeeded. The only failure allowed is a want of memory, when there has been one. */
static bool ok(fray_status status)
{
    bool has_failed = memory.fail_at != 0 && memory.calls >= memory.fail_at;
    assert_true(status == FRAY_OK || (status == FRAY_ERROR_MEMORY && has_failed));
    has_reported |= status != FRAY_OK;
    return status == FRAY_OK;
}

static void tell_with(void (*story)(void), meter failing)
{
    memory = failing;
    has_reported = false;
    story();
    if (!has_reported || memory.bytes != 0) {
        fail_msg("call %zu gave %s", failing.fail_at, has_reported ? "a leak" : "no error");
    }
}

static void fail_each_allocation(void (*story)(void))
{
    memory = (meter){0};
    story();
    size_t calls = memory.calls;
    assert_true(calls > 0);
    for (size_t call = 1; call <= calls; call++) {
        tell_with(story, (meter){.fail_at = call});
        if (call % 7 == 1) {
            tell_with(story, (meter){.fail_at = call, .stays_failed = true});
        }
    }
}

static fray_world_def world_def(bool is_metered)
{
    fray_world_def def = fray_world_defaults();
    def.defs = medley;
    def.zone = zone;
    def.allocator = is_metered ? meter_allocator(&memory) : def.allocator;
    return def;
}

static void in_each_zone(void (*story)(void))
{
    for (zone = 1; zone <= fray_defs_count(medley, FRAY_KIND_ZONE); zone++) {
        fray_world_def def = world_def(false);
        fr_random random = {zone};
        assert_int_equal(fray_world_create(&def, &busy), FRAY_OK);
        assert_int_equal(stir_add_players(busy, 3), FRAY_OK);
        for (int tick = 0; tick < 150; tick++) {
            assert_int_equal(stir_tick(busy, &random), FRAY_OK);
        }
        hero = fray_world_find_named(busy, (fray_point){0}, 100, "hero", (fray_entity){0});
        assert_int_equal(fray_character_set_blob(busy, hero, "blob", 4), FRAY_OK);
        assert_int_equal(fray_world_save(busy, &busy_saved), FRAY_OK);
        fail_each_allocation(story);
        fray_buffer_free(&busy_saved);
        fray_world_destroy(busy);
    }
}

static void make_definitions(void)
{
    fray_allocator allocator = meter_allocator(&memory);
    fray_buffer saved = {.allocator = allocator};
    ok(fray_defs_save(medley, &saved));
    fray_buffer_free(&saved);
    fray_defs *defs = NULL;
    bool is_made = ok(fray_defs_load(compiled.data, compiled.size, &allocator, &defs));
    assert_int_equal(is_made, defs != NULL);
    fray_defs_destroy(defs);
}

static void compile_a_condition(void)
{
    fray_condition_def def = fray_condition_defaults();
    def.defs = medley;
    def.text = "hero.has('potion', 2) and hero.behavior in ['idle', 'chase'] or min(1, hour) > 2";
    def.names = (const char *const[]){"hero"};
    def.name_count = 1;
    def.allocator = meter_allocator(&memory);
    fray_condition *condition = NULL;
    bool is_made = ok(fray_condition_create(&def, &condition, NULL));
    assert_int_equal(is_made, condition != NULL);
    fray_condition_destroy(condition);
}

/* A world goes on after a step that ran out of memory, and what it then saves can be loaded. */
static void play_and_close(fray_world *world, int ticks)
{
    fr_random random = {1};
    for (int tick = 0; tick < ticks; tick++) {
        ok(stir_tick(world, &random));
    }
    fray_world_def def = world_def(false);
    fray_buffer saved = {0};
    assert_int_equal(fray_world_save(world, &saved), FRAY_OK);
    fray_world_destroy(world);
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &world), FRAY_OK);
    fray_world_destroy(world);
    fray_buffer_free(&saved);
}

static void create_and_play(void)
{
    fray_world_def def = world_def(true);
    fray_world *world = NULL;
    fray_path path = fray_path_defaults();
    path.to = (fray_point){16.5, 6.5};
    path.size = 2;
    if (ok(fray_world_create(&def, &world))) {
        ok(stir_add_players(world, 3));
        ok(fray_world_find_path(world, &path));
        play_and_close(world, 60);
    }
}

static void save(void)
{
    fray_buffer world = {.allocator = meter_allocator(&memory)};
    fray_buffer character = world;
    bool is_saved = ok(fray_world_save(busy, &world));
    assert_int_equal(world.size, is_saved ? busy_saved.size : 0);
    ok(fray_character_save(busy, hero, &character));
    fray_buffer_free(&world);
    fray_buffer_free(&character);
}

/* A reload that fails changes nothing. */
static void load_and_reload(void)
{
    fray_world_def def = world_def(true);
    fray_world *world = NULL;
    if (ok(fray_world_load(&def, busy_saved.data, busy_saved.size, &world))) {
        ok(fray_world_reload(world, medley));
        assert_int_equal(fray_world_hash(world), fray_world_hash(busy));
        play_and_close(world, 1);
    }
}

/* One who cannot arrive whole does not arrive. */
static void welcome_a_character(void)
{
    fray_world_def def = world_def(true);
    fray_world *world = NULL;
    if (!ok(fray_world_create(&def, &world))) {
        return;
    }
    fray_buffer saved = {0};
    assert_int_equal(fray_character_save(busy, hero, &saved), FRAY_OK);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = saved.data;
    spawn.character_size = saved.size;
    uint32_t population = fray_world_population(world);
    fray_entity arrived = {0};
    if (ok(fray_world_spawn(world, &spawn, &arrived))) {
        assert_int_equal(fray_creature_items(world, arrived, NULL, 0),
                         fray_creature_items(busy, hero, NULL, 0));
        ok(fray_character_set_blob(world, arrived, saved.data, saved.size));
    } else {
        assert_int_equal(fray_world_population(world), population);
    }
    fray_buffer_free(&saved);
    play_and_close(world, 1);
}

static void use_predictor(fray_predictor *predictor)
{
    uint8_t capture[FRAY_MAX_CAPTURE_SIZE];
    size_t size = fray_prediction_capture(busy, hero, capture, sizeof capture);
    for (fray_def ability = 1; ability <= fray_defs_count(medley, FRAY_KIND_ABILITY); ability++) {
        if (ok(fray_predictor_reconcile(predictor, capture, size))) {
            ok(fray_predictor_set_tile(predictor, (int32_t)ability, 10, FRAY_TILE_WALL));
            ok(fray_predictor_walk_to(predictor, (fray_point){16.5, 6.5}));
            fray_predictor_order(predictor, &(fray_order){FRAY_ORDER_CAST, .def = ability});
        }
        fray_predictor_advance(predictor, 0.1);
        for (fray_input input; fray_predictor_next_input(predictor, &input);) {
        }
    }
    ok(fray_predictor_reconcile(predictor, capture, size));
}

static void predict(void)
{
    static uint8_t rules[1 << 13];
    const fray_zone_def *ground = fray_defs_zone(medley, zone);
    fray_predictor_def def = fray_predictor_defaults();
    def.rules = rules;
    def.rules_size = fray_prediction_rules(busy, rules, sizeof rules);
    def.tiles = fray_world_tiles(busy);
    def.tile_count = (size_t)ground->width * (size_t)ground->height;
    def.allocator = meter_allocator(&memory);
    fray_predictor *predictor = NULL;
    fray_interpolator *interpolator = NULL;
    if (ok(fray_predictor_create(&def, &predictor))) {
        use_predictor(predictor);
    }
    if (ok(fray_interpolator_create(&def, &interpolator))) {
        fray_interpolator_begin(interpolator, 1);
        for (uint32_t slot = 1; slot < 5000; slot *= 4) {
            ok(fray_interpolator_place(interpolator, slot, (fray_point){1, 1}, true));
            fray_interpolator_picture(interpolator, slot);
        }
    }
    fray_predictor_destroy(predictor);
    fray_interpolator_destroy(interpolator);
}

TEST(in_definitions_and_conditions)
{
    fail_each_allocation(make_definitions);
    fail_each_allocation(compile_a_condition);
}

TEST(in_making_and_playing_a_world)
{
    in_each_zone(create_and_play);
}

TEST(in_saving)
{
    in_each_zone(save);
}

TEST(in_loading_and_reloading)
{
    in_each_zone(load_and_reload);
}

TEST(in_the_arrival_of_a_character)
{
    in_each_zone(welcome_a_character);
}

TEST(in_prediction)
{
    in_each_zone(predict);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_definitions_and_conditions),
        cmocka_unit_test(in_making_and_playing_a_world),
        cmocka_unit_test(in_saving),
        cmocka_unit_test(in_loading_and_reloading),
        cmocka_unit_test(in_the_arrival_of_a_character),
        cmocka_unit_test(in_prediction),
    };
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/tests/support/medley";
    if (fray_content_load(&source, &content) != FRAY_OK) {
        return 1;
    }
    medley = fray_content_defs(content);
    int failures =
        fray_defs_save(medley, &compiled) != FRAY_OK || cmocka_run_group_tests(tests, NULL, NULL);
    fray_buffer_free(&compiled);
    fray_content_destroy(content);
    return failures;
}
