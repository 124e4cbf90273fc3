/* Text from outside: cleaning it, and taking lines apart. */
#include "support/test.h"

#include "text/text.h"

#define REPLACED "\xEF\xBF\xBD"

static void assert_becomes(void (*add)(buffer *out, const char *text), const char *text,
                           const char *expected)
{
    buffer out = {0};
    add(&out, text);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(nothing_that_steers_a_terminal_survives)
{
    assert_becomes(text_add_line, "añ日😀<b>", "añ日😀<b>");
    assert_becomes(text_add_line, "a\x1b[0m\a\r\n\tb\x7F\xC2\x9B", "a[0m  b");
    assert_becomes(text_add_lines, "a\r\nb", "a\nb");
    assert_becomes(text_add_line, "\xE2\x80\xAEx\xE2\x80\xAC", "x");
}

TEST(what_is_not_utf8_is_replaced)
{
    assert_becomes(text_add_line, "\x9B\xFF", REPLACED REPLACED);
    assert_becomes(text_add_line, "\xC0\x9B", REPLACED REPLACED); /* an overlong escape */
    assert_becomes(text_add_line, "\xED\xA0\x80", REPLACED REPLACED REPLACED);
    assert_becomes(text_add_line, "\xF4\x90\x80\x80", REPLACED REPLACED REPLACED REPLACED);
    assert_becomes(text_add_line, "x\xE6\x97", "x" REPLACED REPLACED);
}

TEST(a_line_comes_apart_into_words)
{
    char line[] = "  cast   punch left  ";
    char *rest = line;
    assert_string_equal(text_take_word(&rest), "cast");
    assert_string_equal(rest, "punch left");
    assert_true(text_has_word("Greater_Healing-Potion", "healing pot"));
    assert_false(text_has_word("pirate", "rat"));
    assert_false(text_has_word("pirate", ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_that_steers_a_terminal_survives),
        cmocka_unit_test(what_is_not_utf8_is_replaced),
        cmocka_unit_test(a_line_comes_apart_into_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
