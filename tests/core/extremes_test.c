/* Saves whose checksum is sound, but in which one number is as large or as small as it can be. */
#include "archive/stream.h"
#include "combat/aura.h"
#include "combat/cast.h"
#include "support/rig.h"
#include "support/stir.h"

#include <stdlib.h>

enum {
    CHECKSUM_SIZE = 8,
    TICKS = 4
};

/* As saved, where a signed number is doubled and its sign is the lowest bit. */
static const uint64_t extremes[] = {
    0,
    1,
    (UINT64_C(1) << 30) - 1,
    UINT64_C(1) << 30,
    UINT32_MAX - 1,
    UINT32_MAX,
    (UINT64_C(1) << 40) - 4,
    2 * FR_FIXED_MAX - 1,
    2 * FR_FIXED_MAX,
    (UINT64_C(1) << 57) - 1,
    UINT64_C(1) << 57,
    UINT64_MAX - 1,
    UINT64_MAX,
};

static fray_world_def def;
static size_t refused, accepted;

static void splice(fray_buffer *out, const fray_buffer *saved, size_t from, size_t to,
                   uint64_t number)
{
    fr_archive archive = {.mode = FR_ARCHIVE_WRITING, .buffer = out};
    out->size = 0;
    fr_archive_bytes(&archive, saved->data, from);
    fr_archive_u64(&archive, &number);
    fr_archive_bytes(&archive, saved->data + to, saved->size - CHECKSUM_SIZE - to);
    assert_int_equal(fr_archive_seal(&archive), FRAY_OK);
}

/* A world that took it in can be played, read and saved, and that save loads. */
static void judge(fray_world *world, fray_status status)
{
    refused += status != FRAY_OK;
    accepted += status == FRAY_OK;
    fr_random random = {accepted};
    for (int tick = 0; status == FRAY_OK && tick < TICKS; tick++) {
        assert_int_equal(stir_tick(world, &random), FRAY_OK);
    }
    fray_buffer saved = {0};
    for (fray_entity each = {0}; status == FRAY_OK && (each = fray_world_next(world, each)).id;) {
        rig_get(&(rig){.world = world}, each);
        fray_mind_explain(world, each,
                          &(fray_explanation){.struct_size = sizeof(fray_explanation)});
        assert_int_equal(fray_character_save(world, each, &saved), FRAY_OK);
    }
    if (status == FRAY_OK) {
        assert_int_equal(fray_world_reload(world, def.defs), FRAY_OK);
    }
    fray_buffer_free(&saved);
    fray_world_destroy(world);
}

static void try_world(const fray_buffer *bytes)
{
    fray_world *world = NULL;
    fray_status status = fray_world_load(&def, bytes->data, bytes->size, &world);
    judge(world, status);
}

static void try_character(const fray_buffer *bytes)
{
    fray_world *world = NULL;
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = bytes->data;
    spawn.character_size = bytes->size;
    assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
    judge(world, fray_world_spawn(world, &spawn, NULL));
}

/* Tries one in `stride` of the changes. */
static void try_each_number(const fray_buffer *saved, void (*attempt)(const fray_buffer *bytes),
                            size_t stride)
{
    const size_t kinds = sizeof extremes / sizeof *extremes;
    fray_buffer changed = {0};
    size_t turn = 0;
    for (size_t from = 0, to = 0; from < saved->size - CHECKSUM_SIZE; from = to) {
        while (saved->data[to++] >= 0x80 && to < saved->size - CHECKSUM_SIZE) {
        }
        for (size_t i = 0; i < kinds; i++) {
            if (turn++ % stride == 0) {
                splice(&changed, saved, from, to, extremes[i]);
                attempt(&changed);
            }
        }
    }
    fray_buffer_free(&changed);
}

static void try_zone(size_t stride)
{
    fray_world *world = NULL;
    fray_buffer saved = {0};
    fr_random random = {def.zone};
    assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
    assert_int_equal(stir_add_players(world, 2), FRAY_OK);
    for (int tick = 0; tick < 100; tick++) {
        assert_int_equal(stir_tick(world, &random), FRAY_OK);
    }
    assert_int_equal(fray_world_save(world, &saved), FRAY_OK);
    try_each_number(&saved, try_world, stride);
    fray_entity hero = fray_world_find_named(world, (fray_point){0}, 99, "hero", (fray_entity){0});
    assert_int_equal(fray_character_save(world, hero, &saved), FRAY_OK);
    try_each_number(&saved, try_character, 1 + stride / 10);
    fray_buffer_free(&saved);
    fray_world_destroy(world);
}

/* FRAY_SEEDS, with any value, tries every change. */
TEST(each_is_refused_or_does_no_harm)
{
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/tests/support/medley";
    fray_content *content = NULL;
    assert_int_equal(fray_content_load(&source, &content), FRAY_OK);
    def = fray_world_defaults();
    def.defs = fray_content_defs(content);
    for (def.zone = 1; def.zone <= fray_defs_count(def.defs, FRAY_KIND_ZONE); def.zone++) {
        try_zone(getenv("FRAY_SEEDS") != NULL ? 1 : 47);
    }
    assert_true(refused > 100 && accepted > 100);
    fray_content_destroy(content);
}

static rig open_channelling(void)
{
    rig r = rig_open("zone.a.size = [9, 9]\nclass.hero.abilities = ['hum']\n"
                     "ability.hum = { target = 'self', channel_time = 5, channel_period = 0.5 }\n",
                     NULL);
    fray_entity hero = rig_spawn(&r, FRAY_KIND_CLASS, "hero", 4, 4);
    fray_def hum = rig_find(&r, FRAY_KIND_ABILITY, "hum");
    rig_submit(&r, (fray_order){FRAY_ORDER_CAST, .actor = hero, .def = hum});
    rig_run(&r, 2);
    assert_int_equal(rig_get(&r, hero).casting, hum);
    return r;
}

/* A reload is a save and a load. */
TEST(a_time_that_is_added_to_cannot_be_never)
{
    for (size_t i = 0; i < 2; i++) {
        rig r = open_channelling();
        fr_time *times[] = {&r.world->casters[0].started, &r.world->aura_sets[0].control_ends};
        *times[i] = FR_NEVER;
        assert_int_equal(fray_world_reload(r.world, r.defs), FRAY_ERROR_CORRUPT);
        rig_close(&r);
    }
}

TEST(a_channel_does_not_make_up_for_an_hour)
{
    rig r = open_channelling();
    r.world->casters[0].due -= 3600 * FR_SECOND;
    assert_int_equal(fray_world_reload(r.world, r.defs), FRAY_OK);
    rig_run(&r, 1);
    size_t count = 0;
    fray_world_events(r.world, &count);
    assert_in_range(count, 1, 10);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_refused_or_does_no_harm),
        cmocka_unit_test(a_time_that_is_added_to_cannot_be_never),
        cmocka_unit_test(a_channel_does_not_make_up_for_an_hour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
