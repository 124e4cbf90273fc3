/* Names, on ICU. utf8proc knows neither scripts nor which letters look alike. */
#include "text/name.h"

#include "memory/heap.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uiter.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

enum {
    MIN_LENGTH = 2,
    MAX_LENGTH = 20,
    MAX_STACKED_MARKS = 4,
    MAX_UNITS = 2 * NAME_MAX_TYPED,
    VIRAMA_CLASS = 9, /* a canonical combining class */
    KATAKANA_MIDDLE_DOT = 0x30FB
};

_Static_assert(TEXT_NAME_SIZE > MAX_LENGTH * U8_MAX_LENGTH, "a valid name must fit");

/* ICU works in UTF-16. Whatever does not fit becomes the empty string. */
typedef struct utf16 {
    UChar units[MAX_UNITS];
    int32_t length;
} utf16;

static void empty_on_failure(utf16 *text, UErrorCode status)
{
    text->length = U_SUCCESS(status) ? text->length : 0;
}

static void decode(utf16 *text, const char *name)
{
    UErrorCode status = U_ZERO_ERROR;
    size_t size = strnlen(name, NAME_MAX_TYPED + 1);
    u_strFromUTF8WithSub(text->units, MAX_UNITS, &text->length, name,
                         size > NAME_MAX_TYPED ? 0 : (int32_t)size, 0xFFFD, NULL, &status);
    empty_on_failure(text, status);
}

static void add_encoded(buffer *out, const utf16 *text)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t room = U8_MAX_LENGTH * text->length + 1;
    int32_t size = 0;
    u_strToUTF8((char *)buffer_room(out, (size_t)room), room, &size, text->units, text->length,
                &status);
    out->size += (size_t)size;
}

static void normalize(utf16 *text, const UNormalizer2 *(*form)(UErrorCode *status))
{
    UErrorCode status = U_ZERO_ERROR;
    const utf16 source = *text;
    text->length = unorm2_normalize(form(&status), source.units, source.length, text->units,
                                    MAX_UNITS, &status);
    empty_on_failure(text, status);
}

void name_add_normalized(buffer *out, const char *name)
{
    utf16 text = {0};
    decode(&text, name);
    normalize(&text, unorm2_getNFCInstance);
    add_encoded(out, &text);
}

void name_add_key(buffer *out, const char *name)
{
    utf16 text = {0};
    decode(&text, name);
    normalize(&text, unorm2_getNFKCCasefoldInstance);
    add_encoded(out, &text);
}

bool name_shares_form(name_form *add_form, const char *a, const char *b)
{
    buffer first = {0};
    buffer second = {0};
    add_form(&first, a);
    add_form(&second, b);
    bool is_shared = strcmp(buffer_text(&first), buffer_text(&second)) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return is_shared;
}

bool name_is_same(const char *a, const char *b)
{
    return name_shares_form(name_add_key, a, b);
}

/* Stored keys were made this way, so the ranges must never change. */
static UChar32 legacy_fold(UChar32 character)
{
    static const UChar32 foldable[][2] = {
        {'A', 'Z'},     {0xC0, 0x12F},  {0x132, 0x177}, {0x179, 0x17E},   {0x1F8, 0x21F},
        {0x388, 0x38A}, {0x391, 0x3AB}, {0x400, 0x481}, {0x1E00, 0x1E95}, {0x1EA0, 0x1EFF},
    };
    /* The final sigma became a plain one, and the unassigned U+03A2 became the final one. */
    if (character == 0x3C2 || character == 0x3A2) {
        return character == 0x3C2 ? 0x3C3 : 0x3C2;
    }
    for (size_t i = 0; i < COUNT_OF(foldable); i++) {
        if (character >= foldable[i][0] && character <= foldable[i][1]) {
            return u_tolower(character);
        }
    }
    return character;
}

void name_add_legacy_key(buffer *out, const char *name)
{
    utf16 text = {0};
    decode(&text, name);
    for (int32_t i = 0; i < text.length; i++) {
        text.units[i] = (UChar)legacy_fold(text.units[i]);
    }
    add_encoded(out, &text);
}

