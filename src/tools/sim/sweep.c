/* Splits lists of values, and counts through their combinations. */
#include "tools/sim/sweep.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An apostrophe within a bare word, as in O'Hara, opens nothing. */
static bool opens_quote(const char *value, const char *at)
{
    return (*at == '"' || *at == '\'') && (at == value || strchr("[{,= ", at[-1]));
}

static size_t value_length(const char *value)
{
    size_t depth = 0;
    char quote = 0;
    const char *at = value;
    for (; *at && (*at != ',' || depth > 0 || quote); at++) {
        if (quote == '"' && *at == '\\' && at[1]) {
            at++;
        } else if (quote ? *at == quote : opens_quote(value, at)) {
            quote = (char)(quote ? 0 : *at);
        } else if (!quote && strchr("[{", *at)) {
            depth++;
        } else if (!quote && depth > 0 && strchr("]}", *at)) {
            depth--;
        }
    }
    return (size_t)(at - value);
}

size_t sweep_value_count(const char *sweep)
{
    const char *separator = strchr(sweep, '=');
    if (!separator || separator == sweep) {
        return 0;
    }
    size_t count = 0;
    for (; *separator; count++) {
        size_t length = value_length(separator + 1);
        if (length == 0) {
            return 0;
        }
        separator += 1 + length;
    }
    return count;
}

size_t sweep_variant_count(const char *const *sweeps, size_t count)
{
    size_t variants = 1;
    for (size_t i = 0; i < count && variants <= SWEEP_MAX_VARIANTS; i++) {
        variants *= sweep_value_count(sweeps[i]);
    }
    return variants;
}

static char *override_of(const char *sweep, size_t position)
{
    int key_length = (int)strcspn(sweep, "=");
    const char *value = sweep + key_length + 1;
    for (; position > 0; position--) {
        value += value_length(value) + 1;
    }
    size_t size = strlen(sweep) + 1;
    char *override = malloc(size);
    if (override) {
        snprintf(override, size, "%.*s=%.*s", key_length, sweep, (int)value_length(value), value);
    }
    return override;
}

bool sweep_variant(const char *const *sweeps, size_t count, size_t variant, char **overrides)
{
    bool has_all = true;
    for (size_t i = count; i-- > 0;) {
        size_t values = sweep_value_count(sweeps[i]);
        overrides[i] = values ? override_of(sweeps[i], variant % values) : NULL;
        variant /= values ? values : 1;
        has_all &= overrides[i] != NULL;
    }
    return has_all;
}
