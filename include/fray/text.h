/* Texts with `${expression}` in them. Events and fray_talk_get give them filled in already. */
#ifndef FRAY_TEXT_H
#define FRAY_TEXT_H

#include "fray/condition.h"

FRAY_BEGIN_DECLS

/*
 * Fills in a text of the definitions, such as an item's description, for the player who reads it.
 * Any other text is copied as it is. `other` may be none. Returns the length that the whole needs
 * at the most; the result is cut to fit, and is always terminated.
 */
FRAY_API size_t fray_text_fill(const fray_world *world, const char *text, fray_entity reader,
                               fray_entity other, char *filled, size_t capacity);

/* FRAY_ERROR_CONTENT, with the first mistake, if an expression in it would stay as typed. */
FRAY_API fray_status fray_text_check(const fray_defs *defs, const char *text,
                                     fray_condition_error *error);

FRAY_END_DECLS

#endif