/* Case is folded last: a Cyrillic capital may look Latin although its small letter does not. */
void name_add_skeleton(buffer *out, const char *name)
{
    UErrorCode status = U_ZERO_ERROR;
    utf16 text = {0};
    utf16 skeleton = {0};
    decode(&text, name);
    USpoofChecker *checker = heap_required(uspoof_open(&status));
    skeleton.length =
        uspoof_getSkeleton(checker, 0, text.units, text.length, skeleton.units, MAX_UNITS, &status);
    uspoof_close(checker);
    empty_on_failure(&skeleton, status);
    normalize(&skeleton, unorm2_getNFKCCasefoldInstance);
    add_encoded(out, &skeleton);
}

/* The characters of living scripts, without their archaic, technical and decorative forms. */
static bool is_in_common_use(UChar32 character)
{
    /* Everyday Armenian, Thai and Lao letters that Unicode leaves out because NFKC splits them. */
    static const UChar ligatures[] = {0x587, 0xE33, 0xEB3, 0xEDC, 0xEDD, 0};
    UErrorCode status = U_ZERO_ERROR;
    const USet *recommended = uspoof_getRecommendedSet(&status);
    return (U_SUCCESS(status) && uset_contains(recommended, character)) ||
           u_strchr32(ligatures, character) != NULL;
}

/* Persian and the Indic scripts are spelt with invisible joiners. Elsewhere they only disguise. */
static bool may_precede_joiner(UChar32 character)
{
    return u_getCombiningClass(character) == VIRAMA_CLASS ||
           u_getIntPropertyValue(character, UCHAR_JOINING_TYPE) == U_JT_DUAL_JOINING;
}

static bool is_allowed(UChar32 previous, UChar32 character, bool is_last)
{
    if (previous == 0) {
        return u_isalpha(character) && is_in_common_use(character);
    }
    if (u_hasBinaryProperty(character, UCHAR_JOIN_CONTROL)) {
        return !is_last && may_precede_joiner(previous);
    }
    return is_in_common_use(character) || character == KATAKANA_MIDDLE_DOT;
}

static const char *character_problem(const utf16 *text)
{
    UChar32 previous = 0;
    int marks = 0;
    UCharIterator rest;
    uiter_setString(&rest, text->units, text->length);
    while (rest.hasNext(&rest)) {
        UChar32 character = uiter_next32(&rest);
        marks = (U_GET_GC_MASK(character) & U_GC_M_MASK) != 0 ? marks + 1 : 0;
        if (!is_allowed(previous, character, !rest.hasNext(&rest))) {
            return "A name starts with a letter, and has only letters, digits and underscores.";
        }
        if (marks > MAX_STACKED_MARKS) {
            return "That name has too many marks on one letter.";
        }
        previous = character;
    }
    return NULL;
}

/* Latin may go with Chinese, Japanese or Korean, whose letters do not pass for it. */
static const char *disguise_problem(const utf16 *text)
{
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = heap_required(uspoof_open(&status));
    uspoof_setRestrictionLevel(checker, USPOOF_HIGHLY_RESTRICTIVE);
    int32_t failed = uspoof_check(checker, text->units, text->length, NULL, &status);
    uspoof_close(checker);
    if ((failed & (USPOOF_RESTRICTION_LEVEL | USPOOF_MIXED_NUMBERS)) != 0) {
        return "A name cannot mix alphabets, such as Latin and Cyrillic.";
    }
    return failed != 0 || U_FAILURE(status) ? "That name has a mark that cannot be seen." : NULL;
}

/* Commands take the first two for the player who types them, and the game's prose the others. */
static bool is_reserved(const char *name)
{
    static const char *const words[] = {"me", "self", "you", "someone"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (name_is_same(name, words[i]) || name_shares_form(name_add_skeleton, name, words[i])) {
            return true;
        }
    }
    return false;
}

const char *name_problem(const char *name)
{
    utf16 text = {0};
    decode(&text, name);
    normalize(&text, unorm2_getNFCInstance);
    int32_t length = u_countChar32(text.units, text.length);
    if (length < MIN_LENGTH || length > MAX_LENGTH) {
        return "A name has 2 to 20 characters.";
    }
    const char *problem = character_problem(&text);
    problem = problem != NULL ? problem : disguise_problem(&text);
    return problem == NULL && is_reserved(name) ? "That word cannot be a name." : problem;
}
