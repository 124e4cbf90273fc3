/* One case for each type of schema row. */
#include "predict/fields.h"

#include "base/members.h"
#include "expr/tree.h"

/* A value of a numeric row, in the unit of its integer form. */
static int64_t converted(const fray_field *field, double number)
{
    switch (field->type) {
    case FRAY_FIELD_NUMBER:
        return fr_fixed_from(number);
    case FRAY_FIELD_SECONDS:
        return fr_time_from(number);
    case FRAY_FIELD_LENGTH:
        return fr_length_from(number);
    default:
        return (int64_t)number;
    }
}

static int64_t walk_number(fr_wire *wire, const fray_field *field, int64_t value)
{
    double min = field->flags & FRAY_FIELD_OPTIONAL ? FRAY_UNSET : field->min;
    return fr_wire_number(wire, value, converted(field, min), converted(field, field->max));
}

static int32_t walk_choice(fr_wire *wire, const fray_field *field, int32_t value)
{
    value = (int32_t)fr_wire_number(wire, value, 0, INT32_MAX);
    if (!fr_choice_name(field->choices, value)) {
        wire->is_corrupt = true;
        return field->choices[0].value;
    }
    return value;
}

/* A predictor has no definitions of other kinds, so references to those are not sent. */
static void walk_reference(fr_wire *wire, const fr_rules_header *header, const fray_field *field,
                           fray_def *def)
{
    const uint32_t *const counts[FR_KIND_COUNT] = {[FRAY_KIND_ABILITY] = &header->ability_count,
                                                   [FRAY_KIND_AURA] = &header->aura_count,
                                                   [FRAY_KIND_ITEM] = &header->item_count};
    if (counts[field->kind]) {
        bool is_required = field->flags & FRAY_FIELD_REQUIRED;
        FR_WIRE(wire, fray_def, *def, is_required, *counts[field->kind]);
    }
}

static void walk_field(fr_wire *wire, const fr_rules_header *header, const fray_field *field,
                       void *member)
{
    switch (field->type) {
    case FRAY_FIELD_BOOL:
        FR_WIRE(wire, bool, *(bool *)member, 0, 1);
        break;
    case FRAY_FIELD_INTEGER:
    case FRAY_FIELD_LENGTH:
        *(int32_t *)member = (int32_t)walk_number(wire, field, *(int32_t *)member);
        break;
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
        *(int64_t *)member = walk_number(wire, field, *(int64_t *)member);
        break;
    case FRAY_FIELD_ENUM:
        *(int32_t *)member = walk_choice(wire, field, *(int32_t *)member);
        break;
    case FRAY_FIELD_REF:
        walk_reference(wire, header, field, member);
        break;
    default:
        break;
    }
}

/* A schema's variant, such as an effect's `type`, comes before the keys that depend on it. */
void fr_wire_fields(fr_wire *wire, const fr_rules_header *header, const fr_schema *schema,
                    void *compiled)
{
    uint64_t variant = UINT64_MAX;
    for (size_t i = 0; i < schema->info.field_count; i++) {
        const fr_field *field = &schema->fields[i];
        void *member = (char *)compiled + field->to;
        bool applies = !field->info.only_for || (field->info.only_for & variant);
        if (!applies || !field->is_converted || field->info.flags & FRAY_FIELD_LIST) {
            continue;
        }
        walk_field(wire, header, &field->info, member);
        if (schema->info.variant && strcmp(field->info.key, schema->info.variant) == 0) {
            variant = BIT(*(int32_t *)member);
        }
    }
}

static const fr_expr *make_formula(fr_store *store, const fray_field *field)
{
    fr_expr *formula = fr_store_allocate(store, 1, sizeof *formula);
    fr_term *literal = fr_store_allocate(store, 1, sizeof *literal);
    if (!formula || !literal) {
        return NULL;
    }
    *formula = (fr_expr){.root = literal,
                         .min = converted(field, field->min),
                         .max = converted(field, field->max),
                         .unit = FR_ONE};
    return formula;
}

void fr_wire_formulas(fr_wire *wire, fr_store *store, const fr_schema *schema, void *compiled)
{
    for (size_t i = 0; i < schema->info.field_count; i++) {
        const fr_field *field = &schema->fields[i];
        if (field->to_formula &&
            fr_wire_number(wire, fr_pointer_at(compiled, field->to_formula) != NULL, 0, 1) &&
            wire->source) {
            fr_set_pointer_at(compiled, field->to_formula, make_formula(store, &field->info));
        }
    }
}

void fr_formula_set_value(const fr_expr *formula, int64_t value)
{
    ((fr_term *)formula->root)->literal = fr_number(value);
}

static const fr_field *field_of(const fr_schema *schema, const char *key)
{
    const fr_field *field = schema->fields;
    while (strcmp(field->info.key, key) != 0) {
        field++;
    }
    return field;
}

const fr_schema *fr_schema_within(const fr_schema *schema, const char *key)
{
    return fr_schema_from(field_of(schema, key)->info.schema);
}

size_t fr_schema_list_limit(const fr_schema *schema, const char *key)
{
    const fr_field *field = field_of(schema, key);
    return field->longest ? field->longest : FR_LONGEST_LIST;
}
