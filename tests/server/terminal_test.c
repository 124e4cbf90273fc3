/* The telnet terminal: lines, negotiation and rendering, however the bytes are split. */
#include "support/test.h"

#include "server/base/prose.h"
#include "server/clients/terminal.h"

#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1
#define WILL_NAWS "\xFF\xFB\x1F"
#define WILL_TTYPE "\xFF\xFB\x18"
#define TTYPE_IS(name) "\xFF\xFA\x18\x00" name "\xFF\xF0"

typedef struct fixture {
    terminal screen;
    buffer lines; /* each followed by a bar */
} fixture;

static void note_line(void *context, char *line)
{
    buffer_print(context, "%s|", line == NULL ? "(too long)" : line);
}

static void open_fixture(fixture *test)
{
    test->lines = (buffer){0};
    terminal_open(&test->screen, note_line, &test->lines);
    test->screen.output.size = 0;
}

static void close_fixture(fixture *test, const char *expected_lines)
{
    assert_string_equal(buffer_text(&test->lines), expected_lines);
    terminal_close(&test->screen);
    buffer_free(&test->lines);
}

TEST(a_window_size_with_byte_255_is_undoubled_and_clamped)
{
    fixture test;
    open_fixture(&test);
    terminal_receive(&test.screen, BYTES(WILL_NAWS "\xFF\xFA\x1F\x00\xFF\xFF\x00\x28\xFF\xF0"));
    assert_int_equal(test.screen.columns, TERMINAL_MAX_COLUMNS);
    assert_int_equal(test.screen.rows, 40);
    terminal_receive(&test.screen, BYTES("\xFF\xFA\x1F\x00\x01\xFF\xFF\xFF\xFF\xFF\xF0look\n"));
    assert_int_equal(test.screen.columns, TERMINAL_MIN_COLUMNS);
    assert_int_equal(test.screen.rows, TERMINAL_MAX_ROWS);
    close_fixture(&test, "look|");
}

TEST(a_terminal_type_inside_a_command_leaves_one_command_at_every_split)
{
    static const char stream[] =
        WILL_TTYPE "lo" TTYPE_IS("xterm") "ok\r\n" WILL_TTYPE TTYPE_IS("xterm");
    static const char asked_once[] = "\xFF\xFA\x18\x01\xFF\xF0";
    for (size_t split = 0; split < sizeof stream; split++) {
        fixture test;
        open_fixture(&test);
        terminal_receive(&test.screen, stream, split);
        terminal_receive(&test.screen, stream + split, sizeof stream - 1 - split);
        assert_int_equal(test.screen.output.size, sizeof asked_once - 1);
        assert_memory_equal(test.screen.output.data, asked_once, sizeof asked_once - 1);
        close_fixture(&test, "look|");
    }
}

TEST(every_line_ending_ends_one_line_and_backspace_erases_a_character)
{
    fixture test;
    open_fixture(&test);
    terminal_receive(&test.screen, BYTES("a\r\nb\nc\r\0d\r\r\n\bxé\x7Fy\n"));
    close_fixture(&test, "a|b|c|d||xy|");
}

TEST(a_line_over_the_limit_is_reported_once_and_the_next_is_whole)
{
    fixture test;
    open_fixture(&test);
    for (int i = 0; i <= 3 * TERMINAL_MAX_LINE; i++) {
        terminal_receive(&test.screen, "x", 1);
    }
    terminal_receive(&test.screen, BYTES("\nlook\n"));
    close_fixture(&test, "(too long)|look|");
}

TEST(a_client_cannot_turn_on_compression)
{
    fixture test;
    open_fixture(&test);
    terminal_receive(&test.screen, BYTES("\xFF\xFB\xFF\xFF\xFA\x56\xFF\xF0look\n"));
    close_fixture(&test, "look|");
}

static void assert_renders(fixture *test, prose_tone tone, const char *text, const char *expected)
{
    buffer prose = {0};
    prose_line(&prose, tone, "%s", text);
    test->screen.output.size = 0;
    terminal_write(&test->screen, buffer_text(&prose));
    assert_string_equal(buffer_text(&test->screen.output), expected);
    buffer_free(&prose);
}

TEST(prose_is_wrapped_by_characters_and_coloured_only_by_its_marks)
{
    fixture test;
    open_fixture(&test);
    test.screen.columns = 20;
    assert_renders(&test, PROSE_HARM, "ow\x1b[2J\x11", "\x1b[0;31mow[2J\x1b[0m\r\n");
    assert_renders(&test, PROSE_PLAIN, "ééééé ééééé ééééé éé next",
                   "ééééé ééééé ééééé éé\r\nnext\r\n");
    assert_renders(&test, PROSE_PLAIN, "一二三四五六七八九十百", "一二三四五六七八九十\r\n百\r\n");
    terminal_receive(&test.screen, BYTES(TTYPE_IS("DUMB") "\xFF\xFA\x2A\x03\xFF\xF0"));
    assert_renders(&test, PROSE_HARM, "café", "caf?\r\n");
    close_fixture(&test, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_size_with_byte_255_is_undoubled_and_clamped),
        cmocka_unit_test(a_terminal_type_inside_a_command_leaves_one_command_at_every_split),
        cmocka_unit_test(every_line_ending_ends_one_line_and_backspace_erases_a_character),
        cmocka_unit_test(a_line_over_the_limit_is_reported_once_and_the_next_is_whole),
        cmocka_unit_test(a_client_cannot_turn_on_compression),
        cmocka_unit_test(prose_is_wrapped_by_characters_and_coloured_only_by_its_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
