/* Warns about abilities, ranges and routines that a creature has but can never use. */
#include "content/lint/lint.h"

#include <math.h>

typedef struct creature_lint {
    fr_loader *loader;
    const fray_defs *defs;
    const fr_definition *definition;
    const fray_creature_def *def;
    size_t ability_count;
    double longest_range; /* of the abilities that it attacks with; below 0 if it has none */
} creature_lint;

typedef struct pool {
    const char *name, *stat;
    double start, max, fallback;
} pool;

static bool raises(const fray_aura_def *aura, const char *stat)
{
    for (size_t i = 0; aura && i < aura->effect_count; i++) {
        const fray_effect_def *effect = &aura->effects[i];
        if (effect->type == FRAY_EFFECT_STAT && fray_id_compare(effect->stat, stat) == 0 &&
            (effect->add > 0 || effect->percent > 0)) {
            return true;
        }
    }
    return false;
}

static const fray_aura_def *find_aura(const fray_defs *defs, const char *id)
{
    return id ? fray_defs_aura(defs, fray_defs_find(defs, FRAY_KIND_AURA, id)) : NULL;
}

/* Whether one of its starting auras, or the aura of a starting item, raises the stat. */
static bool starts_with_bonus(const creature_lint *lint, const char *stat)
{
    bool has_bonus = false;
    for (size_t i = 0; i < lint->def->aura_count; i++) {
        has_bonus |= raises(find_aura(lint->defs, lint->def->auras[i]), stat);
    }
    for (size_t i = 0; i < lint->def->inventory_count; i++) {
        fray_def item = fray_defs_find(lint->defs, FRAY_KIND_ITEM, lint->def->inventory[i].item);
        has_bonus |= raises(find_aura(lint->defs, fray_defs_item(lint->defs, item)->aura), stat);
    }
    return has_bonus;
}

static void check_cost(const creature_lint *lint, const fr_node *id, pool paid_from, double cost)
{
    double capacity = paid_from.max >= 0 ? paid_from.max : paid_from.start;
    capacity = capacity >= 0 ? capacity : paid_from.fallback;
    bool is_derived = fray_defs_find(lint->defs, FRAY_KIND_STAT, paid_from.stat) != 0;
    if (cost > capacity && !is_derived && !starts_with_bonus(lint, paid_from.stat)) {
        fr_report_warning(lint->loader, id->place,
                          "`%s` can never afford `%s`, which costs %.15g %s: it has at most %.15g",
                          lint->definition->id, id->text, cost, paid_from.name, capacity);
    }
}

static bool has_attribute(const creature_lint *lint, const char *name)
{
    bool has_it = starts_with_bonus(lint, name);
    for (size_t i = 0; i < lint->def->attribute_count; i++) {
        has_it |= fray_id_compare(lint->def->attributes[i].name, name) == 0;
    }
    return has_it;
}

/* The built-in moves do nothing without `power`, and nothing in them says so. */
static void check_power(const creature_lint *lint, const fr_node *id,
                        const fray_ability_def *ability)
{
    const fray_effect_def *effect = ability->effect_count == 1 ? ability->effects : NULL;
    if (effect && effect->type == FRAY_EFFECT_DAMAGE && effect->amount == 0 && effect->attribute &&
        fray_id_compare(effect->attribute, "power") == 0 && !has_attribute(lint, "power") &&
        !lint->definition->is_extended) {
        fr_report_warning(lint->loader, id->place,
                          "`%s` does no damage with `%s`: it has no `pl`, and no attribute `power`",
                          lint->definition->id, id->text);
    }
}

static bool has_resource(const fray_creature_def *def, const char *id)
{
    bool has_it = false;
    for (size_t i = 0; i < def->resource_count; i++) {
        has_it |= fray_id_compare(def->resources[i], id) == 0;
    }
    return has_it;
}

static void check_resources(const creature_lint *lint, const fr_node *id,
                            const fray_ability_def *ability)
{
    for (size_t i = 0; i < ability->cost_count; i++) {
        const char *resource = ability->cost[i].resource;
        if (fray_defs_find(lint->defs, FRAY_KIND_RESOURCE, resource) &&
            !has_resource(lint->def, resource) && !lint->definition->is_extended) {
            fr_report_warning(lint->loader, id->place,
                              "`%s` can never afford `%s`: `%s` is not among its `resources`",
                              lint->definition->id, id->text, resource);
        }
    }
}

