/* The words that conditions and actions are made of. Each table ends with a null name. */
#ifndef FR_EXPR_VOCABULARY_H
#define FR_EXPR_VOCABULARY_H

#include "base/text.h"
#include "expr/tree.h"

enum {
    FR_WORD_PARAMETERS = 4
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

/* What some words need, and only some places in the content offer. */
enum {
    FR_OFFERS_CHANCE = 1 << 0,      /* the text is read only once each time that it matters */
    FR_OFFERS_EVENT = 1 << 1,       /* event.amount and the like */
    FR_OFFERS_AMOUNT = 1 << 2,      /* a bare `amount` */
    FR_OFFERS_RESISTANCE = 1 << 3,  /* a bare `resistance` */
    FR_OFFERS_STEADY_ONLY = 1 << 4, /* a stat's formula, which is not worked out every tick */
    FR_OFFERS_LEVEL_ONLY = 1 << 5   /* the formula for `levels`, which has no world to read */
};

/* A list of actions, with every argument evaluated. */
typedef struct fr_action_list {
    fray_world *world;
    fr_scope scope;
    fr_call *calls;
    size_t count;
    fr_text *why; /* an action that is not allowed may say here what is lacking */
} fr_action_list;

typedef struct fr_word {
    const char *name;
    fr_type type;
    fr_about about;
    /* Never sees a None: then a test is false and anything else is None. Null in an action. */
    fr_value (*read)(const fr_call *call);
    /*
     * An action's three steps. Every action of a list is checked, and then given its memory, before
     * any runs. The first two may be null.
     */
    bool (*is_allowed)(const fr_action_list *list, const fr_call *call);
    bool (*reserve)(const fr_action_list *list, const fr_call *call);
    void (*run)(const fr_action_list *list, const fr_call *call);
    /* The actions that this one brings into the list, to be checked and run after it. May be null.
     */
    const fr_expr *const *(*sequel)(const fr_call *call, size_t *count);
    /* Tells a player what it would take for this word to give `needed`. May be null. */
    void (*explain)(const fr_call *call, fr_value needed, fr_text *why);
    fray_quest_mark mark;
    fr_parameter parameters[FR_WORD_PARAMETERS]; /* with none, it is written without brackets */
    uint32_t variant;                            /* tells apart the words that share a function */
    bool repeats;                                /* its last parameter */
    bool is_pure;                                /* it reads nothing but its arguments */
    uint8_t needs;                               /* FR_OFFERS_... */
    bool is_steady;   /* stats are worked out again whenever it changes */
    bool is_on_sheet; /* it reads flags, items or learned abilities */
    bool yields;      /* it came after the first release, so a stat of the same name wins */
} fr_word;

/* For a word's `parameters`. */
/* clang-format off */
#define FR_TAKES(...) .parameters = {__VA_ARGS__}
#define FR_NEEDS(name, type) {name, FR_TYPE_##type, false}
#define FR_MAY_HAVE(name, type) {name, FR_TYPE_##type, true}
/* clang-format on */

/* What the parser may use. The layer that knows the game provides it: see script/vocabulary.h. */
typedef struct fr_vocabulary {
    const fr_word *const *words;   /* several tables, and then null */
    const fr_word *const *actions; /* likewise */
    const fr_word *event_words;    /* those after `event.` */
    const fr_word *level;          /* the variable of the formula for `levels` */
    const fr_word *stat; /* stands for any stat written by name, which is the term's `number` */
    const fr_word *pool; /* likewise for a pool */
    const fr_word *host_action; /* likewise for one of the world's `host_actions` */
} fr_vocabulary;

#endif
