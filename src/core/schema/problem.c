/* Reporting what is wrong in a catalog, and where. */
#include "schema/builder.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

enum {
    TEXT_SIZE = 512,
    /* Finding a near miss reads every id, so only the first problems get one. */
    MOST_SUGGESTIONS = 100
};

bool fr_builder_suggests(const fr_builder *builder)
{
    return builder->problem_count < MOST_SUGGESTIONS;
}

void fr_builder_enter(fr_builder *builder, const char *key, size_t index)
{
    assert(builder->depth < FR_DEEPEST_PATH);
    builder->path[builder->depth++] = (fray_problem_step){key, index};
}

void fr_builder_leave(fr_builder *builder)
{
    builder->depth--;
}

static void describe_place(const fr_builder *builder, char text[TEXT_SIZE])
{
    const char *kind = fray_kind_name(builder->kind);
    const char *id = fray_defs_id(builder->defs, builder->kind, (fray_def)builder->index + 1);
    int length = builder->kind == FRAY_KIND_WORLD ? snprintf(text, TEXT_SIZE, "%s", kind)
                 : id && *id                      ? snprintf(text, TEXT_SIZE, "%s.%s", kind, id)
                             : snprintf(text, TEXT_SIZE, "%s[%zu]", kind, builder->index);
    for (size_t i = 0; i < builder->depth && length >= 0 && length < TEXT_SIZE; i++) {
        const fray_problem_step *step = &builder->path[i];
        size_t room = TEXT_SIZE - (size_t)length;
        length += step->key ? snprintf(text + length, room, ".%s", step->key)
                            : snprintf(text + length, room, "[%zu]", step->index);
    }
}

static void report(fr_builder *builder, const char *key, fray_problem problem)
{
    builder->problem_count++;
    if (builder->status == FRAY_OK) {
        builder->status = FRAY_ERROR_CONTENT;
    }
    /* Once memory has run out, what is missing is no fault of the content. */
    if (!builder->catalog->report || builder->defs->store.has_failed) {
        return;
    }
    size_t depth = builder->depth;
    if (key) {
        fr_builder_enter(builder, key, 0);
    }
    char where[TEXT_SIZE];
    describe_place(builder, where);
    problem.kind = builder->kind;
    problem.index = builder->index;
    problem.path = builder->path;
    problem.path_length = builder->depth;
    problem.where = where;
    builder->catalog->report(builder->catalog->report_context, &problem);
    builder->depth = depth;
}

void fr_report_problem(fr_builder *builder, const char *key, const char *format, ...)
{
    char message[TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(builder, key, (fray_problem){.message = message, .offset = -1});
}

void fr_report_expression_error(fr_builder *builder, const fray_condition_error *error)
{
    const char *suggestion = error->suggestion[0] ? error->suggestion : NULL;
    report(builder, NULL,
           (fray_problem){
               .message = error->message, .suggestion = suggestion, .offset = error->offset});
}

uint32_t fr_builder_find(fr_builder *builder, const char *key, const fr_id_table *table,
                         const char *what, const char *name)
{
    uint32_t number = fr_id_find(table, name);
    if (name && number == FR_NO_ID) {
        char message[TEXT_SIZE];
        (void)snprintf(message, sizeof message, "there is no %s `%s`", what, name);
        const char *suggestion = fr_builder_suggests(builder) ? fr_id_suggest(table, name) : NULL;
        report(builder, key,
               (fray_problem){.message = message, .suggestion = suggestion, .offset = -1});
    }
    return number;
}
