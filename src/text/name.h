/*
 * The names of accounts and characters, by Unicode's rules for identifiers (UAX 31 and UTS 39).
 * Every function takes a name as it was typed: in any normalisation form, and of any length.
 */
#ifndef TEXT_NAME_H
#define TEXT_NAME_H

#include "text/text.h"

enum {
    NAME_MAX_TYPED = 255 /* bytes; anything longer has an empty key, and names nobody */
};

/* Why it cannot be a new name, or null if it can. Stored names need not pass. */
const char *name_problem(const char *name);

/* Appends the form that is stored and shown (NFC). A valid name fits in TEXT_NAME_SIZE. */
void name_add_normalized(buffer *out, const char *name);

/* Appends what identifies it. Letter case, width and the way accents are encoded do not count. */
void name_add_key(buffer *out, const char *name);
bool name_is_same(const char *a, const char *b);

/* Appends the key that release 0.1 gave it. */
void name_add_legacy_key(buffer *out, const char *name);

/* Appends its skeleton, which names that look alike share: "Bill" and "BiII", for example. */
void name_add_skeleton(buffer *out, const char *name);

/* One of the functions above that append a form of a name. */
typedef void name_form(buffer *out, const char *name);
bool name_shares_form(name_form *add_form, const char *a, const char *b);

#endif
