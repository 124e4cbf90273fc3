/* Reads the values that have no parts: numbers, booleans, choices and text. */
#ifndef FR_CONTENT_SCALAR_H
#define FR_CONTENT_SCALAR_H

#include "content/schema/read.h"

size_t fr_scalar_size(fray_field_type type);

/* `slot` is the member itself, or an element of its list. */
void fr_scalar_read(fr_loader *loader, const fray_field *field, const char *key, fr_node *node,
                    void *slot);

/* Rejects a number outside the field's range. */
void fr_scalar_check_range(fr_loader *loader, const fray_field *field, fr_node *node);

#endif
