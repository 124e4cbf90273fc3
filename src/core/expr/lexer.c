/* Cuts a condition into tokens, and words its mistakes. */
#include "expr/parser.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>

static const char *const keywords[] = {"and", "or",   "not",  "in",    "is",
                                       "if",  "else", "True", "False", "None"};

/* The longer first. Those with a `meant` are from other languages, or from a word processor. */
static const struct {
    const char *spelling;
    const char *meant;
} symbols[] = {
    {"===", "=="},
    {"!==", "!="},
    {"&&", "and"},
    {"||", "or"},
    {"<>", "!="},
    {"=<", "<="},
    {"=>", ">="},
    {"==", NULL},
    {"!=", NULL},
    {"<=", NULL},
    {">=", NULL},
    {"//", NULL},
    {"<", NULL},
    {">", NULL},
    {"+", NULL},
    {"-", NULL},
    {"*", NULL},
    {"/", NULL},
    {"%", NULL},
    {"(", NULL},
    {")", NULL},
    {"[", NULL},
    {"]", NULL},
    {",", NULL},
    {".", NULL},
    {"=", NULL},
    {"!", "not"},
    {"&", "and"},
    {"|", "or"},
    {"`", "'"},
    {"\xE2\x80\x98", "'"},
    {"\xE2\x80\x99", "'"},
    {"\xE2\x80\x9C", "\""},
    {"\xE2\x80\x9D", "\""},
};

fr_term *fr_fail(fr_parser *parser, uint32_t offset, const char *suggestion, const char *format,
                 ...)
{
    if (parser->has_failed) {
        return NULL;
    }
    parser->has_failed = true;
    parser->token.kind = FR_TOKEN_END;
    parser->error->offset = (int32_t)offset;
    fr_text near = fr_text_over(parser->error->suggestion, sizeof parser->error->suggestion);
    fr_text_add(&near, suggestion ? suggestion : "");
    fr_text message = fr_text_over(parser->error->message, sizeof parser->error->message);
    va_list values;
    va_start(values, format);
    for (const char *at = format; *at; at++) {
        if (*at == '%') {
            fr_text_add(&message, va_arg(values, const char *));
            at++;
        } else {
            fr_text_add_bytes(&message, at, 1);
        }
    }
    va_end(values);
    return NULL;
}

const char *fr_source_text(const fr_parser *parser, uint32_t start, uint32_t end,
                           char text[FR_NAME_SIZE])
{
    fr_text copy = fr_text_over(text, FR_NAME_SIZE);
    fr_text_add_bytes(&copy, parser->source + start, end - start);
    return text;
}

void fr_offer_keywords(fray_suggestion *suggestion)
{
    for (size_t i = 0; i < FR_COUNT(keywords); i++) {
        fray_suggestion_offer(suggestion, keywords[i]);
    }
}

fr_term *fr_fail_unexpected(fr_parser *parser, const char *wanted)
{
    fr_token token = parser->token;
    if (token.kind == FR_TOKEN_END) {
        return fr_fail(parser, token.start, NULL, "expected %s, but the text ends", wanted);
    }
    char found[FR_NAME_SIZE];
    fray_suggestion near = {.wanted = fr_source_text(parser, token.start, token.end, found)};
    if (token.kind == FR_TOKEN_NAME) {
        fr_offer_keywords(&near);
    }
    return fr_fail(parser, token.start, fr_token_is(parser, "=") ? "==" : near.best,
                   "expected %s, but found `%s`", wanted, found);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool begins_with(const char *text, const char *beginning)
{
    return strncmp(text, beginning, strlen(beginning)) == 0;
}

static const char *skip_space(const char *at)
{
    for (;;) {
        if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
            at++;
        } else if (begins_with(at, "\xC2\xA0")) {
            at += 2;
        } else {
            return at;
        }
    }
}

static bool is_in_name(const char *at)
{
    bool is_letter = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z') || *at == '_';
    return is_letter || is_digit(*at) || ((unsigned char)*at >= 0x80 && skip_space(at) == at);
}

static bool spells(const fr_parser *parser, const char *spelling)
{
    return parser->token.end - parser->token.start == strlen(spelling) &&
           begins_with(parser->source + parser->token.start, spelling);
}

static void read_name(fr_parser *parser)
{
    fr_token *token = &parser->token;
    token->kind = FR_TOKEN_NAME;
    while (is_in_name(parser->source + token->end)) {
        token->end++;
    }
    for (size_t i = 0; i < FR_COUNT(keywords); i++) {
        if (spells(parser, keywords[i])) {
            token->kind = FR_TOKEN_KEYWORD;
        }
    }
}

/* digits x 10^exponent */
typedef struct decimal {
    int64_t digits;
    int64_t exponent;
} decimal;

/* Digits beyond the seventeenth are too small to matter. */
static const char *read_digits(const char *at, decimal *number, bool is_fraction)
{
    for (; is_digit(*at) || (*at == '_' && is_digit(at[1]) && is_digit(at[-1])); at++) {
        if (*at == '_') {
            continue;
        }
        if (number->digits < 10 * FR_FIXED_MAX) {
            number->digits = number->digits * 10 + (*at - '0');
            number->exponent -= is_fraction;
        } else {
            number->exponent += !is_fraction;
        }
    }
    return at;
}

static const char *read_decimal(const char *at, decimal *number)
{
    at = read_digits(at, number, false);
    if (*at == '.') {
        at = read_digits(at + 1, number, true);
    }
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
    decimal power = {0};
    const char *end = is_digit(*digits) ? read_digits(digits, &power, false) : at;
    number->exponent += at[1] == '-' ? -power.digits : power.digits;
    return end;
}

