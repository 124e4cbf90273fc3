/* Checks that run on a TOML file before the parser sees it. */
#ifndef FR_CONTENT_PRECHECK_H
#define FR_CONTENT_PRECHECK_H

#include "fray/base.h"

#define FR_TOO_DEEP_MESSAGE "keys or lists are nested deeper than the limit of 64"

/* Says what is wrong with the text's encoding or depth, and at which byte; or returns null. */
const char *fr_toml_precheck(const char *text, size_t size, size_t *offset);

#endif
