/* Resources, and stats that are derived from others. */
#include "schema/builder.h"

void fr_link_resource(fr_builder *builder, void *given, void *compiled)
{
    const fray_resource_def *def = given;
    fr_resource *resource = compiled;
    if (def->combat_regen == FRAY_SAME_REGEN) {
        resource->combat_regen = resource->regen;
    }
    if (resource->start > resource->max) {
        fr_report_problem(builder, "start", "`start` is more than `max`");
    }
    resource->start = resource->start < 0 ? FR_FIXED_MAX : resource->start;
}

void fr_link_stat(fr_builder *builder, void *given, void *compiled)
{
    const fray_stat_def *def = given;
    fr_derived_stat *derived = compiled;
    derived->stat = fr_id_find(&builder->defs->stats, def->id);
}

typedef enum visit_state {
    UNVISITED,
    VISITING,
    VISITED
} visit_state;

/* Depth first, so that a stat is listed after those that it reads. */
static void list_stat(fr_builder *builder, uint8_t *states, uint32_t position)
{
    fray_defs *defs = builder->defs;
    const fr_derived_stat *all = defs->tables[FRAY_KIND_STAT].compiled;
    states[position] = VISITING;
    for (uint32_t other = 0; other < fray_defs_count(defs, FRAY_KIND_STAT); other++) {
        if (states[other] == VISITED ||
            !fr_expr_reads_stat(all[position].formula, all[other].stat)) {
            continue;
        }
        if (states[other] == UNVISITED) {
            list_stat(builder, states, other);
            continue;
        }
        const char *id = fray_defs_id(defs, FRAY_KIND_STAT, position + 1);
        builder->index = position;
        if (other == position) {
            fr_report_problem(builder, "formula", "`%s` cannot be worked out from itself", id);
        } else {
            fr_report_problem(builder, "formula",
                              "`%s` and `%s` are worked out from each other, in a cycle", id,
                              fray_defs_id(defs, FRAY_KIND_STAT, other + 1));
        }
    }
    states[position] = VISITED;
    (void)FR_PUSH(&defs->store, defs->derived_stats, all[position]);
}

void fr_builder_order_stats(fr_builder *builder)
{
    fray_defs *defs = builder->defs;
    const fr_derived_stat *all = defs->tables[FRAY_KIND_STAT].compiled;
    uint32_t count = fray_defs_count(defs, FRAY_KIND_STAT);
    uint8_t *states = fr_store_allocate(&defs->store, count + 1, 1);
    for (uint32_t i = 0; states && i < count; i++) {
        states[i] = all[i].formula && all[i].stat != FR_NO_ID ? UNVISITED : VISITED;
    }
    for (uint32_t i = 0; states && i < count; i++) {
        if (states[i] == UNVISITED) {
            list_stat(builder, states, i);
        }
    }
}

static bool names(const fray_named_number *numbers, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (fray_id_compare(numbers[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A built-in stat counts as given where it differs from the default. */
static bool gives_stat(const fray_defs *defs, const fray_creature_def *def, uint32_t stat)
{
    const fray_creature_def *usual = fr_creature_schema.info.defaults;
    const bool differs[FR_STAT_BUILT_IN_COUNT] = {
        [FR_STAT_HP_MAX] = def->hp_max >= 0 || def->hp >= 0,
        [FR_STAT_MP_MAX] = def->mp_max >= 0 || def->mp >= 0,
        [FR_STAT_EP_MAX] = def->ep_max >= 0 || def->ep >= 0,
        [FR_STAT_HP_REGEN] = def->hp_regen != usual->hp_regen,
        [FR_STAT_MP_REGEN] = def->mp_regen != usual->mp_regen,
        [FR_STAT_EP_REGEN] = def->ep_regen != usual->ep_regen,
        [FR_STAT_ARMOR] = def->armor != usual->armor,
        [FR_STAT_MAGIC_RESIST] = def->magic_resist != usual->magic_resist,
        [FR_STAT_SPEED] = def->speed != usual->speed,
        [FR_STAT_SPEED_MULTIPLIER] = def->speed_multiplier != usual->speed_multiplier,
        [FR_STAT_ACCURACY] = def->accuracy != usual->accuracy,
        [FR_STAT_CRIT_CHANCE] = def->crit_chance != usual->crit_chance,
        [FR_STAT_CRIT_MULTIPLIER] = def->crit_multiplier != usual->crit_multiplier,
    };
    if (stat < FR_STAT_BUILT_IN_COUNT) {
        return differs[stat];
    }
    if (stat < fr_defs_resistance(defs, 0)) {
        return names(def->attributes, def->attribute_count, defs->stats.names.items[stat]);
    }
    const char *school = defs->schools.names.items[stat - fr_defs_resistance(defs, 0)];
    return names(def->resistances, def->resistance_count, school);
}

void fr_builder_derive_stats(fr_builder *builder, const fray_creature_def *def,
                             fr_creature *creature, fr_fixed *stats)
{
    fray_defs *defs = builder->defs;
    uint32_t count = defs->derived_stats.count;
    fr_derived_stat *own = count ? fr_store_allocate(&defs->store, count, sizeof *own) : NULL;
    creature->derived_stats = own;
    for (uint32_t i = 0; own && i < count; i++) {
        fr_derived_stat derived = defs->derived_stats.items[i];
        if (gives_stat(defs, def, derived.stat)) {
            continue;
        }
        own[creature->derived_stat_count++] = derived;
        stats[derived.stat] = 0;
        if (derived.stat <= FR_STAT_EP_MAX) {
            creature->start[derived.stat - FR_STAT_HP_MAX] = FR_FIXED_MAX;
        }
    }
}
