/*
 * Fills in the `${expression}` in a text. Only the texts of the definitions are templates, so any
 * other, such as a name that a player chose, stays as it is.
 */
#ifndef FR_EXPR_TEMPLATE_H
#define FR_EXPR_TEMPLATE_H

#include "base/text.h"
#include "expr/expr.h"

/* Where the template of this text is among the definitions', or belongs. */
uint32_t fr_template_position(const fray_defs *defs, const char *text);
/* Null if the text has nothing to fill in. */
const fr_template *fr_template_find(const fray_defs *defs, const char *text);

/* Enough bytes for any result, with its terminator. */
size_t fr_template_capacity(const fr_template *pattern);
void fr_template_write(const fray_world *world, const fr_template *pattern, fr_scope scope,
                       fr_text *out);

/* The text itself, or else a filled-in copy that lasts as long as this tick's events. */
const char *fr_template_fill(fray_world *world, const char *text, fr_scope scope);

#endif
