/*
 * Lets the host evaluate its own conditions, such as "wolf.hp < 50 and hero.target == wolf".
 * docs/conditions.md describes the language. A compiled condition is immutable, so threads can
 * share it.
 */
#ifndef FRAY_CONDITION_H
#define FRAY_CONDITION_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_CONDITION_NESTING 64
#define FRAY_MAX_PARAMETERS 12

typedef struct fray_condition fray_condition;

typedef enum fray_parameter_type {
    FRAY_PARAMETER_NUMBER,
    FRAY_PARAMETER_BOOL,
    FRAY_PARAMETER_TEXT,
    FRAY_PARAMETER_CREATURE,
    FRAY_PARAMETER_DEF,    /* the id of a definition of `kind` */
    FRAY_PARAMETER_OUTCOME /* a text: the id of a row of the attack table, or "miss" */
} fray_parameter_type;

/* Given by position or, as in Python, by name: events('damage', source=hero). */
typedef struct fray_parameter {
    const char *name;
    fray_parameter_type type;
    fray_kind kind;
    /* Optional. Lists the allowed texts: it returns one for each index from 0, then null. */
    const char *(*choice)(size_t index);
    bool is_optional;
} fray_parameter;

/* A function that the host adds to the language. It returns a number or None. */
typedef struct fray_function {
    const char *name;
    const fray_parameter *parameters;
    size_t parameter_count;
} fray_function;

typedef struct fray_condition_def {
    size_t struct_size;
    const fray_defs *defs;    /* must outlive the condition */
    const char *text;         /* copied */
    const char *const *names; /* creature names that the text may use */
    size_t name_count;
    const fray_function *functions; /* must outlive the condition; may be null */
    size_t function_count;
    fray_allocator allocator;
} fray_condition_def;

FRAY_DEFAULTS(fray_condition_def, fray_condition_defaults);

typedef struct fray_condition_error {
    int32_t offset; /* in bytes */
    char message[188];
    char suggestion[64]; /* a "did you mean" name, or empty */
} fray_condition_error;

/* A mistake in the text is FRAY_ERROR_CONTENT, and is described in `error` unless that is null. */
FRAY_API fray_status fray_condition_create(const fray_condition_def *def,
                                           fray_condition **condition, fray_condition_error *error);
FRAY_API void fray_condition_destroy(fray_condition *condition);

/* An argument to a host function. Members that its type does not use are zero; None is all zero. */
typedef struct fray_value {
    bool is_given;
    fray_def def;
    double number; /* a boolean is 0 or 1 */
    const char *text;
    fray_entity creature; /* may be stale */
    uint64_t reserved;
} fray_value;

/* The context in which a condition is evaluated. Start from all zeros. */
typedef struct fray_situation {
    const fray_world *world;      /* running on the condition's definitions */
    const fray_entity *creatures; /* one for each name; those that are gone read as None */
    /* Evaluates functions[function], with one argument for each parameter. Return false for
     * None. */
    bool (*call)(void *context, size_t function, const fray_value *arguments, double *result);
    void *context;
    uint64_t reserved[2];
} fray_situation;

/*
 * Evaluates a condition, without allocating or changing anything. Always false in a world that runs
 * on different definitions.
 */
FRAY_API bool fray_condition_holds(const fray_condition *condition,
                                   const fray_situation *situation);

/*
 * Writes the values that the condition reads, truncated to fit: "wolf.hp = 62.5, hero.target =
 * None".
 */
FRAY_API void fray_condition_describe(const fray_condition *condition,
                                      const fray_situation *situation, char *text, size_t capacity);

FRAY_END_DECLS

#endif
