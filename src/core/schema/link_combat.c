/* What the schema alone cannot check or work out about effects, abilities, auras and items. */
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

void fr_link_effect(fr_builder *builder, void *given, void *compiled)
{
    const fray_effect_def *def = given;
    fr_effect *effect = compiled;
    effect->attribute = find_stat(builder, "attribute", "attribute", def->attribute);
    effect->stat = find_stat(builder, "stat", "stat", def->stat);
    link_school(builder, def->school, effect);
    if (effect->count == FRAY_UNSET) {
        effect->count = effect->type == FRAY_EFFECT_SUMMON ? 1 : 0;
    }
    if (effect->scaling != 0 && !def->attribute) {
        fr_report_problem(builder, "scaling", "`scaling` needs an `attribute` to scale with");
    }
    if (def->attribute && def->scaling == 0) {
        fr_report_problem(builder, "attribute", "`attribute` does nothing without `scaling`");
    }
    if (effect->type == FRAY_EFFECT_KNOCKBACK && def->distance == 0) {
        fr_report_problem(builder, NULL, "a knockback needs a `distance`");
    }
}

static bool belongs_in_aura(fray_effect_type type)
{
    return FR_LASTING_EFFECTS & FR_EFFECT_BIT(type);
}

static void check_effects_belong(fr_builder *builder, const fr_effect *effects, size_t count,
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

static fray_def first_of_group(const fr_builder *builder, const char *group)
{
    const fray_aura_def *auras = builder->defs->tables[FRAY_KIND_AURA].given;
    fray_def first = 0;
    while (!auras[first].group || fray_id_compare(auras[first].group, group) != 0) {
        first++;
    }
    return first + 1;
}

void fr_link_aura(fr_builder *builder, void *given, void *compiled)
{
    const fray_aura_def *def = given;
    fr_aura *aura = compiled;
    check_effects_belong(builder, aura->effects, aura->effect_count, true);
    bool afflicts = false;
    for (size_t i = 0; i < aura->effect_count; i++) {
        aura->effect_types |= FR_EFFECT_BIT(aura->effects[i].type);
        afflicts |= fr_effect_intent(builder->defs, &aura->effects[i], false) == FR_INTENT_HARMFUL;
    }
    if (aura->kind == FRAY_AURA_DEFAULT) {
        aura->kind = afflicts ? FRAY_AURA_DEBUFF : FRAY_AURA_BUFF;
    }
    aura->group = def->group ? first_of_group(builder, def->group) : 0;
}

void fr_link_trigger(fr_builder *builder, void *given, void *compiled)
{
    const fr_trigger *trigger = compiled;
    (void)given;
    check_effects_belong(builder, trigger->effects, trigger->effect_count, false);
    if (trigger->effect_count == 0 && trigger->action_count == 0) {
        fr_report_problem(builder, NULL, "this trigger has neither `effects` nor an `action`");
    }
}

static void classify_effect(const fray_defs *defs, const fr_effect *effect, fr_ability *ability)
{
    ability->effect_types |= FR_EFFECT_BIT(effect->type);
    if (effect->type == FRAY_EFFECT_AURA && effect->aura) {
        ability->effect_types |= fr_defs_aura(defs, effect->aura)->effect_types;
    }
    if (effect->on == FRAY_RECIPIENT_TARGET) {
        fr_intent intent = fr_effect_intent(defs, effect, ability->target == FRAY_TARGET_ENEMY);
        ability->harms |= intent == FR_INTENT_HARMFUL;
        ability->helps |= intent == FR_INTENT_HELPFUL;
    }
}

static void check_timing(fr_builder *builder, const fray_ability_def *def,
                         const fr_ability *ability)
{
    fray_ability_def defaults = fray_ability_defaults();
    if (ability->channel_time > 0 && ability->charge_time > 0) {
        fr_report_problem(builder, "charge_time",
                          "an ability cannot be both channelled and charged");
    }
    if (ability->channel_time > 0 && ability->channel_period > ability->channel_time) {
        fr_report_problem(builder, "channel_time",
                          "the channel ends before its first pulse: shorten `channel_period`");
    }
    if (ability->channel_time == 0 && def->channel_period != defaults.channel_period) {
        fr_report_problem(builder, "channel_period",
                          "`channel_period` does nothing without `channel_time`");
    }
    if (ability->charge_time == 0 && def->charge_minimum != defaults.charge_minimum) {
        fr_report_problem(builder, "charge_minimum",
                          "`charge_minimum` does nothing without `charge_time`");
    }
    bool takes_time =
        ability->cast_time > 0 || ability->channel_time > 0 || ability->charge_time > 0;
    if (ability->telegraph && !takes_time) {
        fr_report_problem(builder, "telegraph", "a `telegraph` needs a `cast_time` to be shown in");
    }
    if (ability->active > 0 && takes_time) {
        fr_report_problem(builder, "active",
                          "a defence goes up at once, so it cannot be cast, channelled or charged");
    }
    if (ability->active == 0 && ability->recovery > 0) {
        fr_report_problem(builder, "recovery", "`recovery` is for a defence, which needs `active`");
    }
}

static void check_counters(fr_builder *builder, const fr_ability *ability)
{
    fr_builder_enter(builder, "countered_by", 0);
    for (size_t i = 0; i < ability->countered_by_count; i++) {
        const fray_ability_def *counter =
            fray_defs_ability(builder->defs, ability->countered_by[i]);
        if (counter && counter->active == 0) {
            fr_builder_enter(builder, NULL, i);
            fr_report_problem(builder, NULL, "`%s` is no defence: it has no `active` time",
                              counter->id);
            fr_builder_leave(builder);
        }
    }
    fr_builder_leave(builder);
}

void fr_link_ability(fr_builder *builder, void *given, void *compiled)
{
    fray_ability_def *def = given;
    fr_ability *ability = compiled;
    check_effects_belong(builder, ability->effects, ability->effect_count, false);
    check_timing(builder, def, ability);
    check_counters(builder, ability);
    if (ability->active > 0) {
        ability->target = def->target = FRAY_TARGET_SELF;
        ability->off_global_cooldown = def->off_global_cooldown = true;
    }
    ability->while_moving |= ability->countered_by_count > 0;
    for (size_t i = 0; i < ability->effect_count; i++) {
        classify_effect(builder->defs, &ability->effects[i], ability);
    }
    fr_area *area = (fr_area *)ability->area;
    if (area && area->affects == FRAY_AFFECTS_DEFAULT) {
        bool is_hostile = ability->harms || ability->target == FRAY_TARGET_ENEMY;
        area->affects = is_hostile ? FRAY_AFFECTS_ENEMIES : FRAY_AFFECTS_ALLIES;
    }
    if (ability->target == FRAY_TARGET_GROUND && !area && (ability->harms || ability->helps)) {
        fr_report_problem(builder, "target",
                          "aimed at the ground, it needs an `area` to hit anyone");
    }
}

void fr_link_item(fr_builder *builder, void *given, void *compiled)
{
    const fray_item_def *def = given;
    fr_item *item = compiled;
    if (def->aura && !def->slot) {
        fr_report_problem(builder, "aura",
                          "an item's `aura` holds while it is equipped, so it needs a `slot`");
    }
    item->reusable |= item->slot != NULL;
}
