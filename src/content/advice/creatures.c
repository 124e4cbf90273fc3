/* Finds what a creature is given but can never do. */
#include "content/advice/advice.h"

#include <math.h>

typedef struct review {
    fr_loader *loader;
    const fray_defs *defs;
    const fr_definition *definition;
    const fray_creature_def *def;
    size_t ability_count;
    double longest_range; /* of the abilities that it attacks with; below 0 if it has none */
} review;

typedef struct pool {
    const char *name, *stat;
    double start, max, usual;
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

/* By an aura that it is born with, or that comes with an item of its own. */
static bool starts_with_bonus(const review *of, const char *stat)
{
    bool has_bonus = false;
    for (size_t i = 0; i < of->def->aura_count; i++) {
        has_bonus |= raises(find_aura(of->defs, of->def->auras[i]), stat);
    }
    for (size_t i = 0; i < of->def->inventory_count; i++) {
        fray_def item = fray_defs_find(of->defs, FRAY_KIND_ITEM, of->def->inventory[i].item);
        has_bonus |= raises(find_aura(of->defs, fray_defs_item(of->defs, item)->aura), stat);
    }
    return has_bonus;
}

static void check_cost(const review *of, const fr_node *id, pool paid_from, double cost)
{
    double most = paid_from.max >= 0 ? paid_from.max : paid_from.start;
    most = most >= 0 ? most : paid_from.usual;
    if (cost > most && !starts_with_bonus(of, paid_from.stat)) {
        fr_report_warning(of->loader, id->place,
                          "`%s` can never afford `%s`, which costs %.15g %s: it has at most %.15g",
                          of->definition->id, id->text, cost, paid_from.name, most);
    }
}

static bool has_attribute(const review *of, const char *name)
{
    bool has_it = starts_with_bonus(of, name);
    for (size_t i = 0; i < of->def->attribute_count; i++) {
        has_it |= fray_id_compare(of->def->attributes[i].name, name) == 0;
    }
    return has_it;
}

/* The built-in moves do nothing without `power`, and nothing in them says so. */
static void check_power(const review *of, const fr_node *id, const fray_ability_def *ability)
{
    const fray_effect_def *effect = ability->effect_count == 1 ? ability->effects : NULL;
    if (effect && effect->type == FRAY_EFFECT_DAMAGE && effect->amount == 0 && effect->attribute &&
        fray_id_compare(effect->attribute, "power") == 0 && !has_attribute(of, "power") &&
        !of->definition->is_extended) {
        fr_report_warning(of->loader, id->place,
                          "`%s` does no damage with `%s`: it has no `pl`, and no attribute `power`",
                          of->definition->id, id->text);
    }
}

static void review_ability(review *of, const fr_node *id)
{
    const fray_creature_def *def = of->def;
    const fray_ability_def *ability =
        fray_defs_ability(of->defs, fray_defs_find(of->defs, FRAY_KIND_ABILITY, id->text));
    check_cost(of, id, (pool){"MP", "mp_max", def->mp, def->mp_max, 50}, ability->mp_cost);
    check_cost(of, id, (pool){"EP", "ep_max", def->ep, def->ep_max, 100}, ability->ep_cost);
    check_power(of, id, ability);
    of->ability_count++;
    if (ability->target != FRAY_TARGET_SELF) {
        of->longest_range = fmax(of->longest_range, ability->range);
    }
}

static void review_abilities(review *of, const fr_node *list)
{
    for (size_t i = 0; i < fr_node_count(list); i++) {
        review_ability(of, fr_node_at(list, i));
    }
}

static void check_distance(const review *of)
{
    const char *id = of->def->archetype ? of->def->archetype : "melee";
    const fray_archetype_def *archetype =
        fray_defs_archetype(of->defs, fray_defs_find(of->defs, FRAY_KIND_ARCHETYPE, id));
    double reach = fmax(2 * of->def->radius, 1);
    double range =
        of->def->combat_distance > 0 ? of->def->combat_distance : fmax(of->longest_range, reach);
    /* The planner counts a tenth more or less as the same distance. */
    if (of->longest_range >= 0 && archetype->preferred_distance * 10 > range * 11) {
        fr_report_warning(
            of->loader, fr_advice_place(of->definition->table, "archetype"),
            "the `preferred_distance` of `%s`, %.15g, is beyond every range that `%s` "
            "has: its longest is %.15g",
            archetype->id, archetype->preferred_distance, of->definition->id, range);
    }
}

static void check_routine(const review *of)
{
    const fray_creature_def *def = of->def;
    const fr_node *table = of->definition->table;
    if (def->behavior == FRAY_BEHAVIOR_CHASE || def->behavior == FRAY_BEHAVIOR_ATTACK) {
        fr_report_warning(of->loader, fr_advice_place(table, "behavior"),
                          "as a routine, `%s` only stands; `temper` says whom a mob attacks",
                          fray_behavior_name(def->behavior));
    }
    if (def->waypoint_count > 0 && !fr_node_get(table, "behavior") && def->schedule_count == 0 &&
        !of->definition->is_extended) {
        fr_report_warning(of->loader, fr_advice_place(table, "waypoints"),
                          "`%s` never walks its `waypoints`: it needs behavior = \"patrol\"",
                          of->definition->id);
    }
}

void fr_advise_creature(fr_loader *loader, const fray_defs *defs, const fr_definition *creature)
{
    const fr_node *table = creature->table;
    review of = {loader, defs, creature, creature->def, 0, -1};
    review_abilities(&of, fr_node_get(table, "abilities"));
    review_abilities(&of, fr_node_get(table, "moves"));
    if (of.def->attack) {
        review_ability(&of, fr_node_get(table, "attack"));
    }
    const fr_node *player = fr_node_get(table, "player");
    if (creature->kind == FRAY_KIND_CLASS || (player && player->number != 0)) {
        return;
    }
    check_distance(&of);
    check_routine(&of);
    if (of.def->temper == FRAY_TEMPER_AGGRESSIVE && of.ability_count == 0 &&
        !creature->is_extended) {
        fr_report_warning(loader, fr_advice_place(table, "temper"),
                          "`%s` is aggressive, but has no `abilities` and so never fights",
                          creature->id);
    }
}

void fr_advise_archetype(fr_loader *loader, const fr_definition *archetype)
{
    const fray_archetype_def *def = archetype->def;
    const fr_node *chance = fr_node_get(archetype->table, "variety_chance");
    if (chance && def->variety_chance > 0 && !fr_node_get(archetype->table, "variety_states") &&
        !archetype->is_extended) {
        fr_report_warning(loader, chance->place,
                          "`variety_chance` does nothing without `variety_states`");
    }
}
