/* Phrases for telling a player what is lacking. */
#ifndef FR_DEFS_WORDING_H
#define FR_DEFS_WORDING_H

#include "base/text.h"
#include "defs/defs.h"

/* "1 coin" or "25 coins". */
void fr_word_items(fr_text *text, const fray_defs *defs, fray_def item, int64_t count);

/* "You need 25 coins and have 10." */
void fr_word_lack_of_items(fr_text *text, const fray_defs *defs, fray_def item, int64_t needed,
                           int64_t held);
/* "You need 15 rage and have 9.5." */
void fr_word_lack(fr_text *text, const char *what, fr_fixed needed, fr_fixed held);
/* "There is no room for so many coins." */
void fr_word_excess(fr_text *text, const fray_defs *defs, fray_def item);

/* Adds a name between two phrases. */
void fr_word_about(fr_text *text, const char *before, const char *name, const char *after);

/* "MP", or a resource's name. */
const char *fr_pool_name(const fray_defs *defs, fray_pool pool);

#endif
