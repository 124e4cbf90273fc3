/* Compiles the conditions, actions and formulas of definitions. */
#include "schema/builder.h"

#include "expr/tree.h"

/* What one is, in the integers that the simulation keeps this kind of field in. */
static int64_t unit_of(fray_field_type type)
{
    return type == FRAY_FIELD_INTEGER ? 1 : type == FRAY_FIELD_LENGTH ? FR_TILE : FR_ONE;
}

const fr_expr *fr_builder_compile(fr_builder *builder, const fr_field *field, const char *text)
{
    const fray_field *info = &field->info;
    bool is_action = info->type == FRAY_FIELD_ACTION;
    fr_text_kind kind = info->flags & FRAY_FIELD_FORMULA ? FR_TEXT_FORMULA : FR_TEXT_CONDITION;
    fr_compile_request request = {
        .text = text,
        .kind = is_action ? FR_TEXT_ACTION : kind,
        .site = builder->site,
        .may_roll = is_action || field->is_read_once,
        .spares_ids = !fr_builder_suggests(builder),
    };
    fray_condition_error error = {0};
    fr_expr *expr = fr_expr_compile(builder->defs, &request, &error);
    if (!expr) {
        fr_report_expression_error(builder, &error);
        return NULL;
    }
    expr->min = fr_fixed_from(info->min);
    expr->max = fr_fixed_from(info->max);
    expr->unit = unit_of(info->type);
    return expr;
}

/* A schema's list of formulas is its last field. */
static fray_formula *formulas_of(const fr_schema *schema, const void *given, size_t *count)
{
    const fray_field *last = &schema->fields[schema->info.field_count - 1].info;
    *count = last->schema == &fr_formula_schema.info ? fr_size_at(given, last->count_offset) : 0;
    return *count ? fr_pointer_at(given, last->offset) : NULL;
}

/* Sets the number beside the formula, as defs/combat.h describes. */
static void set_stand_in(const fr_field *field, const char *text, char *compiled)
{
    bool is_negative = text[strspn(text, " (")] == '-';
    int64_t wide = is_negative && field->info.min < 0 ? -FR_ONE : unit_of(field->info.type);
    int32_t narrow = (int32_t)wide;
    if (field->info.type == FRAY_FIELD_INTEGER || field->info.type == FRAY_FIELD_LENGTH) {
        memcpy(compiled + field->to, &narrow, sizeof narrow);
    } else {
        memcpy(compiled + field->to, &wide, sizeof wide);
    }
}

bool fr_builder_convert_formula(fr_builder *builder, const fr_schema *schema, const fr_field *field,
                                void *given, void *compiled)
{
    size_t count = 0;
    fray_formula *formulas = field->to_formula ? formulas_of(schema, given, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        fray_formula *formula = &formulas[i];
        if (!formula->key || !formula->text || strcmp(formula->key, field->info.key) != 0) {
            continue;
        }
        fray_defs *defs = builder->defs;
        const fr_expr *expr = fr_builder_compile(builder, field, formula->text);
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers */
        formula->number = FR_PUSH(&defs->store, defs->formulas, expr) ? defs->formulas.count : 0;
        fr_set_pointer_at(compiled, field->to_formula, expr);
        set_stand_in(field, formula->text, compiled);
        return true;
    }
    return false;
}

static bool takes_formula(const fr_schema *schema, const char *key, uint64_t variant)
{
    for (size_t i = 0; i < schema->info.field_count; i++) {
        const fr_field *field = &schema->fields[i];
        if (field->to_formula && strcmp(field->info.key, key) == 0) {
            return !field->info.only_for || (field->info.only_for & variant);
        }
    }
    return false;
}

void fr_builder_check_formulas(fr_builder *builder, const fr_schema *schema, const void *given,
                               uint64_t variant)
{
    size_t count = 0;
    const fray_formula *formulas = formulas_of(schema, given, &count);
    for (size_t i = 0; i < count; i++) {
        const char *key = formulas[i].key;
        if (key && !takes_formula(schema, key, variant)) {
            fr_report_problem(builder, NULL, "this %s has no `%s` that can be a formula",
                              schema->info.name, key);
        }
        for (size_t earlier = 0; key && earlier < i && i < schema->info.field_count; earlier++) {
            if (formulas[earlier].key && strcmp(formulas[earlier].key, key) == 0) {
                fr_report_problem(builder, NULL, "`%s` has two formulas", key);
            }
        }
    }
}

/* Follows the start of a path, "area." or "effects.0.", to that struct. Null if there is none. */
static const void *enter(const fr_schema **schema, const void *given, const char **path)
{
    size_t length = strcspn(*path, ".");
    for (size_t i = 0; i < (*schema)->info.field_count; i++) {
        const fray_field *field = &(*schema)->fields[i].info;
        if (!field->schema || strncmp(field->key, *path, length) != 0 || field->key[length]) {
            continue;
        }
        *schema = fr_schema_from(field->schema);
        *path += length + 1;
        const char *items = fr_pointer_at(given, field->offset);
        if (!(field->flags & FRAY_FIELD_LIST)) {
            return items;
        }
        const char *start = *path;
        size_t position = 0;
        for (; **path >= '0' && **path <= '9' && position <= FR_LONGEST_LIST; ++*path) {
            position = position * 10 + (size_t)(**path - '0');
        }
        if (*path == start || **path != '.' || position >= fr_size_at(given, field->count_offset)) {
            return NULL;
        }
        ++*path;
        return items + position * field->schema->size;
    }
    return NULL;
}

uint32_t fray_defs_find_formula(const fray_defs *defs, fray_kind kind, fray_def def,
                                const char *path)
{
    if (!path || def == 0 || def > fray_defs_count(defs, kind)) {
        return 0;
    }
    const fr_schema *schema = fr_schema_of(kind);
    const void *given =
        (const char *)defs->tables[kind].given + (def - 1) * defs->tables[kind].given_size;
    while (given && strchr(path, '.')) {
        given = enter(&schema, given, &path);
    }
    size_t count = 0;
    const fray_formula *formulas = given ? formulas_of(schema, given, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(formulas[i].key, path) == 0) {
            return formulas[i].number;
        }
    }
    return 0;
}
