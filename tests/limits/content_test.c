/* The limits on content: files of every costly shape at them, and a step past them. */
#include "content/loading.h"
#include "limits/cap.h"
#include "memory/buffer.h"

#include <stdlib.h>
#include <string.h>

static buffer text;

static const fray_content *load_as(const char *path)
{
    const fray_content *content = load_files(path, LIST(path, buffer_text(&text)));
    buffer_free(&text);
    return content;
}

static void add_times(const char *piece, size_t count)
{
    while (count-- > 0) {
        buffer_add_text(&text, piece);
    }
}

static void pad_to(size_t size)
{
    memset(buffer_room(&text, size - text.size), '\n', size - text.size);
    text.size = size;
}

/* Adds the piece as often as it fits, with a rising number for each `@`. Returns how often. */
static size_t fill_with(const char *piece)
{
    size_t count = 0;
    for (; text.size + 256 < FRAY_MAX_CONTENT_FILE_SIZE; count++) {
        for (const char *at = piece; *at != '\0'; at += *at == '@') {
            size_t length = strcspn(at, "@");
            buffer_add(&text, at, length);
            at += length;
            if (*at == '@') {
                buffer_print(&text, "%zu", count);
            }
        }
    }
    return count;
}

static size_t errors_of(const fray_content *content)
{
    return fray_content_diagnostic_count(content, FRAY_SEVERITY_ERROR);
}

TEST(a_file_may_be_8_mib_of_definitions)
{
    cap(2048, 60);
    size_t count = fill_with("[mob.m@]\nhp = 1@\nloot = ['i@']\n[item.i@]\nname = 'item @'\n");
    pad_to(FRAY_MAX_CONTENT_FILE_SIZE);
    assert_int_equal(fray_defs_count(clean_defs(load_as("w.toml")), FRAY_KIND_MOB), count);
    pad_to(FRAY_MAX_CONTENT_FILE_SIZE + 1);
    assert_said(load_as("w.toml"), LIST("larger than the limit of 8 MiB"));
}

TEST(or_of_one_table_one_list_or_one_dialogue)
{
    cap(2048, 60);
    buffer_add_text(&text, "[item.a.custom]\n");
    fill_with("key_number_@ = @\n");
    assert_said(load_as("w.toml"), LIST("and the limit is 65536"));

    buffer_add_text(&text, "mob.a.behavior = 'patrol'\nmob.a.waypoints = [");
    fill_with("[1000.125, 1000.125], ");
    buffer_add_text(&text, "]");
    assert_said(load_as("w.toml"), LIST("and the limit is 65536"));

    buffer_add_text(&text, "[dialogue.a]\ngreeting.text = 'Hello'\n");
    size_t count =
        fill_with("node_number_@ = { text = 'The road is long, and so is my tale of it.', "
                  "choices = [{ text = 'Go on', next_node = 'node_number_@' }] }\n");
    assert_int_equal(fray_defs_dialogue(clean_defs(load_as("w.toml")), 1)->node_count, count + 1);
}

TEST(or_of_mistakes_that_each_get_a_suggestion)
{
    cap(2048, 60);
    const char *const mistakes[] = {
        "[mob.m@]\nloot = ['itme_number_@']\n[item.item_number_@]\n",
        "[item.item_number_@]\nextends = 'itme_number_@'\n",
        "[item.item_number_@]\ndescriptoin = 'a thing'\n",
        "[ability.a@]\ncondition = \"has('itme_number_@')\"\n[item.item_number_@]\n",
    };
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        fill_with(mistakes[i]);
        assert_true(errors_of(load_as("w.toml")) >= 100);
    }
}

static void add_map(int side)
{
    buffer_print(&text,
                 "<map width='%d' height='%d' tilewidth='8' tileheight='8'>"
                 "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'/>",
                 side, side);
}

static void add_full_layer(const char *name)
{
    buffer_print(&text, "<layer name='%s'><data encoding='csv'>1", name);
    for (size_t i = 1; i < (size_t)FRAY_MAX_ZONE_SIDE * FRAY_MAX_ZONE_SIDE; i += 15) {
        buffer_add_text(&text, ",0,0,0,0,0,0,0,0,0,0,0,0,0,0,1");
    }
    buffer_add_text(&text, "</data></layer>");
}

