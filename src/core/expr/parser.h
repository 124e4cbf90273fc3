/* What the stages of compiling share. A function that fails says why, and gives null or false. */
#ifndef FR_EXPR_PARSER_H
#define FR_EXPR_PARSER_H

#include "expr/vocabulary.h"

enum {
    FR_MAX_SOURCE_SIZE = 65536,
    FR_NAME_SIZE = FRAY_MAX_NAME_LENGTH + 1
};

typedef enum fr_token_kind {
    FR_TOKEN_END, /* also after a failure */
    FR_TOKEN_NAME,
    FR_TOKEN_KEYWORD,
    FR_TOKEN_SYMBOL,
    FR_TOKEN_NUMBER,
    FR_TOKEN_TEXT
} fr_token_kind;

typedef struct fr_token {
    fr_token_kind kind;
    uint32_t start, end;
    fr_value value; /* of a number or a text */
} fr_token;

typedef struct fr_parser {
    /* What the text may speak of. */
    const fr_vocabulary *vocabulary;
    const fray_defs *defs;
    const char *const *names;
    const uint8_t *name_slots; /* in content, the FR_NAMED_... that each name stands for */
    size_t name_count;
    uint8_t offers; /* FR_OFFERS_... */
    const fray_function *functions;
    size_t function_count;
    bool is_content; /* then the definitions are still being made */
    bool is_dialogue;
    bool spares_ids; /* does not search the definitions for a near miss */

    fr_store *store;
    const char *source;
    fr_token token;        /* the next one */
    uint32_t previous_end; /* of the one before it */
    uint32_t depth;
    bool reads_sheet;
    bool has_failed;
    fray_condition_error *error; /* the first mistake; never null */
} fr_parser;

/* parser.c */

/* Set the members up to `store`, and `error`. Without memory, store->has_failed is set. */
fr_expr *fr_parse(fr_parser *parser, const char *text, fr_text_kind kind);
fr_term *fr_parse_expression(fr_parser *parser);
/* It spans from `start` to the last token that was taken. */
fr_term *fr_term_create(fr_parser *parser, fr_term_kind kind, fr_type type, uint32_t start);
/* Goes one level deeper, if the limit allows; the caller restores `depth`. */
bool fr_parser_descend(fr_parser *parser);

/* lexer.c */

/* Records a mistake unless there is one already, and gives null. The format knows only %s. */
#ifdef __GNUC__
__attribute__((format(printf, 4, 5)))
#endif
fr_term *
fr_fail(fr_parser *parser, uint32_t offset, const char *suggestion, const char *format, ...);
/* For the next token, where `wanted` should have stood. */
fr_term *fr_fail_unexpected(fr_parser *parser, const char *wanted);

void fr_token_advance(fr_parser *parser);
/* These three are for a symbol or a keyword. */
bool fr_token_is(const fr_parser *parser, const char *spelling);
bool fr_token_take(fr_parser *parser, const char *spelling);
bool fr_token_require(fr_parser *parser, const char *spelling);
/* Whether the next token is a name and a lone `=` follows it. */
bool fr_token_is_label(const fr_parser *parser);
/* Copies a part of the source, cut to fit. */
const char *fr_source_text(const fr_parser *parser, uint32_t start, uint32_t end,
                           char text[FR_NAME_SIZE]);
void fr_offer_keywords(fray_suggestion *suggestion);

/* names.c */

/* A name and its arguments. `receiver` is what stood before a dot, or null. */
fr_term *fr_parse_word(fr_parser *parser, fr_term *receiver);
bool fr_is_action_next(const fr_parser *parser);
fr_term *fr_parse_action(fr_parser *parser, fr_term *receiver);

/* types.c */

/* "a number". */
const char *fr_type_name(fr_type type);
/* Makes sure that the term gives this type, and looks up a quoted id. `user` needs it. */
bool fr_check_type(fr_parser *parser, fr_term *term, fr_type type, const char *user);
/* The same for a text that must be one of a host's choices. */
bool fr_check_choice(fr_parser *parser, fr_term *term, const fray_parameter *parameter);
bool fr_check_comparable(fr_parser *parser, fr_term *left, fr_term *right);
/* Refuses a quoted text as a test: it is always true, as in `combat == 'a' or 'b'`. */
bool fr_check_test(fr_parser *parser, const fr_term *term);
/* The type of what gives either. */
fr_type fr_common_type(fr_type a, fr_type b);

#endif
