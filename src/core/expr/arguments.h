/* Parsing the arguments of a call, and checking them against what it takes. */
#ifndef FR_EXPR_ARGUMENTS_H
#define FR_EXPR_ARGUMENTS_H

#include "expr/parser.h"

#define FR_NOT_FOUND UINT32_MAX

typedef struct fr_name_token {
    uint32_t start;
    char text[FR_NAME_SIZE];
} fr_name_token;

/* What a call takes, be it a word or a function of the host's. */
typedef struct fr_signature {
    const char *name;
    fr_parameter parameters[FRAY_MAX_PARAMETERS];
    uint32_t count;
    const fray_function *host; /* or null */
    bool may_take_receiver;    /* as its first argument: distance(a, b) is a.distance(b) */
} fr_signature;

/* Takes the next token, which must be a name. `wanted` is for the error if it is not. */
bool fr_take_name(fr_parser *parser, fr_name_token *taken, const char *wanted);

fr_signature fr_signature_of_word(const fr_word *word);
fr_signature fr_signature_of_function(const fray_function *function);

/* Reads the brackets after a name, if there are any, and gives the call its arguments. */
bool fr_parse_call(fr_parser *parser, fr_term *call, const fr_signature *takes);

#endif
