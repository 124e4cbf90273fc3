/*
 * What a save holds, in words, as the public API tells it. A release stores the words beside the
 * bytes, and a later one must find the same. So their form can never change.
 */
#ifndef TESTS_COMPAT_PORTRAIT_H
#define TESTS_COMPAT_PORTRAIT_H

#include "fray/content.h"
#include "fray/fray.h"

/* Opens the bytes and, unless that fails, describes them. */
typedef fray_status portrayer(const fray_defs *defs, const void *bytes, size_t size, FILE *out);

portrayer portray_world, portray_character;

#endif
