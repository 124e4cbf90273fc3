/* A definition's formulas and costs, as a player is shown them. */
#ifndef NET_FORMULAS_H
#define NET_FORMULAS_H

#include "fray/defs.h"
#include "net/arena.h"

#include "snapshot.pb-c.h"

typedef struct formula_list {
    const fray_formula *items;
    size_t count;
} formula_list;

#define FORMULAS_OF(def) ((formula_list){(def)->formulas, (def)->formula_count})

/* Null if that key is a plain number. */
const fray_formula *formula_for(formula_list formulas, const char *key);

/* The fray_pool with this id; HP for a null one. */
uint32_t pool_named(const fray_defs *defs, const char *id);

enum {
    MAX_POOLS = FRAY_POOL_EP + 1 + FRAY_MAX_RESOURCES,
    MAX_ABILITY_COSTS = MAX_POOLS + 2
};

typedef struct ability_cost {
    uint32_t pool;
    double amount;
    const fray_formula *formula; /* if not null, in place of `amount` */
} ability_cost;

/* Its `mp_cost`, `ep_cost` and `cost` as one list. Returns their count. */
size_t ability_costs(const fray_defs *defs, const fray_ability_def *def,
                     ability_cost costs[MAX_ABILITY_COSTS]);

/* The formulas in a player's tooltips, worked out. `selected` may be none. */
Fray__FormulaValues formula_values(arena *scratch, const fray_world *world, fray_entity player,
                                   fray_entity selected);

#endif
