/*
 * Characters that were stored with the demo of 0.1.0 keep what they had in today's demo. That
 * release's library wrote each NAME.bin in demo_characters, and NAME.txt beside it with `describe`.
 */
#include "fray/content.h"
#include "fray/fray.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_FILE = 1 << 12,
    MOST_LISTED = 32
};

static void describe(const fray_world *world, fray_entity player, FILE *out)
{
    static const char *const stats[] = {"hp_max",       "mp_max",      "power",      "armor",
                                        "magic_resist", "fire_resist", "crit_chance"};
    fprintf(out, "level %d\n", (int)fray_creature_flag(world, player, "level"));
    fprintf(out, "experience %d\n", (int)fray_creature_flag(world, player, "experience"));
    for (size_t i = 0; i < sizeof stats / sizeof *stats; i++) {
        double base = 0;
        double current = 0;
        fray_creature_stat(world, player, stats[i], &base, &current);
        fprintf(out, "%s %g\n", stats[i], current);
    }
    fray_creature creature = {.struct_size = sizeof creature};
    fray_creature_get(world, player, &creature);
    fprintf(out, "speed %g\n", creature.speed);
    fray_item_state items[MOST_LISTED];
    size_t count = fray_creature_items(world, player, items, MOST_LISTED);
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        fprintf(out, "%s %d %s\n", items[i].slot ? "wears" : "carries", (int)items[i].count,
                items[i].item ? items[i].id : "of an unknown item");
    }
    const fray_defs *defs = fray_world_defs(world);
    fray_ability_state abilities[MOST_LISTED];
    count = fray_creature_abilities(world, player, abilities, MOST_LISTED);
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        fprintf(out, "knows %s\n", fray_defs_id(defs, FRAY_KIND_ABILITY, abilities[i].ability));
    }
}

static size_t read_fixture(const char *name, const char *extension, char *data)
{
    char path[512];
    snprintf(path, sizeof path, FRAY_SOURCE_DIR "/tests/compat/demo_characters/%s.%s", name,
             extension);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(data, 1, LARGEST_FILE - 1, file);
    assert_true(feof(file));
    fclose(file);
    data[size] = '\0';
    return size;
}

/* It is given time for any level that it is owed, and for a migration that runs twice. */
static fray_entity enter(fray_world *world, const void *bytes, size_t size)
{
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = bytes;
    spawn.character_size = size;
    fray_entity player;
    assert_int_equal(fray_world_spawn(world, &spawn, &player), FRAY_OK);
    for (int tick = 0; tick < 30; tick++) {
        assert_int_equal(fray_world_step(world), FRAY_OK);
    }
    return player;
}

static void assert_sheet(const fray_world *world, fray_entity player, const char *name)
{
    char expected[LARGEST_FILE];
    char found[LARGEST_FILE] = "";
    read_fixture(name, "txt", expected);
    FILE *out = fmemopen(found, sizeof found, "w");
    describe(world, player, out);
    fclose(out);
    assert_string_equal(found, expected);
    assert_int_equal(fray_creature_level(world, player),
                     fray_creature_flag(world, player, "level"));
}

/* As "rats done, seal active". */
static void assert_quests(const fray_world *world, fray_entity player, const char *expected)
{
    fray_quest_state quests[MOST_LISTED];
    size_t count = fray_creature_quests(world, player, quests, MOST_LISTED);
    char found[LARGEST_FILE] = "";
    FILE *out = fmemopen(found, sizeof found, "w");
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        fprintf(out, "%s%s %s", i > 0 ? ", " : "",
                fray_defs_id(fray_world_defs(world), FRAY_KIND_QUEST, quests[i].quest),
                fray_quest_status_name(quests[i].status));
    }
    fclose(out);
    assert_string_equal(found, expected);
}

/* It enters as it was stored, and once more as today's engine then stores it. */
static void check(const fray_defs *defs, const char *name, const char *quests)
{
    print_message("%s\n", name);
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    def.zone = fray_defs_find(defs, FRAY_KIND_ZONE, "town");
    fray_world *world;
    assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
    char stored[LARGEST_FILE];
    fray_entity player = enter(world, stored, read_fixture(name, "bin", stored));
    assert_sheet(world, player, name);
    assert_quests(world, player, quests);

    fray_buffer saved = {0};
    assert_int_equal(fray_character_save(world, player, &saved), FRAY_OK);
    player = enter(world, saved.data, saved.size);
    assert_sheet(world, player, name);
    assert_quests(world, player, quests);
    fray_buffer_free(&saved);
    fray_world_destroy(world);
}

TEST(stored_characters_keep_their_levels_items_stats_and_quests)
{
    fray_source source = fray_source_defaults();
    source.path = FRAY_SOURCE_DIR "/worlds/demo";
    fray_content *content;
    assert_int_equal(fray_content_load(&source, &content), FRAY_OK);
    const fray_defs *defs = fray_content_defs(content);
    check(defs, "newcomer", "");
    check(defs, "two_tails", "rats active");
    check(defs, "four_tails", "rats ready");
    check(defs, "after_the_rats", "rats done, seal active");
    check(defs, "with_the_seal", "rats done, seal ready");
    check(defs, "before_the_king", "rats done, seal done, king active");
    check(defs, "king_slain", "rats done, seal done, king ready");
    check(defs, "finished", "rats done, seal done, king done");
    fray_content_destroy(content);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_characters_keep_their_levels_items_stats_and_quests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
