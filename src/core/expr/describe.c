/* Lists the values that a condition reads, to show why it does or does not hold. */
#include "expr/evaluate.h"

#include "base/text.h"
#include "expr/vocabulary.h"
#include "state/sheet.h"

enum {
    REMEMBERED_TERMS = 64
};

typedef struct description {
    const char *source;
    const fr_context *context;
    const char *const *names;
    size_t name_count;
    fr_text text;
    const fr_term *shown[REMEMBERED_TERMS];
    size_t shown_count;
} description;

static const char *name_for(const description *d, fray_entity creature)
{
    for (size_t i = 0; i < d->name_count; i++) {
        if (d->context->situation.creatures[i].id == creature.id) {
            return d->names[i];
        }
    }
    return fr_name_of(d->context->situation.world, fray_entity_index(creature));
}

static void write_value(description *d, fr_value value)
{
    if (value.type == FR_TYPE_NUMBER) {
        fr_text_add_number(&d->text, value.number);
    } else if (value.type == FR_TYPE_BOOL) {
        fr_text_add(&d->text, value.number ? "True" : "False");
    } else if (value.type == FR_TYPE_CREATURE) {
        fr_text_add(&d->text, name_for(d, value.creature));
    } else if (value.type == FR_TYPE_TEXT) {
        fr_text_add(&d->text, "'");
        fr_text_add(&d->text, value.text);
        fr_text_add(&d->text, "'");
    } else {
        fr_text_add(&d->text, "None");
    }
}

static bool was_shown(const description *d, const fr_term *term)
{
    size_t size = term->end - term->start;
    for (size_t i = 0; i < d->shown_count; i++) {
        const fr_term *shown = d->shown[i];
        if (shown->end - shown->start == size &&
            memcmp(d->source + shown->start, d->source + term->start, size) == 0) {
            return true;
        }
    }
    return false;
}

static void show(description *d, const fr_term *term)
{
    if (was_shown(d, term)) {
        return;
    }
    if (d->shown_count < REMEMBERED_TERMS) {
        d->shown[d->shown_count++] = term;
    }
    fr_text_add(&d->text, d->text.length ? ", " : "");
    fr_text_add_bytes(&d->text, d->source + term->start, term->end - term->start);
    fr_text_add(&d->text, " = ");
    write_value(d, fr_evaluate(term, d->context));
}

static void visit(description *d, const fr_term *term)
{
    bool is_reading =
        term->kind == FR_TERM_HOST_CALL || (term->kind == FR_TERM_WORD && !term->word->is_pure);
    bool is_gone =
        term->kind == FR_TERM_CREATURE && fr_evaluate(term, d->context).type == FR_TYPE_NONE;
    if (is_reading || is_gone) {
        show(d, term);
        return;
    }
    for (const fr_term *operand = term->first; operand; operand = operand->next) {
        visit(d, operand);
    }
}

void fr_describe(const fr_expr *expr, const fr_context *context, const char *const *names,
                 size_t name_count, char *bytes, size_t capacity)
{
    description d = {
        .source = expr->source,
        .context = context,
        .names = names,
        .name_count = name_count,
        .text = fr_text_over(bytes, capacity),
    };
    visit(&d, expr->root);
}
