#include "expr/template.h"

#include "expr/evaluate.h"
#include "fray/text.h"
#include "state/events.h"
#include "state/sheet.h"

uint32_t fr_template_position(const fray_defs *defs, const char *text)
{
    uint32_t low = 0;
    for (uint32_t high = defs->templates.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (strcmp(defs->templates.items[middle].text, text) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const fr_template *fr_template_find(const fray_defs *defs, const char *text)
{
    uint32_t position = text ? fr_template_position(defs, text) : UINT32_MAX;
    const fr_template *found =
        position < defs->templates.count ? &defs->templates.items[position] : NULL;
    return found && strcmp(found->text, text) == 0 ? found : NULL;
}

size_t fr_template_capacity(const fr_template *pattern)
{
    return strlen(pattern->text) + (size_t)pattern->placeholders.count * FRAY_MAX_NAME_LENGTH + 1;
}

/* For a reader: two decimals at the most, names in place of ids, and nothing for None. */
static void write_value(const fray_world *world, fr_type type, fr_value value, fr_text *out)
{
    const fr_fixed hundredth = FR_ONE / 100;
    if (value.type == FR_TYPE_NUMBER) {
        fr_fixed half = value.number < 0 ? -hundredth / 2 : hundredth / 2;
        fr_text_add_number(out, (value.number + half) / hundredth * hundredth);
    } else if (value.type == FR_TYPE_BOOL) {
        fr_text_add(out, value.number ? "yes" : "no");
    } else if (value.type == FR_TYPE_CREATURE) {
        fr_text_add(out, fr_name_of(world, fray_entity_index(value.creature)));
    } else if (value.type == FR_TYPE_TEXT) {
        const char *name =
            type >= FR_TYPE_DEF
                ? fray_defs_name(world->defs, (fray_kind)(type - FR_TYPE_DEF), value.id)
                : NULL;
        fr_text_add(out, name ? name : value.text);
    }
}

void fr_template_write(const fray_world *world, const fr_template *pattern, fr_scope scope,
                       fr_text *out)
{
    fray_entity creatures[FR_NAMED_COUNT];
    const fr_context context = fr_context_of(world, scope, creatures);
    size_t done = 0;
    FR_EACH (const fr_placeholder, placeholder, pattern->placeholders) {
        const fr_term *root = placeholder->expr->root;
        fr_text_add_verbatim(out, pattern->text + done, placeholder->start - done);
        write_value(world, root->type, fr_evaluate(root, &context), out);
        done = placeholder->end;
    }
    fr_text_add_verbatim(out, pattern->text + done, strlen(pattern->text + done));
}

const char *fr_template_fill(fray_world *world, const char *text, fr_scope scope)
{
    const fr_template *pattern = fr_template_find(world->defs, text);
    size_t capacity = pattern ? fr_template_capacity(pattern) : 0;
    char *bytes = pattern ? fr_store_allocate(&world->store, capacity, 1) : NULL;
    if (!bytes) {
        return text;
    }
    fr_text out = fr_text_over(bytes, capacity);
    fr_template_write(world, pattern, scope, &out);
    const char *filled = fr_event_text(world, bytes);
    fr_store_free(&world->store, bytes, capacity, 1);
    return filled ? filled : text;
}

size_t fray_text_fill(const fray_world *world, const char *text, fray_entity reader,
                      fray_entity other, char *filled, size_t capacity)
{
    text = text ? text : "";
    const fr_template *pattern = world ? fr_template_find(world->defs, text) : NULL;
    if (filled && capacity > 0) {
        fr_text out = fr_text_over(filled, capacity);
        if (pattern) {
            fr_template_write(world, pattern,
                              fr_scope_of(fr_index_of(world, reader), fr_index_of(world, other)),
                              &out);
        } else {
            fr_text_add_verbatim(&out, text, strlen(text));
        }
    }
    return pattern ? fr_template_capacity(pattern) - 1 : strlen(text);
}
