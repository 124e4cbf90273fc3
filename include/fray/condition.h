/* The condition language, for the host's own questions: "wolf.hp < 50 and hero.target == wolf". */
#ifndef FRAY_CONDITION_H
#define FRAY_CONDITION_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

typedef struct fray_condition fray_condition;

typedef struct fray_condition_error {
    int32_t offset; /* in bytes */
    char message[188];
    char suggestion[64]; /* the near miss, or empty */
} fray_condition_error;

/*
 * `names` are the creatures that the text may speak of. A mistake is FRAY_ERROR_CONTENT, and is
 * described in `error`. The result must not outlive the definitions.
 */
FRAY_API fray_status fray_condition_create(const fray_defs *defs, const char *text,
                                           const char *const *names, size_t name_count,
                                           fray_condition **condition, fray_condition_error *error);
FRAY_API void fray_condition_destroy(fray_condition *condition);

/* `creatures` stand for the names, in their order. The world must run on the same definitions. */
FRAY_API bool fray_condition_holds(const fray_condition *condition, const fray_world *world,
                                   const fray_entity *creatures);

/* Writes the values that it reads, "wolf.hp = 62.5, hero.target = None", cut to fit. */
FRAY_API void fray_condition_describe(const fray_condition *condition, const fray_world *world,
                                      const fray_entity *creatures, char *text, size_t capacity);

FRAY_END_DECLS

#endif
