/* Writing messages without printf, which the core cannot use. */
#ifndef FR_BASE_TEXT_H
#define FR_BASE_TEXT_H

#include "base/fixed.h"

/* Always terminated. What does not fit is cut off between two characters. */
typedef struct fr_text {
    char *bytes;
    size_t capacity; /* at least 1 */
    size_t length;
    bool is_full;
} fr_text;

fr_text fr_text_over(char *bytes, size_t capacity);

void fr_text_add_verbatim(fr_text *text, const char *bytes, size_t size);
/* In these two, control characters become spaces. */
void fr_text_add_bytes(fr_text *text, const char *bytes, size_t size);
void fr_text_add(fr_text *text, const char *more);
/* With no more decimals than it needs. */
void fr_text_add_number(fr_text *text, fr_fixed number);

void fr_text_add_whole(fr_text *text, int64_t number);

#endif
