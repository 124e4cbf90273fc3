/* What the schema alone cannot check or work out about abilities, auras and triggers. */
#include "schema/builder.h"

/* The first definition of the kind at hand that named this group; 0 for a null name. */
static fray_def first_of_group(fr_builder *builder, fr_groups *groups, const char *name)
{
    fr_store *store = &builder->defs->store;
    uint32_t group = fr_id_find(&groups->names, name);
    if (name && group == FR_NO_ID && FR_PUSH(store, groups->firsts, (fray_def)builder->index + 1)) {
        group = fr_id_add(&groups->names, store, name);
    }
    return group == FR_NO_ID ? 0 : groups->firsts.items[group];
}

static fr_number_list link_tags(fr_builder *builder, const char *const *tags, size_t count)
{
    return fr_builder_find_all(builder, "tags", &builder->defs->tags, tags, count, 0);
}

static void link_early_ends(fr_builder *builder, const fray_aura_def *def, fr_aura *aura)
{
    for (size_t i = 0; i < def->ends_on_count; i++) {
        if (fr_choice_name(fr_aura_end_choices, (int)def->ends_on[i])) {
            aura->ends_on |= (uint8_t)(1U << def->ends_on[i]);
        }
    }
    if (aura->charges > 0 && aura->trigger_count == 0) {
        fr_report_problem(builder, "charges",
                          "an aura's `charges` are spent by its `triggers`, and it has none");
    }
}

static bool needs_extra_values(const fr_aura *aura)
{
    bool needs = aura->charges > 0 || aura->duration_formula;
    for (size_t i = 0; i < aura->effect_count; i++) {
        const fr_effect *effect = &aura->effects[i];
        needs |= effect->percent_formula || effect->condition || effect->chance_formula ||
                 effect->chance < FR_ONE;
    }
    return needs;
}

void fr_link_aura(fr_builder *builder, void *given, void *compiled)
{
    const fray_aura_def *def = given;
    fr_aura *aura = compiled;
    fr_check_effects_belong(builder, aura->effects, aura->effect_count, true);
    bool afflicts = false;
    for (size_t i = 0; i < aura->effect_count; i++) {
        aura->effect_types |= FR_EFFECT_BIT(aura->effects[i].type);
        afflicts |= fr_effect_intent(builder->defs, &aura->effects[i], false) == FR_INTENT_HARMFUL;
    }
    if (aura->kind == FRAY_AURA_DEFAULT) {
        aura->kind = afflicts ? FRAY_AURA_DEBUFF : FRAY_AURA_BUFF;
    }
    aura->group = first_of_group(builder, &builder->aura_groups, def->group);
    aura->tags = link_tags(builder, def->tags, def->tag_count);
    link_early_ends(builder, def, aura);
    aura->has_extra_values = needs_extra_values(aura);
}

/* A zone's timer is about nobody, unless it is aimed at the players. */
static void check_zone_timer(fr_builder *builder, const fr_trigger *trigger)
{
    bool needs_creature = trigger->effect_count > 0 || trigger->target == FRAY_TRIGGER_ON_CREDITED;
    for (size_t i = 0; i < trigger->action_count; i++) {
        needs_creature |= fr_action_needs_creature(trigger->action[i]);
    }
    if (needs_creature && trigger->target != FRAY_TRIGGER_ON_OTHER) {
        fr_report_problem(
            builder, NULL,
            "a zone's timer is about no creature; with target = \"other\" it runs for each player");
    }
    if (trigger->cooldown > 0) {
        fr_report_problem(builder, "cooldown", "a zone's timer has only its `interval`");
    }
}

