/* Worlds as they lie on a disk. */
#include "content/scratch.h"

#include <sys/stat.h>
#include <unistd.h>

TEST(what_editors_leave_behind_is_skipped)
{
    static const char *const clutter[] = {"wolf.toml~",     "wolf.toml.bak", "#wolf.toml#",
                                          ".wolf.toml.swp", "._wolf.toml",   "~$wolf.toml",
                                          ".git/wolf.toml", "notes.txt"};
    scratch_append("my wörld/mobs/Old Wolf.TOML", "hp = 7\n");
    for (size_t i = 0; i < COUNT(clutter); i++) {
        scratch_append(text_of("my wörld/mobs/%s", clutter[i]), "not TOML");
    }
    assert_int_equal(symlink("nobody@host.1", "my wörld/mobs/.#wolf.toml"), 0);
    assert_int_equal(symlink("..", "my wörld/mobs/loop"), 0);
    const fray_defs *defs = clean_defs(load_path("./my wörld/"));
    assert_int_equal(fray_defs_count(defs, FRAY_KIND_MOB), 1);
    assert_true(mob_named(defs, "old_wolf")->hp == 7);
}

TEST(a_copy_of_a_file_is_named_beside_its_original)
{
    scratch_append("mobs.toml", "[mob.wolf]\n");
    scratch_append("mobs - Copy.toml", "[mob.wolf]\n");
    assert_said(
        load_path("."),
        LIST("mobs.toml:1:6: error: the mob `wolf` is already defined at mobs - Copy.toml:1"));
}

TEST(what_cannot_be_read_says_why)
{
    assert_said(load_path("nowhere"),
                LIST("nowhere: error: cannot read this file: there is no such"));
    assert_said(load_path("."), LIST("there are no .toml files"));
    scratch_append("Glade.tmx", "");
    scratch_append("w.toml", "[zone.a]\nmap = 'glade.tmx'\n");
    assert_int_equal(mkfifo("pipe.toml", 0600), 0);
    bool ignores_case = access("glade.tmx", F_OK) == 0;
    assert_said(load_path("."), ignores_case
                                    ? LIST("it is empty", "not an ordinary file")
                                    : LIST("not an ordinary file", "did you mean `Glade.tmx`?"));
}

TEST(scenarios_are_not_loaded_with_a_world_even_when_broken)
{
    scratch_append("w/world.toml", "[mob.wolf]\n");
    scratch_append("w/tests/b.toml", "[scenario]\n[mob.wolf]\n");
    scratch_append("w/tests/a.toml", "[scenario]\nduration = = 1\n");
    const fray_content *content = load_path("w");
    clean_defs(content);
    assert_string_equal(fray_content_scenario_path(content, 0), "w/tests/a.toml");
    assert_string_equal(fray_content_scenario_path(content, 1), "w/tests/b.toml");
    assert_null(fray_content_scenario_path(content, 2));
    assert_null(fray_content_scenario(content));
}

static void write_world_with_map(void)
{
    scratch_append("game/world/zones/glade.toml", "map = '..\\..\\maps\\glade.tmx'\n");
    scratch_append("game/maps/glade.tmx",
                   "<map width='2' height='1' tilewidth='8' tileheight='8'>\n"
                   "<tileset firstgid='65' source='../sets/rocks.tsx'/>\n"
                   "<layer name='ground'><data encoding='csv'>65,67</data></layer></map>\n");
    scratch_append("game/sets/rocks.tsx", "<tileset name='rocks' tilewidth='8' columns='4'><image "
                                          "source='art/rocks.png' width='32'/>\n"
                                          "<tile id='2'><properties><property name='collides' "
                                          "value='true'/></properties></tile></tileset>\n");
}

TEST(paths_are_relative_to_the_file_that_names_them)
{
    write_world_with_map();
    assert_int_equal(mkdir("elsewhere", 0777), 0);
    assert_int_equal(chdir("elsewhere"), 0);
    const fray_content *content = load_path("../game/world");
    assert_tiles(zone_named(clean_defs(content), "glade")->tiles, 2, 1, ".# ");
    const fray_tileset *tileset = fray_content_map(content, 1)->tilesets;
    assert_string_equal(tileset->image, "../game/sets/art/rocks.png");
    assert_true(tileset->first_id == 65 && tileset->columns == 4 && tileset->image_width == 32);
}

TEST(the_files_that_were_read_load_again_from_memory)
{
    write_world_with_map();
    scratch_append("game/world/tests/t.toml", "[scenario]\nworld = '..'\n");
    assert_int_equal(chdir("game/world/tests"), 0);
    fray_source source = fray_source_defaults();
    source.path = "t.toml";
    source.files = fray_content_files(load_path(source.path), &source.file_count);
    assert_int_equal(chdir("/"), 0);
    const fray_content *content = load_source(source, NULL);
    assert_tiles(zone_named(clean_defs(content), "glade")->tiles, 2, 1, ".# ");
    assert_non_null(fray_content_scenario(content));
    assert_false(fray_content_is_stale(content));
}

TEST(content_goes_stale_when_its_files_change)
{
    write_world_with_map();
    const fray_content *content = load_path("game/world");
    scratch_append("game/world/game.db", "x");
    assert_false(fray_content_is_stale(content));
    scratch_append("game/sets/rocks.tsx", "\n");
    assert_true(fray_content_is_stale(content));

    content = load_path("game/world");
    scratch_append("game/world/mobs/new.toml", "");
    assert_true(fray_content_is_stale(content));

    content = load_path("game/world");
    assert_int_equal(rename("game/maps/glade.tmx", "aside"), 0);
    assert_true(fray_content_is_stale(content));

    content = load_path("game/world");
    assert_false(fray_content_is_stale(content) || fray_content_defs(content));
    assert_int_equal(rename("aside", "game/maps/glade.tmx"), 0);
    assert_true(fray_content_is_stale(content));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_editors_leave_behind_is_skipped),
        SCRATCH_TEST(a_copy_of_a_file_is_named_beside_its_original),
        SCRATCH_TEST(what_cannot_be_read_says_why),
        SCRATCH_TEST(scenarios_are_not_loaded_with_a_world_even_when_broken),
        SCRATCH_TEST(paths_are_relative_to_the_file_that_names_them),
        SCRATCH_TEST(the_files_that_were_read_load_again_from_memory),
        SCRATCH_TEST(content_goes_stale_when_its_files_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
