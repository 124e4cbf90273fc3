/* The words that conditions and actions are made of. Each table ends with a null name. */
#ifndef FR_EXPR_VOCABULARY_H
#define FR_EXPR_VOCABULARY_H

#include "expr/tree.h"

enum {
    FR_WORD_PARAMETERS = 3
};

typedef struct fr_parameter {
    const char *name; /* null past the last */
    fr_type type;
    bool is_optional;
} fr_parameter;

/* Whom a word is about when no creature is written before it. */
typedef enum fr_about {
    FR_ABOUT_SUBJECT,
    FR_ABOUT_SELF,
    FR_ABOUT_SPEAKER, /* the NPC in a dialogue, and elsewhere the subject */
    FR_ABOUT_NO_ONE   /* and none may be written */
} fr_about;

typedef struct fr_word {
    const char *name;
    fr_type type;
    fr_about about;
    /* Never sees a None: then a test is false and anything else is None. Null in an action. */
    fr_value (*read)(const fr_call *call);
    fr_parameter parameters[FR_WORD_PARAMETERS]; /* with none, it is written without brackets */
    uint32_t variant;                            /* tells apart the words that share a function */
    bool repeats;                                /* its last parameter */
    bool is_pure;                                /* it reads nothing but its arguments */
} fr_word;

/* For a word's `parameters`. */
/* clang-format off */
#define FR_TAKES(...) .parameters = {__VA_ARGS__}
#define FR_NEEDS(name, type) {name, FR_TYPE_##type, false}
#define FR_MAY_HAVE(name, type) {name, FR_TYPE_##type, true}
/* clang-format on */

/* Of creatures, of the world, and arithmetic. */
extern const fr_word fr_condition_words[];
/* Stands for any stat that is written by its name, which is the term's `number`. */
extern const fr_word fr_stat_word;
/* These are script/actions.c's, which carries them out. */
extern const fr_word fr_action_words[];

#endif
