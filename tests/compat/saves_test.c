/* The worlds and characters that every release saved still open, and hold all that they held. */
#include "compat/portrait.h"
#include "support/test.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 1 << 14,
    VERSION_OFFSET = 4 /* after the four letters that say what a save is */
};

typedef struct stored {
    char data[LARGEST_FILE];
    size_t size;
} stored;

static stored read_file(const char *path)
{
    stored whole = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    whole.size = fread(whole.data, 1, sizeof whole.data - 1, file);
    assert_true(feof(file));
    fclose(file);
    return whole;
}

static void in_each_release(void (*check)(const fray_defs *defs))
{
    glob_t releases;
    assert_int_equal(glob(FRAY_SOURCE_DIR "/tests/compat/releases/*", 0, NULL, &releases), 0);
    for (size_t i = 0; i < releases.gl_pathc; i++) {
        print_message("%s\n", releases.gl_pathv[i]);
        assert_int_equal(chdir(releases.gl_pathv[i]), 0);
        fray_source source = fray_source_defaults();
        source.path = "content";
        fray_content *content;
        assert_int_equal(fray_content_load(&source, &content), FRAY_OK);
        check(fray_content_defs(content));
        fray_content_destroy(content);
    }
    globfree(&releases);
}

static void assert_portrait(const fray_defs *defs, const char *bytes, portrayer *portray,
                            const char *words)
{
    stored saved = read_file(bytes);
    stored expected = read_file(words);
    char found[LARGEST_FILE] = "";
    FILE *out = fmemopen(found, sizeof found, "w");
    assert_int_equal(portray(defs, saved.data, saved.size, out), FRAY_OK);
    fclose(out);
    assert_string_equal(found, expected.data);
}

static void check_portraits(const fray_defs *defs)
{
    assert_portrait(defs, "world.bin", portray_world, "world.txt");
    assert_portrait(defs, "character.bin", portray_character, "character.txt");
}

TEST(stored_worlds_and_characters_open_as_they_did)
{
    in_each_release(check_portraits);
}

static void check_life(const fray_defs *defs)
{
    stored saved = read_file("world.bin");
    fray_world_def def = fray_world_defaults();
    def.defs = defs;
    fray_world *world;
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &world), FRAY_OK);

    /* This covers what the API does not show: a layout may not change under one version. */
    fray_buffer again = {0};
    assert_int_equal(fray_world_save(world, &again), FRAY_OK);
    if (again.data[VERSION_OFFSET] == (uint8_t)saved.data[VERSION_OFFSET]) {
        assert_int_equal(again.size, saved.size);
        assert_memory_equal(again.data, saved.data, saved.size);
    }
    fray_buffer_free(&again);

    bool has_happened[FRAY_EVENT_LEARN + 1] = {false};
    for (int tick = 0; tick < 50; tick++) {
        assert_int_equal(fray_world_step(world), FRAY_OK);
        size_t count;
        const fray_event *events = fray_world_events(world, &count);
        for (size_t i = 0; i < count; i++) {
            has_happened[events[i].type <= FRAY_EVENT_LEARN ? events[i].type : 0] = true;
        }
    }
    /* The cast that was under way, and the reply that was waiting. */
    assert_true(has_happened[FRAY_EVENT_PROJECTILE] && has_happened[FRAY_EVENT_LEARN]);
    fray_world_destroy(world);
}

TEST(a_stored_world_goes_on_from_where_it_was)
{
    in_each_release(check_life);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_worlds_and_characters_open_as_they_did),
        cmocka_unit_test(a_stored_world_goes_on_from_where_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
