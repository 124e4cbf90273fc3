/* What the schema alone cannot check or work out about an effect. */
#include "schema/builder.h"

static uint32_t find_stat(fr_builder *builder, const char *key, const char *what, const char *name)
{
    uint32_t stat = fr_builder_find(builder, key, &builder->defs->stats, what, name);
    return stat == FR_NO_ID ? FR_NO_STAT : stat;
}

static void link_school(fr_builder *builder, const char *name, fr_effect *effect)
{
    const fray_defs *defs = builder->defs;
    uint32_t school = fr_builder_find(builder, "school", &defs->schools, "school", name);
    effect->resistance = school == FR_NO_ID ? FR_NO_STAT : fr_defs_resistance(defs, school);
    if (effect->damage_type == FRAY_DAMAGE_DEFAULT) {
        effect->damage_type = fr_defs_school_type(defs, school);
    }
}

fr_number_list fr_builder_find_all(fr_builder *builder, const char *key, const fr_id_table *table,
                                   const char *const *names, size_t count, uint32_t first)
{
    uint32_t *numbers =
        count ? fr_store_allocate(&builder->defs->store, count, sizeof *numbers) : NULL;
    const char *what = table == &builder->defs->tags ? "ability or aura with the tag" : "school";
    fr_builder_enter(builder, key, 0);
    for (size_t i = 0; numbers && i < count; i++) {
        fr_builder_enter(builder, NULL, i);
        numbers[i] = first + fr_builder_find(builder, NULL, table, what, names[i]);
        fr_builder_leave(builder);
    }
    fr_builder_leave(builder);
    return (fr_number_list){numbers, numbers ? count : 0};
}

static fray_pool pool_of(fr_builder *builder, const fray_effect_def *def)
{
    if (def->type != FRAY_EFFECT_RESTORE) {
        return def->type == FRAY_EFFECT_RESTORE_MP ? FRAY_POOL_MP : FRAY_POOL_EP;
    }
    return (fray_pool)fr_builder_find(builder, "resource", &builder->defs->pools, "resource",
                                      def->resource);
}

/* The keys that only some types of effect need. */
static void check_needed_keys(fr_builder *builder, const fray_effect_def *def,
                              const fr_effect *effect)
{
    if (effect->type == FRAY_EFFECT_KNOCKBACK && effect->distance == 0) {
        fr_report_problem(builder, NULL, "a knockback needs a `distance`");
    }
    if (effect->type == FRAY_EFFECT_AURA && !def->aura) {
        fr_report_problem(builder, NULL, "this effect, with type = \"aura\", needs `aura`");
    }
    if (effect->type == FRAY_EFFECT_REMOVE_AURA && !def->aura && def->tag_count == 0) {
        fr_report_problem(builder, NULL, "`remove_aura` needs an `aura` or `tags`");
    }
    if (effect->type == FRAY_EFFECT_BLOCK && def->tag_count == 0) {
        fr_report_problem(builder, NULL, "`block` needs the `tags` of the abilities to block");
    }
    bool is_signed = FR_EFFECTS_WITH(FR_SIGNED) & FR_EFFECT_BIT(effect->type);
    if (def->amount < 0 && effect->amount < 0 && !effect->amount_formula && !is_signed) {
        fr_report_problem(builder, "amount", "`amount` must be at least 0, not %.10g", def->amount);
    }
}

void fr_link_effect(fr_builder *builder, void *given, void *compiled)
{
    const fray_effect_def *def = given;
    fr_effect *effect = compiled;
    effect->attribute = find_stat(builder, "attribute", "attribute", def->attribute);
    effect->stat = find_stat(builder, "stat", "stat", def->stat);
    link_school(builder, def->school, effect);
    const fray_defs *defs = builder->defs;
    effect->pool = pool_of(builder, def);
    effect->tags = fr_builder_find_all(builder, "tags", &defs->tags, def->tags, def->tag_count, 0);
    effect->resistances = fr_builder_find_all(builder, "schools", &defs->schools, def->schools,
                                              def->school_count, fr_defs_resistance(defs, 0));
    if (effect->count == FRAY_UNSET) {
        effect->count = effect->type == FRAY_EFFECT_SUMMON ? 1 : 0;
    }
    if (effect->scaling != 0 && !def->attribute) {
        fr_report_problem(builder, "scaling", "`scaling` needs an `attribute` to scale with");
    }
    if (def->attribute && def->scaling == 0) {
        fr_report_problem(builder, "attribute", "`attribute` does nothing without `scaling`");
    }
    check_needed_keys(builder, def, effect);
}

static bool belongs_in_aura(fray_effect_type type)
{
    return FR_LASTING_EFFECTS & FR_EFFECT_BIT(type);
}

void fr_check_effects_belong(fr_builder *builder, const fr_effect *effects, size_t count,
                             bool in_aura)
{
    fr_builder_enter(builder, "effects", 0);
    for (size_t i = 0; i < count; i++) {
        if (belongs_in_aura(effects[i].type) == in_aura) {
            continue;
        }
        const char *name = fr_choice_name(fr_effect_type_choices, (int)effects[i].type);
        fr_builder_enter(builder, NULL, i);
        fr_report_problem(
            builder, "type", "`%s` %s", name,
            in_aura ? "happens once, so it belongs in an ability or a trigger, not in an aura"
                    : "lasts, so it belongs in an aura, which an `aura` effect applies");
        fr_builder_leave(builder);
    }
    fr_builder_leave(builder);
}