/* Rounded to the nearest. One that is too large comes out above FR_FIXED_MAX. */
static fr_fixed to_millionths(decimal number)
{
    fr_fixed result = number.digits;
    int64_t shift = number.exponent + 6;
    for (; shift > 0 && result != 0 && result <= FR_FIXED_MAX; shift--) {
        result *= 10;
    }
    for (; shift < 0 && result != 0; shift++) {
        result = (result + (shift == -1 ? 5 : 0)) / 10;
    }
    return result;
}

static void read_number(fr_parser *parser)
{
    fr_token *token = &parser->token;
    decimal number = {0};
    const char *end = read_decimal(parser->source + token->start, &number);
    fr_fixed millionths = to_millionths(number);
    token->kind = FR_TOKEN_NUMBER;
    token->end = (uint32_t)(end - parser->source);
    token->value = fr_number(millionths);
    if (is_in_name(end)) {
        fr_fail(parser, token->start, NULL, "this is neither a number nor a name");
    } else if (millionths > FR_FIXED_MAX) {
        fr_fail(parser, token->start, NULL, "a number can be at most 1000000000");
    } else if (millionths == 0 && number.digits != 0) {
        fr_fail(parser, token->start, NULL, "numbers have six decimals, so this would be 0");
    }
}

/* What a backslash and this character stand for, or 0. */
static char unescape(char c)
{
    if (c == 'n' || c == 't') {
        return c == 'n' ? '\n' : '\t';
    }
    return (char)(c == '\\' || c == '\'' || c == '"' ? c : 0);
}

/* Finds the token's end. */
static bool measure_text(fr_parser *parser)
{
    const char *source = parser->source;
    uint32_t at = parser->token.start + 1;
    for (; source[at] != source[parser->token.start]; at++) {
        if (!source[at]) {
            return fr_fail(parser, parser->token.start, NULL, "this quote is never closed");
        }
        if (source[at] == '\\' && !unescape(source[++at])) {
            return fr_fail(parser, at - 1, NULL, "a backslash must be followed by \\ ' \" n or t");
        }
    }
    parser->token.end = at + 1;
    return true;
}

static void read_text(fr_parser *parser)
{
    fr_token *token = &parser->token;
    char *text = measure_text(parser)
                     ? fr_store_allocate(parser->store, token->end - token->start, 1)
                     : NULL;
    if (!text) {
        fr_fail(parser, token->start, NULL, "out of memory");
        return;
    }
    token->kind = FR_TOKEN_TEXT;
    token->value = fr_text_value(text, 0);
    for (uint32_t at = token->start + 1; at + 1 < token->end; at++) {
        *text++ = (char)(parser->source[at] == '\\' ? unescape(parser->source[++at])
                                                    : parser->source[at]);
    }
}

static bool read_symbol(fr_parser *parser)
{
    fr_token *token = &parser->token;
    for (size_t i = 0; i < FR_COUNT(symbols); i++) {
        if (begins_with(parser->source + token->start, symbols[i].spelling)) {
            token->kind = FR_TOKEN_SYMBOL;
            token->end += (uint32_t)strlen(symbols[i].spelling);
            if (symbols[i].meant) {
                fr_fail(parser, token->start, symbols[i].meant, "conditions have no `%s`",
                        symbols[i].spelling);
            }
            return true;
        }
    }
    return false;
}

static void read_name_or_symbol(fr_parser *parser)
{
    uint32_t start = parser->token.start;
    if (read_symbol(parser)) {
        return;
    }
    if (is_in_name(parser->source + start)) {
        read_name(parser);
        return;
    }
    char found[FR_NAME_SIZE];
    fr_fail(parser, start, NULL, "conditions have no `%s`",
            fr_source_text(parser, start, start + 1, found));
}

void fr_token_advance(fr_parser *parser)
{
    parser->previous_end = parser->token.end;
    const char *at = skip_space(parser->source + parser->token.end);
    uint32_t start = (uint32_t)(at - parser->source);
    parser->token = (fr_token){.kind = FR_TOKEN_END, .start = start, .end = start};
    if (parser->has_failed || !*at) {
        return;
    }
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        read_number(parser);
    } else if (*at == '\'' || *at == '"') {
        read_text(parser);
    } else {
        read_name_or_symbol(parser);
    }
}

bool fr_token_is(const fr_parser *parser, const char *spelling)
{
    fr_token_kind kind = parser->token.kind;
    return (kind == FR_TOKEN_SYMBOL || kind == FR_TOKEN_KEYWORD) && spells(parser, spelling);
}

bool fr_token_take(fr_parser *parser, const char *spelling)
{
    bool is_next = fr_token_is(parser, spelling);
    if (is_next) {
        fr_token_advance(parser);
    }
    return is_next;
}

bool fr_token_require(fr_parser *parser, const char *spelling)
{
    if (fr_token_take(parser, spelling)) {
        return true;
    }
    char wanted[16];
    fr_text quoted = fr_text_over(wanted, sizeof wanted);
    fr_text_add(&quoted, "`");
    fr_text_add(&quoted, spelling);
    fr_text_add(&quoted, "`");
    return fr_fail_unexpected(parser, wanted);
}

bool fr_token_is_label(const fr_parser *parser)
{
    const char *after = skip_space(parser->source + parser->token.end);
    return parser->token.kind == FR_TOKEN_NAME && after[0] == '=' && after[1] != '=';
}
