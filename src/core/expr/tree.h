/* A compiled condition or action: a tree of typed terms, and the values that they give. */
#ifndef FR_EXPR_TREE_H
#define FR_EXPR_TREE_H

#include "expr/expr.h"

/* What a term is known to give when it is compiled. Any term can also give None when it runs. */
typedef enum fr_type {
    FR_TYPE_NONE,
    FR_TYPE_BOOL,
    FR_TYPE_NUMBER,
    /* Numbers that a parameter asks more of, which is checked where one is written out. */
    FR_TYPE_AMOUNT, /* not negative */
    FR_TYPE_WHOLE,
    FR_TYPE_COUNT, /* both */
    FR_TYPE_CREATURE,
    FR_TYPE_MIXED, /* one of several, so only good for its truth */
    FR_TYPE_TEXT,
    /* Texts from a known set, against which a quoted one is checked. */
    FR_TYPE_EMOTION,
    FR_TYPE_BEHAVIOR,
    FR_TYPE_COMBAT,
    FR_TYPE_POSTURE,
    FR_TYPE_POOL,
    FR_TYPE_STAT,
    FR_TYPE_FACTION,
    FR_TYPE_NODE,
    FR_TYPE_FLAG,
    FR_TYPE_TAG,
    FR_TYPE_SCHOOL,
    FR_TYPE_OUTCOME,
    FR_TYPE_DAMAGE_TYPE,
    FR_TYPE_QUEST_STATUS,
    FR_TYPE_DOOR,
    FR_TYPE_DEF, /* plus a fray_kind */
    FR_TYPE_ABILITY = FR_TYPE_DEF + FRAY_KIND_ABILITY,
    FR_TYPE_AURA = FR_TYPE_DEF + FRAY_KIND_AURA,
    FR_TYPE_MOB = FR_TYPE_DEF + FRAY_KIND_MOB,
    FR_TYPE_ITEM = FR_TYPE_DEF + FRAY_KIND_ITEM,
    FR_TYPE_ZONE = FR_TYPE_DEF + FRAY_KIND_ZONE,
    FR_TYPE_QUEST = FR_TYPE_DEF + FRAY_KIND_QUEST,
    FR_TYPE_LAST = FR_TYPE_DEF + FR_KIND_COUNT - 1
} fr_type;

/* All zeros is None. */
typedef struct fr_value {
    fr_type type; /* NONE, BOOL, NUMBER, CREATURE or TEXT */
    uint32_t id;  /* of a text from a known set: its definition, stat or enumerator */
    fr_fixed number;
    const char *text;
    fray_entity creature; /* kept in the None of one that is gone, for the host's functions */
} fr_value;

typedef enum fr_operator {
    FR_OPERATOR_NONE,
    FR_OPERATOR_ADD,
    FR_OPERATOR_SUBTRACT,
    FR_OPERATOR_MULTIPLY,
    FR_OPERATOR_DIVIDE,
    FR_OPERATOR_FLOOR_DIVIDE,
    FR_OPERATOR_MODULO,
    FR_OPERATOR_LESS,
    FR_OPERATOR_LESS_OR_EQUAL,
    FR_OPERATOR_GREATER,
    FR_OPERATOR_GREATER_OR_EQUAL,
    FR_OPERATOR_EQUAL,
    FR_OPERATOR_NOT_EQUAL,
    FR_OPERATOR_IN,
    FR_OPERATOR_NOT_IN
} fr_operator;

/* Beside each, its operands. A run of operators is one term, so that length adds no depth. */
typedef enum fr_term_kind {
    FR_TERM_LITERAL,
    FR_TERM_CREATURE,   /* `number` is its place among the named creatures */
    FR_TERM_WORD,       /* its arguments */
    FR_TERM_HOST_CALL,  /* its arguments; `number` is the host's function or action */
    FR_TERM_LIST,       /* its entries; only after `in` */
    FR_TERM_NOT,        /* one */
    FR_TERM_NEGATE,     /* one */
    FR_TERM_ARITHMETIC, /* two or more */
    FR_TERM_COMPARISON, /* two or more */
    FR_TERM_AND,        /* two or more */
    FR_TERM_OR,         /* two or more */
    FR_TERM_IF          /* the value if true, the test, the value if false */
} fr_term_kind;

typedef struct fr_term {
    fr_term_kind kind;
    fr_type type;
    fr_operator joined_by; /* to the operand before it */
    uint32_t parameter;    /* that it is the argument of */
    uint32_t number;
    uint32_t start, end; /* in the source, in bytes */
    fr_value literal;
    const struct fr_word *word;
    struct fr_term *receiver; /* the creature that a word is about, or null */
    struct fr_term *first;    /* operand */
    struct fr_term *next;     /* operand of its parent */
} fr_term;

struct fr_expr {
    const char *source;
    const fr_term *root;
    bool reads_sheet;

    /* Of a formula: its key's range, and what one of it is in that key's unit. */
    fr_fixed min, max;
    int64_t unit;
};

/* The named creatures of a text in the content. */
enum {
    FR_NAMED_SELF,
    FR_NAMED_OTHER,
    FR_NAMED_SUBJECT,
    FR_NAMED_RECIPIENT,
    FR_NAMED_COUNT
};

/* All that evaluating a text can read. */
typedef struct fr_context {
    fray_situation situation;
    const fr_event_facts *event; /* may be null */
    fr_random *random;           /* if null, every roll is its lowest */
    bool rolls_highest;          /* or with this, its highest */
} fr_context;

/* A word or a host's function, with its receiver and arguments worked out. */
typedef struct fr_call {
    const fray_world *world;
    const fr_context *context; /* only while the call is being prepared or read */
    const fr_term *term;
    fr_index receiver; /* FR_NOBODY if it has none, or that one is gone */
    uint32_t given;    /* a bit for each parameter that has an argument */
    fr_value arguments[FRAY_MAX_PARAMETERS];
} fr_call;

static inline bool fr_call_has(const fr_call *call, uint32_t parameter)
{
    return call->given >> parameter & 1;
}

static inline fr_value fr_none(void)
{
    return (fr_value){.type = FR_TYPE_NONE};
}

static inline fr_value fr_truth(bool is_true)
{
    return (fr_value){.type = FR_TYPE_BOOL, .number = is_true ? FR_ONE : 0};
}

static inline fr_value fr_number(fr_fixed number)
{
    return (fr_value){.type = FR_TYPE_NUMBER, .number = fr_saturate(number)};
}

/* None for null. */
static inline fr_value fr_text_value(const char *text, uint32_t id)
{
    return (fr_value){.type = text ? FR_TYPE_TEXT : FR_TYPE_NONE, .id = id, .text = text};
}

static inline fr_value fr_creature_value(const fray_world *world, fray_entity entity)
{
    bool is_present = fr_index_of(world, entity) != FR_NOBODY;
    return (fr_value){.type = is_present ? FR_TYPE_CREATURE : FR_TYPE_NONE, .creature = entity};
}

#endif
