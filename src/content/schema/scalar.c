/* Reads the values that have no parts: numbers, booleans, choices and text. */
#include "content/schema/scalar.h"

#include <math.h>
#include <string.h>

enum {
    MAX_CHOICES_LISTED = 24
};

size_t fr_scalar_size(fray_field_type type)
{
    switch (type) {
    case FRAY_FIELD_BOOL:
        return sizeof(bool);
    case FRAY_FIELD_INTEGER:
        return sizeof(int32_t);
    case FRAY_FIELD_ENUM:
        return sizeof(int);
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
    case FRAY_FIELD_LENGTH:
        return sizeof(double);
    default:
        return sizeof(const char *);
    }
}

static void reject_range(fr_loader *loader, const fray_field *field, const char *key, fr_node *node)
{
    bool is_low = node->number < field->min;
    fr_read_reject(loader, node, "%s must be at %s %.15g, not %.15g",
                   fr_read_label(&loader->arena, key), is_low ? "least" : "most",
                   is_low ? field->min : field->max, node->number);
}

void fr_scalar_check_range(fr_loader *loader, const fray_field *field, fr_node *node)
{
    if (fr_node_is(node, FR_NODE_NUMBER) && !node->has_error &&
        (node->number < field->min || node->number > field->max)) {
        reject_range(loader, field, field->key, node);
    }
}

static bool check_number(fr_loader *loader, const fray_field *field, const char *key, fr_node *node)
{
    if (!fr_read_expect(loader, node, FR_NODE_NUMBER, key)) {
        return false;
    }
    double number = node->number;
    bool is_integer = field->type == FRAY_FIELD_INTEGER;
    if (!isfinite(number)) {
        fr_read_reject(loader, node, "%s must be a finite number, not %s",
                       fr_read_label(&loader->arena, key), isnan(number) ? "nan" : "inf");
    } else if (is_integer && number != floor(number)) {
        fr_read_reject(loader, node, "%s must be a whole number, not %.15g",
                       fr_read_label(&loader->arena, key), number);
    } else if ((is_integer && (number < INT32_MIN || number > INT32_MAX)) ||
               (field->flags & FRAY_FIELD_OPTIONAL && number < 0)) {
        reject_range(loader, field, key, node);
    } else {
        return true;
    }
    return false;
}

/* "calm, alert or angry". */
static const char *list_choices(fr_arena *arena, const fray_choice *choices)
{
    const char *list = NULL;
    const char *last = NULL;
    for (const fray_choice *choice = choices; choice->name; choice++) {
        if (choice->name == fr_choice_name_of(choices, choice->value)) {
            list = list ? fr_arena_format(arena, "%s, %s", list, last) : last;
            last = choice->name;
        }
    }
    return list ? fr_arena_format(arena, "%s or %s", list, last) : last;
}

static void reject_choice(fr_loader *loader, const fray_field *field, const char *key,
                          fr_node *node)
{
    fray_suggestion suggestion = {.wanted = node->text};
    size_t count = 0;
    for (; field->choices[count].name; count++) {
        fray_suggestion_offer(&suggestion, field->choices[count].name);
    }
    if (suggestion.best || count > MAX_CHOICES_LISTED) {
        fr_read_reject(loader, node, "%s cannot be `%s`", fr_read_label(&loader->arena, key),
                       node->text)
            ->suggestion = suggestion.best;
    } else {
        fr_read_reject(loader, node, "%s cannot be `%s`: it is %s",
                       fr_read_label(&loader->arena, key), node->text,
                       list_choices(&loader->arena, field->choices));
    }
}

static void read_choice(fr_loader *loader, const fray_field *field, const char *key, fr_node *node,
                        void *slot)
{
    if (!fr_read_expect(loader, node, FR_NODE_STRING, key)) {
        return;
    }
    int value = fr_choice_value_of(field->choices, node->text);
    if (value < 0) {
        reject_choice(loader, field, key, node);
    } else {
        memcpy(slot, &value, sizeof value);
    }
}

void fr_scalar_read(fr_loader *loader, const fray_field *field, const char *key, fr_node *node,
                    void *slot)
{
    switch (field->type) {
    case FRAY_FIELD_BOOL:
        if (fr_read_expect(loader, node, FR_NODE_BOOLEAN, key)) {
            *(bool *)slot = node->number != 0;
        }
        break;
    case FRAY_FIELD_INTEGER:
        if (check_number(loader, field, key, node)) {
            *(int32_t *)slot = (int32_t)node->number;
        }
        break;
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
    case FRAY_FIELD_LENGTH:
        if (check_number(loader, field, key, node)) {
            *(double *)slot = node->number;
        }
        break;
    case FRAY_FIELD_ENUM:
        read_choice(loader, field, key, node, slot);
        break;
    default:
        if ((field->flags & FRAY_FIELD_FORMULA) && node->type == FR_NODE_NUMBER) {
            *(const char **)slot = fr_arena_format(&loader->arena, "%.15g", node->number);
        } else if (fr_read_expect(loader, node, FR_NODE_STRING, key)) {
            *(const char **)slot = node->text;
        }
        break;
    }
}
