/* Which names may be taken, which are the same, and which look alike. */
#include "support/test.h"

#include "memory/heap.h"
#include "text/name.h"

#include <string.h>
#include <utf8proc.h>

TEST(people_can_use_their_own_names)
{
    /* clang-format off */
    static const char *const names[] = {
        "Bo", "Zoë_2", "Zoe\u0308", "abcdefghijklmnopqrst", "Nguyễn", "Işık", "Əli", "Straße",
        "Άννα", "Ярослав", "Ґалина", "Әлия", "Սևակ", "Անահիտ", "ნინო", "שרה",
        "علی", "علی\u200Cرضا", "प्रिया", "অনন্যা", "முருகன்", "ශ්\u200Dරියා", "น้ำฝน", "ຄຳ", "ሰላም",
        "太郎", "佐々木", "𠮷田", "ゆうキー", "ジョン・スミス", "Dark騎士", "김민준",
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (name_problem(names[i]) != NULL) {
            fail_msg("%s: %s", names[i], name_problem(names[i]));
        }
    }
}

TEST(each_refusal_says_why)
{
    static const char *const cases[][2] = {
        {"", "2 to 20"},
        {"e\u0301", "2 to 20"},
        {"abcdefghijklmnopqrstu", "2 to 20"},
        {"2x", "starts with a letter"},
        {"_x", "starts with a letter"},
        {"\u0301\u0302", "starts with a letter"},
        {"\u0901\u0902", "starts with a letter"},
        {"a b", "only letters"},
        {"a<b", "only letters"},
        {"ab\xFF", "only letters"},
        {"a\u200Bb", "only letters"},
        {"a\u200Db", "only letters"},
        {"\u3164\u3164", "only letters"},
        {"𝐀𝐧𝐚", "only letters"},
        {"Bo😀", "only letters"},
        {"Wr\u0456ter", "mix alphabets"},
        {"\u0391na", "mix alphabets"},
        {"x\u0300\u0301\u0302\u0303\u0304", "too many marks"},
        {"x\u0301\u0301", "cannot be seen"},
        {"Bi\u0307ll", "cannot be seen"},
        {"me", "cannot be a name"},
        {"ME", "cannot be a name"},
        {"Self", "cannot be a name"},
        {"Y0u", "cannot be a name"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *problem = name_problem(cases[i][0]);
        if (problem == NULL || strstr(problem, cases[i][1]) == NULL) {
            fail_msg("%s: %s", cases[i][0], problem == NULL ? "accepted" : problem);
        }
    }
}

TEST(case_width_and_composition_do_not_count)
{
    static const char *const pairs[][2] = {
        {"Zoë", "ZOE\u0308"},         {"Ґалина", "ґАЛИНА"}, {"Άννας", "άΝΝΑΣ"},
        {"Straße", "STRASSE"},        {"Ana", "Ａｎａ"},    {"Անահիտ", "անահիտ"},
        {"김", "\u1100\u1175\u11B7"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(name_is_same(pairs[i][0], pairs[i][1]));
    }
    assert_false(name_is_same("Zoë", "Zoe"));
    assert_false(name_is_same("Ana", "Anab"));
    assert_true(name_shares_form(name_add_normalized, "Zoe\u0308", "Zoë"));
    assert_false(name_shares_form(name_add_normalized, "zoë", "Zoë"));
}

TEST(names_that_look_alike_share_a_skeleton)
{
    static const char *const pairs[][2] = {
        {"Writer", "Wr\u0456ter"}, {"Pope", "Роре"}, {"Pope", "роре"}, {"Bob", "ВОВ"},
        {"Anna", "ΑΝΝΑ"},          {"Bill", "BiII"}, {"Bob", "B0B"},   {"カナ", "力ナ"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(name_shares_form(name_add_skeleton, pairs[i][0], pairs[i][1]));
    }
    assert_false(name_shares_form(name_add_skeleton, "Anna", "Анна"));
    assert_false(name_shares_form(name_add_skeleton, "Zoe", "Zoë"));
}

TEST(what_is_too_long_names_nobody)
{
    buffer name = {0};
    while (name.size <= NAME_MAX_TYPED) {
        buffer_add_text(&name, "\uFDFA"); /* NFKC makes 18 characters of it */
        assert_non_null(name_problem(buffer_text(&name)));
        assert_false(name_is_same(buffer_text(&name), "Ana"));
    }
    assert_true(name_is_same(buffer_text(&name), ""));
    buffer_free(&name);
}

/* The hash is what release 0.1.0 gives, whose keys are in databases. It allowed no later letter. */
TEST(every_letter_keeps_its_legacy_key)
{
    buffer key = {0};
    for (utf8proc_int32_t character = 1; character <= 0xD7A3; character++) {
        uint8_t name[8] = {0};
        utf8proc_encode_char(character, name);
        name_add_legacy_key(&key, character == 0xD7 ? "" : (const char *)name); /* × is no letter */
    }
    uint32_t hash = 0;
    for (size_t i = 0; i < key.size; i++) {
        hash = hash * 31 + key.data[i];
    }
    assert_int_equal(hash, 0x415D1F68);
    buffer_free(&key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(people_can_use_their_own_names),
        cmocka_unit_test(each_refusal_says_why),
        cmocka_unit_test(case_width_and_composition_do_not_count),
        cmocka_unit_test(names_that_look_alike_share_a_skeleton),
        cmocka_unit_test(what_is_too_long_names_nobody),
        cmocka_unit_test(every_letter_keeps_its_legacy_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
