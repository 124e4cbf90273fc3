/*
 * libfray-content: counts of a world's past events, which a scenario's expectations can query:
 * "events('refused', reason='range') == 1 and damage(source=hero) > 20".
 */
#ifndef FRAY_HISTORY_H
#define FRAY_HISTORY_H

#include "fray/condition.h"

FRAY_BEGIN_DECLS

typedef struct fray_history fray_history;

/* For fray_condition_def: events, first_time, last_time, damage, absorbed and healing. */
FRAY_API const fray_function *fray_history_functions(size_t *count);

/* The allocator is copied; null is malloc. */
FRAY_API fray_status fray_history_create(const fray_allocator *allocator, fray_history **history);
FRAY_API void fray_history_destroy(fray_history *history);

/* Adds the events of the world's last step. Memory grows with distinct events, not with repeats. */
FRAY_API fray_status fray_history_record(fray_history *history, const fray_world *world);

/* For fray_situation.call, with the history as the context. */
FRAY_API bool fray_history_call(void *history, size_t function, const fray_value *arguments,
                                double *result);

FRAY_END_DECLS

#endif