TEST(a_map_may_be_256_mib_and_4096_tiles_a_side)
{
    cap(3072, 60);
    add_map(FRAY_MAX_ZONE_SIDE);
    add_full_layer("ground");
    add_full_layer("collision");
    buffer_add_text(&text, "</map>");
    pad_to(FRAY_MAX_MAP_FILE_SIZE);
    const fray_content *content = load_as("m.tmx");
    clean_defs(content);
    assert_int_equal(fray_content_map(content, 1)->wall_count, 1 + (4096 * 4096 - 1) / 15);

    pad_to(FRAY_MAX_MAP_FILE_SIZE + 1);
    assert_said(load_as("m.tmx"), LIST("larger than the limit of 256 MiB"));
    add_map(FRAY_MAX_ZONE_SIDE + 1);
    buffer_add_text(&text, "</map>");
    assert_said(load_as("m.tmx"), LIST("the limit of 4096", "the limit of 4096"));
    assert_true(errors_of(load_text("zone.a.size = [4096, 4097]")) == 1);
}

/* Each of these is a few bytes that stand for sixteen million tiles. */
TEST(a_small_map_cannot_ask_for_endless_memory_or_time)
{
    cap(3072, 60);
    const char *const pieces[] = {
        "<layer name='ground'><data encoding='csv'><chunk x='0' y='0' width='1' "
        "height='1'>1</chunk>"
        "<chunk x='4095' y='4095' width='1' height='1'>1</chunk></data></layer>",
        "<objectgroup name='collision'><object x='0' y='0' width='32768' height='32768'/>"
        "</objectgroup>",
    };
    for (size_t i = 0; i < COUNT(pieces); i++) {
        buffer_add_text(&text, "<map infinite='1' width='4096' height='4096' tilewidth='8' "
                               "tileheight='8'><tileset firstgid='1' name='t' tilewidth='8' "
                               "tileheight='8'/>");
        add_times(pieces[i], 5000);
        buffer_add_text(&text, "</map>");
        assert_said(load_as("m.tmx"), LIST("the limit of"));
    }
}

static void add_keys(size_t depth)
{
    buffer_add_text(&text, "item.a.custom");
    add_times(".b", depth - 3);
    buffer_add_text(&text, " = 1\n");
}

static void add_extends(size_t depth)
{
    buffer_add_text(&text, "[item.i0]\n");
    for (size_t i = 1; i <= depth; i++) {
        buffer_print(&text, "[item.i%zu]\nextends = 'i%zu'\n", i, i - 1);
    }
}

static void add_expression(size_t depth)
{
    buffer_add_text(&text, "ability.a.condition = '");
    add_times("(", depth);
    buffer_add_text(&text, "True");
    add_times(")", depth);
    buffer_add_text(&text, "'\n");
}

static void add_groups(size_t depth)
{
    add_map(1);
    add_times("<group>", depth - 1);
    buffer_add_text(&text, "<layer><data encoding='csv'>0</data></layer>");
    add_times("</group>", depth - 1);
    buffer_add_text(&text, "</map>");
}

static void add_json_groups(size_t depth)
{
    buffer_add_text(&text, "{\"width\": 1, \"height\": 1, \"tilewidth\": 8, \"tileheight\": 8");
    add_times(", \"layers\": [{\"type\": \"group\"", depth);
    add_times("}]", depth);
    buffer_add_text(&text, "}");
}

TEST(everything_nests_64_deep_and_no_deeper)
{
    cap(1024, 60);
    const struct {
        void (*add)(size_t depth);
        const char *path;
    } kinds[] = {{add_keys, "w.toml"},
                 {add_extends, "w.toml"},
                 {add_expression, "w.toml"},
                 {add_groups, "m.tmx"},
                 {add_json_groups, "m.json"}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        kinds[i].add(FRAY_MAX_CONTENT_NESTING);
        clean_defs(load_as(kinds[i].path));
        for (size_t depth = FRAY_MAX_CONTENT_NESTING + 1; depth < 50000; depth *= 400) {
            kinds[i].add(depth);
            const fray_diagnostic *first = fray_content_diagnostic(load_as(kinds[i].path), 0);
            if (first == NULL || strstr(first->message, "64") == NULL) {
                fail_msg("kind %zu at depth %zu: %s", i, depth, first ? first->message : "loads");
            }
        }
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_be_8_mib_of_definitions),
        cmocka_unit_test(or_of_one_table_one_list_or_one_dialogue),
        cmocka_unit_test(or_of_mistakes_that_each_get_a_suggestion),
        cmocka_unit_test(a_map_may_be_256_mib_and_4096_tiles_a_side),
        cmocka_unit_test(a_small_map_cannot_ask_for_endless_memory_or_time),
        cmocka_unit_test(everything_nests_64_deep_and_no_deeper),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
