/* Text from outside: cleaning it, judging names, and taking lines apart. */
#include "support/test.h"

#include "memory/heap.h"
#include "text/text.h"

#include <utf8proc.h>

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
    assert_becomes(text_add_json, "a\"b\\\n", "\"a\\\"b\\\\ \"");
}

TEST(what_is_not_utf8_is_replaced)
{
    assert_becomes(text_add_line, "\x9B\xFF", REPLACED REPLACED);
    assert_becomes(text_add_line, "\xC0\x9B", REPLACED REPLACED); /* an overlong escape */
    assert_becomes(text_add_line, "\xED\xA0\x80", REPLACED REPLACED REPLACED);
    assert_becomes(text_add_line, "\xF4\x90\x80\x80", REPLACED REPLACED REPLACED REPLACED);
    assert_becomes(text_add_line, "x\xE6\x97", "x" REPLACED REPLACED);
}

TEST(names_are_letters_in_any_script_and_ignore_case)
{
    static const char *const good[] = {"Bo", "Zoë_2", "Ярослав", "太郎", "abcdefghijklmnopqrst"};
    static const char *const bad[] = {"",    "x",   "2x",       "_x",
                                      "a b", "a<b", "a\u200Bb", "abcdefghijklmnopqrstu"};
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_null(text_name_problem(good[i]));
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_non_null(text_name_problem(bad[i]));
    }
    assert_becomes(text_add_folded, "ZOË ŁŽ ЯЁ ΣΟΦΊΑΣ Ệ 太😀", "zoë łž яё σοφίασ ệ 太😀");
    assert_true(text_is_same_name("Ярослав", "ЯРОСЛАВ"));
    assert_int_equal(text_name_digest("Ярослав"), text_name_digest("ЯРОСЛАВ"));
    assert_false(text_is_same_name("Ana", "Anab"));
}

/* The hash is what release 0.1.0 gives, whose keys are in databases. It allowed no later letter. */
TEST(every_letter_folds_as_it_does_in_stored_keys)
{
    buffer key = {0};
    for (utf8proc_int32_t character = 1; character <= 0xD7A3; character++) {
        uint8_t name[8] = {0};
        utf8proc_encode_char(character, name);
        text_add_folded(&key, character == 0xD7 ? "" : (const char *)name); /* × is no letter */
    }
    uint32_t hash = 0;
    for (size_t i = 0; i < key.size; i++) {
        hash = hash * 31 + key.data[i];
    }
    assert_int_equal(hash, 0x415D1F68);
    buffer_free(&key);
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
        cmocka_unit_test(names_are_letters_in_any_script_and_ignore_case),
        cmocka_unit_test(every_letter_folds_as_it_does_in_stored_keys),
        cmocka_unit_test(a_line_comes_apart_into_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