void fr_link_trigger(fr_builder *builder, void *given, void *compiled)
{
    const fr_trigger *trigger = compiled;
    (void)given;
    fr_check_effects_belong(builder, trigger->effects, trigger->effect_count, false);
    if (builder->kind != FRAY_KIND_ZONE && trigger->region) {
        fr_report_problem(builder, "region", "only a zone's trigger can have a `region`");
    } else if (builder->kind == FRAY_KIND_ZONE && trigger->on == FRAY_TRIGGER_TIMER) {
        check_zone_timer(builder, trigger);
    }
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

void fr_link_area(fr_builder *builder, void *given, void *compiled)
{
    const fray_area_def *def = given;
    const fr_area *area = compiled;
    if (area->duration > 0 && area->period > area->duration) {
        fr_report_problem(builder, "duration",
                          "the area ends before its first pulse: shorten `period`");
    }
    if (area->duration == 0 && (area->follows || def->period != fray_area_defaults().period)) {
        const char *key = area->follows ? "follows" : "period";
        fr_report_problem(builder, key, "`%s` does nothing without `duration`", key);
    }
}

void fr_link_cost(fr_builder *builder, void *given, void *compiled)
{
    const fray_cost_def *def = given;
    fr_cost *cost = compiled;
    cost->pool =
        (fray_pool)fr_builder_find(builder, NULL, &builder->defs->pools, "resource", def->resource);
}

/* Adds `mp_cost` and `ep_cost` to its list of costs. */
static void link_costs(fr_builder *builder, fr_ability *ability)
{
    const fr_cost shorthands[] = {{FRAY_POOL_MP, ability->mp_cost, ability->mp_cost_formula},
                                  {FRAY_POOL_EP, ability->ep_cost, ability->ep_cost_formula}};
    bool has_any = ability->mp_cost > 0 || ability->ep_cost > 0;
    size_t room = ability->cost_count + FR_COUNT(shorthands);
    fr_cost *all = has_any ? fr_store_allocate(&builder->defs->store, room, sizeof *all) : NULL;
    if (!all) {
        return;
    }
    for (size_t i = 0; i < ability->cost_count; i++) {
        all[i] = ability->cost[i];
        bool is_mp = all[i].pool == FRAY_POOL_MP;
        if ((is_mp && ability->mp_cost > 0) ||
            (all[i].pool == FRAY_POOL_EP && ability->ep_cost > 0)) {
            fr_report_problem(builder, "cost", "`%s_cost` is given already", is_mp ? "mp" : "ep");
        }
    }
    for (size_t i = 0; i < FR_COUNT(shorthands); i++) {
        if (shorthands[i].amount > 0) {
            all[ability->cost_count++] = shorthands[i];
        }
    }
    ability->cost = all;
}

static void link_cooldown(fr_builder *builder, const fray_ability_def *def, fr_ability *ability)
{
    fray_def first = first_of_group(builder, &builder->cooldown_groups, def->cooldown_group);
    ability->cooldown_group = first;
    if (first && fr_defs_ability(builder->defs, first)->charges != ability->charges) {
        fr_report_problem(builder, "cooldown_group",
                          "it shares its charges with `%s`, which has another number of them",
                          fray_defs_id(builder->defs, FRAY_KIND_ABILITY, first));
    }
    if (ability->charges > 1 && ability->cooldown == 0) {
        fr_report_problem(builder, "charges", "`charges` need a `cooldown` to come back in");
    }
}

void fr_link_ability(fr_builder *builder, void *given, void *compiled)
{
    fray_ability_def *def = given;
    fr_ability *ability = compiled;
    fr_check_effects_belong(builder, ability->effects, ability->effect_count, false);
    check_timing(builder, def, ability);
    check_counters(builder, ability);
    link_costs(builder, ability);
    link_cooldown(builder, def, ability);
    ability->tags = link_tags(builder, def->tags, def->tag_count);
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
    if (ability->target == FRAY_TARGET_DEAD_ALLY &&
        !(ability->effect_types & FR_EFFECT_BIT(FRAY_EFFECT_REVIVE))) {
        fr_report_problem(builder, "target", "aimed at the dead, it needs a `revive` effect");
    }
    if (ability->target == FRAY_TARGET_GROUND && !area && (ability->harms || ability->helps)) {
        fr_report_problem(builder, "target",
                          "aimed at the ground, it needs an `area` to hit anyone");
    }
}
