#include "net/formulas.h"

#include "fray/world.h"
#include "net/lists.h"

#include <string.h>

enum {
    MAX_VALUES = 256, /* for one player; its client shows the text of any more */
    MAX_AURAS = 64    /* that are followed from its abilities and items, likewise */
};

const fray_formula *formula_for(formula_list formulas, const char *key)
{
    for (size_t i = 0; i < formulas.count; i++) {
        if (strcmp(formulas.items[i].key, key) == 0) {
            return &formulas.items[i];
        }
    }
    return NULL;
}

uint32_t pool_named(const fray_defs *defs, const char *id)
{
    for (uint32_t pool = 0; id != NULL && fray_defs_pool_id(defs, pool) != NULL; pool++) {
        if (fray_id_compare(fray_defs_pool_id(defs, pool), id) == 0) {
            return pool;
        }
    }
    return FRAY_POOL_HP;
}

size_t ability_costs(const fray_defs *defs, const fray_ability_def *def,
                     ability_cost costs[MAX_ABILITY_COSTS])
{
    const ability_cost shorthands[] = {
        {FRAY_POOL_MP, def->mp_cost, formula_for(FORMULAS_OF(def), "mp_cost")},
        {FRAY_POOL_EP, def->ep_cost, formula_for(FORMULAS_OF(def), "ep_cost")}};
    size_t count = 0;
    for (size_t i = 0; i < sizeof shorthands / sizeof *shorthands; i++) {
        if (shorthands[i].amount > 0 || shorthands[i].formula != NULL) {
            costs[count++] = shorthands[i];
        }
    }
    for (size_t i = 0; i < def->cost_count; i++) {
        const fray_cost_def *cost = &def->cost[i];
        costs[count++] = (ability_cost){pool_named(defs, cost->resource), cost->amount,
                                        formula_for(FORMULAS_OF(cost), "amount")};
    }
    return count;
}

/* A walk from a player's abilities and items to every formula that their tooltips show. */
typedef struct collector {
    const fray_world *world;
    const fray_defs *defs;
    arena *scratch;
    fray_entity player, selected;
    fray_def visited_auras[MAX_AURAS]; /* an aura's trigger can apply that aura again */
    size_t visited_count;
    Fray__FormulaValues found;
} collector;

static void add_formulas(collector *c, formula_list formulas, fray_entity target)
{
    for (size_t i = 0; i < formulas.count && c->found.n_values < MAX_VALUES; i++) {
        uint32_t number = formulas.items[i].number;
        double low = 0;
        double high = 0;
        if (fray_formula_range(c->world, number, c->player, target, &low, &high)) {
            Fray__FormulaValue *value = arena_message(c->scratch, &fray__formula_value__descriptor);
            value->number = number;
            value->low = (float)low;
            value->high = (float)high;
            c->found.values[c->found.n_values++] = value;
        }
    }
}

static bool is_first_visit(collector *c, fray_def aura)
{
    for (size_t i = 0; i < c->visited_count; i++) {
        if (c->visited_auras[i] == aura) {
            return false;
        }
    }
    if (c->visited_count == MAX_AURAS) {
        return false;
    }
    c->visited_auras[c->visited_count++] = aura;
    return true;
}

static void add_effects(collector *c, const fray_effect_def *effects, size_t count,
                        fray_entity target);

static void add_aura(collector *c, const char *id, fray_entity bearer)
{
    fray_def number = id == NULL ? 0 : fray_defs_find(c->defs, FRAY_KIND_AURA, id);
    if (number == 0 || !is_first_visit(c, number)) {
        return;
    }
    const fray_aura_def *aura = fray_defs_aura(c->defs, number);
    add_formulas(c, FORMULAS_OF(aura), bearer);
    add_effects(c, aura->effects, aura->effect_count, bearer);
    /* In a trigger `self` is the bearer, so the player's numbers fit only its own auras. */
    for (size_t i = 0; bearer.id == c->player.id && i < aura->trigger_count; i++) {
        const fray_trigger_def *trigger = &aura->triggers[i];
        add_formulas(c, FORMULAS_OF(trigger), c->selected);
        add_effects(c, trigger->effects, trigger->effect_count,
                    trigger->target == FRAY_TRIGGER_ON_SELF ? bearer : c->selected);
    }
}

static void add_effects(collector *c, const fray_effect_def *effects, size_t count,
                        fray_entity target)
{
    for (size_t i = 0; i < count; i++) {
        add_formulas(c, FORMULAS_OF(&effects[i]), target);
        if (effects[i].type == FRAY_EFFECT_AURA) {
            add_aura(c, effects[i].aura, effects[i].on == FRAY_RECIPIENT_SELF ? c->player : target);
        }
    }
}

/* Whom it would be cast at. */
static fray_entity target_of(const collector *c, const fray_ability_def *ability)
{
    bool has_ally =
        c->selected.id != 0 && !fray_creature_is_hostile(c->world, c->player, c->selected);
    bool is_own = (ability->target == FRAY_TARGET_SELF && ability->area == NULL) ||
                  (ability->target == FRAY_TARGET_ALLY && !has_ally);
    return is_own ? c->player : c->selected;
}

static void add_ability(collector *c, fray_def number)
{
    const fray_ability_def *ability = fray_defs_ability(c->defs, number);
    fray_entity target = target_of(c, ability);
    add_formulas(c, FORMULAS_OF(ability), target);
    for (size_t i = 0; i < ability->cost_count; i++) {
        add_formulas(c, FORMULAS_OF(&ability->cost[i]), target);
    }
    add_effects(c, ability->effects, ability->effect_count, target);
}

static void add_item(collector *c, const fray_item_def *item)
{
    if (item->ability != NULL) {
        add_ability(c, fray_defs_find(c->defs, FRAY_KIND_ABILITY, item->ability));
    }
    add_aura(c, item->aura, c->player);
}

Fray__FormulaValues formula_values(arena *scratch, const fray_world *world, fray_entity player,
                                   fray_entity selected)
{
    collector c = {.world = world,
                   .defs = fray_world_defs(world),
                   .scratch = scratch,
                   .player = player,
                   .selected = selected,
                   .found = FRAY__FORMULA_VALUES__INIT};
    c.found.values = arena_take(scratch, MAX_VALUES, sizeof(void *));
    size_t count = 0;
    const fray_ability_state *known = list_abilities(scratch, world, player, &count);
    for (size_t i = 0; i < count; i++) {
        add_ability(&c, known[i].ability);
    }
    const fray_item_state *items = list_items(scratch, world, player, &count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].item != 0) {
            add_item(&c, fray_defs_item(c.defs, items[i].item));
        }
    }
    return c.found;
}
