/* Finds and compiles the `${expression}` in texts. expr/template.h fills them in. */
#include "script/script.h"

#include "expr/template.h"
#include "fray/text.h"

/* Longer ones stay as typed, which bounds the search for each closing brace. */
enum {
    LONGEST_EXPRESSION = 1024
};

/* The length of the expression that starts here, up to a brace outside quotes; -1 without one. */
static int expression_length(const char *text)
{
    char quote = 0;
    for (int i = 0; text[i] && i < LONGEST_EXPRESSION; i++) {
        if (text[i] == '}' && !quote) {
            return i;
        }
        if (text[i] == quote || (!quote && (text[i] == '\'' || text[i] == '"'))) {
            quote = (char)(quote ? 0 : text[i]);
        }
    }
    return -1;
}

/* For the `${` at this offset. Its `expr` is null after a mistake. */
static fr_placeholder compile(fray_defs *defs, fr_compile_request request, size_t start,
                              fray_condition_error *error)
{
    char source[LONGEST_EXPRESSION + 1] = {0};
    int length = expression_length(request.text + start + 2);
    if (length < 0) {
        *error =
            (fray_condition_error){.offset = (int32_t)start, .message = "this `${` has no `}`"};
        return (fr_placeholder){0};
    }
    memcpy(source, request.text + start + 2, (size_t)length);
    request.text = source;
    request.kind = FR_TEXT_PLACEHOLDER;
    request.site = FR_SITE_PLAYER;
    const fr_expr *expr = fr_expr_compile(defs, &request, error);
    error->offset += (int32_t)start + 2;
    return (fr_placeholder){(uint32_t)start, (uint32_t)start + (uint32_t)length + 3, expr};
}

void fr_template_compile(fray_defs *defs, const char *text)
{
    const char *at = strstr(text, "${");
    fr_template pattern = {.text = text};
    fray_condition_error unread;
    for (at = at && !fr_template_find(defs, text) ? at : NULL; at; at = strstr(at, "${")) {
        fr_placeholder found = compile(defs, (fr_compile_request){.text = text, .spares_ids = true},
                                       (size_t)(at - text), &unread);
        at = found.expr && FR_PUSH(&defs->store, pattern.placeholders, found) ? text + found.end
                                                                              : at + 2;
    }
    if (pattern.placeholders.count > 0) {
        uint32_t position = fr_template_position(defs, text);
        (void)FR_INSERT(&defs->store, defs->templates, position, pattern);
    }
}

fray_status fray_text_check(const fray_defs *defs, const char *text, fray_condition_error *error)
{
    if (!defs || !text || !error) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_store store = {.allocator = defs->store.allocator};
    fray_status status = FRAY_OK;
    for (const char *at = strstr(text, "${"); at && status == FRAY_OK; at = strstr(at, "${")) {
        /* With a store of its own, compiling a placeholder leaves the definitions as they are. */
        fr_placeholder found =
            compile((fray_defs *)defs, (fr_compile_request){.text = text, .store = &store},
                    (size_t)(at - text), error);
        status = found.expr ? FRAY_OK : store.has_failed ? FRAY_ERROR_MEMORY : FRAY_ERROR_CONTENT;
        at = text + found.end;
    }
    fr_store_destroy(&store);
    return status;
}
