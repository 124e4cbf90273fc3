/* Finds each `${expression}` that players would read as it was typed. */
#include "content/lint/lint.h"

#include "fray/text.h"

#include <string.h>

void fr_lint_filled_text(const fr_linter *lint, const fr_node *source, size_t offset,
                         const char *text)
{
    fr_arena *arena = &lint->loader->arena;
    fray_condition_error error = {0};
    fray_status status = fray_text_check(lint->defs, text, &error);
    if (status == FRAY_ERROR_MEMORY) {
        fr_arena_out_of_memory(arena);
    }
    if (status == FRAY_ERROR_CONTENT) {
        const char *suggestion =
            *error.suggestion ? fr_arena_format(arena, "%s", error.suggestion) : NULL;
        fr_report_warning(lint->loader, fr_node_place_within(source, offset + (size_t)error.offset),
                          "this `${...}` is shown as it is typed: %s", error.message)
            ->suggestion = suggestion;
    }
}

void fr_lint_plain_text(const fr_linter *lint, const char *key, const fr_node *source)
{
    const char *opening = strstr(source->text, "${");
    if (opening) {
        fr_report_warning(lint->loader,
                          fr_node_place_within(source, (size_t)(opening - source->text)),
                          "this `${...}` is shown as it is typed: `%s` is never filled in", key);
    }
}