static void check_ability(creature_lint *lint, const fr_node *id)
{
    const fray_creature_def *def = lint->def;
    const fray_ability_def *ability =
        fray_defs_ability(lint->defs, fray_defs_find(lint->defs, FRAY_KIND_ABILITY, id->text));
    check_cost(lint, id, (pool){"MP", "mp_max", def->mp, def->mp_max, 50}, ability->mp_cost);
    check_cost(lint, id, (pool){"EP", "ep_max", def->ep, def->ep_max, 100}, ability->ep_cost);
    check_resources(lint, id, ability);
    check_power(lint, id, ability);
    lint->ability_count++;
    if (ability->target != FRAY_TARGET_SELF) {
        lint->longest_range = fmax(lint->longest_range, ability->range);
    }
}

static void check_abilities(creature_lint *lint, const fr_node *list)
{
    for (size_t i = 0; i < fr_node_count(list); i++) {
        check_ability(lint, fr_node_at(list, i));
    }
}

static void check_distance(const creature_lint *lint)
{
    const char *id = lint->def->archetype ? lint->def->archetype : "melee";
    const fray_archetype_def *archetype =
        fray_defs_archetype(lint->defs, fray_defs_find(lint->defs, FRAY_KIND_ARCHETYPE, id));
    double reach = fmax(2 * lint->def->radius, 1);
    double range = lint->def->combat_distance > 0 ? lint->def->combat_distance
                                                  : fmax(lint->longest_range, reach);
    /* The attack planner treats distances within 10% as equal. */
    if (lint->longest_range >= 0 && archetype->preferred_distance * 10 > range * 11) {
        fr_report_warning(
            lint->loader, fr_lint_place(lint->definition->table, "archetype"),
            "the `preferred_distance` of `%s`, %.15g, is beyond every range that `%s` "
            "has: its longest is %.15g",
            archetype->id, archetype->preferred_distance, lint->definition->id, range);
    }
}

static void check_routine(const creature_lint *lint)
{
    const fray_creature_def *def = lint->def;
    const fr_node *table = lint->definition->table;
    if (def->behavior == FRAY_BEHAVIOR_CHASE || def->behavior == FRAY_BEHAVIOR_ATTACK) {
        fr_report_warning(lint->loader, fr_lint_place(table, "behavior"),
                          "as a routine, `%s` only stands; `temper` says whom a mob attacks",
                          fray_behavior_name(def->behavior));
    }
    if (def->waypoint_count > 0 && !fr_node_get(table, "behavior") && def->schedule_count == 0 &&
        !lint->definition->is_extended) {
        fr_report_warning(lint->loader, fr_lint_place(table, "waypoints"),
                          "`%s` never walks its `waypoints`: it needs behavior = \"patrol\"",
                          lint->definition->id);
    }
}

/* Keys that count only beside another. */
static void check_companions(const fr_linter *lint, const fr_definition *creature)
{
    const fray_creature_def *def = creature->def;
    const fr_node *schedule = fr_node_get(creature->table, "schedule");
    for (size_t i = 0; i < fr_node_count(schedule); i++) {
        if (!fr_node_get(fr_node_at(schedule, i), "state")) {
            fr_lint_idle_key(lint, fr_node_at(schedule, i), "waypoints",
                             "without state = \"patrol\"");
        }
    }
    if (def->personality && def->personality->style != FRAY_STYLE_RAMPAGING) {
        fr_lint_idle_key(lint, fr_node_get(creature->own, "personality"), "retarget_chance",
                         "without style = \"rampaging\"");
    }
    if (def->shop && def->shop->sell_count == 0 && def->shop->buys_at == 0) {
        fr_lint_idle_key(lint, creature->table, "shop", "when it neither `sells` nor buys");
    }
}

void fr_lint_creature(const fr_linter *linter, const fr_definition *creature)
{
    const fr_node *table = creature->table;
    creature_lint lint = {linter->loader, linter->defs, creature, creature->def, 0, -1};
    check_abilities(&lint, fr_node_get(table, "abilities"));
    check_abilities(&lint, fr_node_get(table, "moves"));
    if (lint.def->attack) {
        check_ability(&lint, fr_node_get(table, "attack"));
    }
    fr_lint_role_keys(linter, creature);
    fr_lint_levels(linter, creature);
    if (creature->kind == FRAY_KIND_CLASS || !fr_lint_can_be_npc(creature)) {
        return;
    }
    check_distance(&lint);
    check_routine(&lint);
    if (creature->is_extended) {
        return;
    }
    check_companions(linter, creature);
    if (lint.def->temper == FRAY_TEMPER_AGGRESSIVE && lint.ability_count == 0 &&
        lint.def->unlock_count == 0) {
        fr_report_warning(lint.loader, fr_lint_place(table, "temper"),
                          "`%s` is aggressive, but has no `abilities` and so never fights",
                          creature->id);
    }
}
