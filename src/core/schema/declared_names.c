/* The names that content brings into being by using them: stats, pools, factions and tags. */
#include "schema/builder.h"

#include <stdio.h>

enum {
    MOST_STATS = 512,
    MOST_FACTIONS = 1024,
    MOST_TAGS = 4096
};

static const char *const standard_stats[] = {
    [FR_STAT_HP_MAX] = "hp_max",
    [FR_STAT_MP_MAX] = "mp_max",
    [FR_STAT_EP_MAX] = "ep_max",
    [FR_STAT_HP_REGEN] = "hp_regen",
    [FR_STAT_MP_REGEN] = "mp_regen",
    [FR_STAT_EP_REGEN] = "ep_regen",
    [FR_STAT_ARMOR] = "armor",
    [FR_STAT_MAGIC_RESIST] = "magic_resist",
    [FR_STAT_SPEED] = "speed",
    [FR_STAT_SPEED_MULTIPLIER] = "speed_multiplier",
    [FR_STAT_ACCURACY] = "accuracy",
    [FR_STAT_CRIT_CHANCE] = "crit_chance",
    [FR_STAT_CRIT_MULTIPLIER] = "crit_multiplier",
    "power",
    "strength",
    "agility",
    "intellect",
};

/* Lets a table pass its limit by one, so that the caller can tell, and no further. */
static void add_once(fray_defs *defs, fr_id_table *table, uint32_t limit, const char *name)
{
    if (name && table->names.count <= limit && fr_id_find(table, name) == FR_NO_ID) {
        fr_id_add(table, &defs->store, name);
    }
}

/* The mobs and then the classes; null past the last. */
static const fray_creature_def *creature_at(const fray_defs *defs, uint32_t position)
{
    uint32_t mobs = fray_defs_count(defs, FRAY_KIND_MOB);
    return position < mobs ? fray_defs_mob(defs, position + 1)
                           : fray_defs_class(defs, position - mobs + 1);
}

static void name_resistance(fr_builder *builder, const char *school)
{
    fray_defs *defs = builder->defs;
    char name[FRAY_MAX_NAME_LENGTH + sizeof "_resist"];
    (void)snprintf(name, sizeof name, "%s_resist", school);
    if (fr_id_find(&defs->stats, name) != FR_NO_ID &&
        fr_id_find(&defs->schools, school) == FR_NO_ID) {
        fr_report_problem(builder, "schools", "the school `%s` needs the stat `%s`, which is taken",
                          school, name);
    }
    const char *copy = fr_store_copy_text(&defs->store, name);
    if (copy) {
        fr_id_add(&defs->stats, &defs->store, copy);
        fr_id_add(&defs->schools, &defs->store, school);
    }
}

/* The stat such as `rage_max`, which is added unless it is there. */
static uint32_t declare_pool_stat(fray_defs *defs, const char *pool, const char *suffix)
{
    char name[FRAY_MAX_NAME_LENGTH + sizeof "_regen"];
    (void)snprintf(name, sizeof name, "%s_%s", pool, suffix);
    add_once(defs, &defs->stats, UINT32_MAX, fr_store_copy_text(&defs->store, name));
    return fr_id_find(&defs->stats, name);
}

static void declare_pool(fray_defs *defs, const char *id)
{
    fr_pool_stats *stats = &defs->pool_stats[defs->pools.names.count];
    fr_id_add(&defs->pools, &defs->store, id);
    stats->max = declare_pool_stat(defs, id, "max");
    stats->regen = declare_pool_stat(defs, id, "regen");
}

static void declare_pools(fr_builder *builder)
{
    fray_defs *defs = builder->defs;
    declare_pool(defs, "hp");
    declare_pool(defs, "mp");
    declare_pool(defs, "ep");
    builder->kind = FRAY_KIND_RESOURCE;
    for (fray_def def = 1; def <= fray_defs_count(defs, FRAY_KIND_RESOURCE); def++) {
        const char *id = fray_defs_id(defs, FRAY_KIND_RESOURCE, def);
        builder->index = def - 1;
        if (def > FRAY_MAX_RESOURCES) {
            fr_report_problem(builder, NULL, "a world has at most %d resources",
                              FRAY_MAX_RESOURCES);
            break;
        }
        if (fr_id_find(&defs->pools, id) != FR_NO_ID || fr_id_find(&defs->stats, id) != FR_NO_ID) {
            fr_report_problem(builder, NULL,
                              "`%s` is a pool or a stat already, and cannot be a resource", id);
        }
        declare_pool(defs, id);
    }
    builder->kind = FRAY_KIND_WORLD;
    builder->index = 0;
}

static bool is_resistance(const fray_settings_def *settings, const char *stat)
{
    for (size_t i = 0; i < settings->school_count; i++) {
        char name[FRAY_MAX_NAME_LENGTH + sizeof "_resist"];
        const char *school = settings->schools[i].name;
        (void)snprintf(name, sizeof name, "%s_resist", school ? school : "");
        if (fray_id_compare(name, stat) == 0) {
            return true;
        }
    }
    return false;
}

static void declare_derived_stats(fray_defs *defs)
{
    uint32_t count = fray_defs_count(defs, FRAY_KIND_STAT);
    for (fray_def def = 1; def <= count && defs->stats.names.count <= MOST_STATS; def++) {
        const char *id = fray_defs_id(defs, FRAY_KIND_STAT, def);
        if (!is_resistance(fray_defs_settings(defs), id)) {
            add_once(defs, &defs->stats, MOST_STATS, id);
        }
    }
}

void fr_builder_declare_stats(fr_builder *builder)
{
    fray_defs *defs = builder->defs;
    const fray_settings_def *settings = fray_defs_settings(defs);
    for (size_t i = 0; i < FR_COUNT(standard_stats); i++) {
        add_once(defs, &defs->stats, MOST_STATS, standard_stats[i]);
    }
    for (size_t i = 0; i < settings->attribute_count; i++) {
        add_once(defs, &defs->stats, MOST_STATS, settings->attributes[i]);
    }
    for (uint32_t c = 0; creature_at(defs, c); c++) {
        const fray_creature_def *creature = creature_at(defs, c);
        for (size_t i = 0; i < creature->attribute_count; i++) {
            add_once(defs, &defs->stats, MOST_STATS, creature->attributes[i].name);
        }
    }
    declare_derived_stats(defs);
    declare_pools(builder);
    for (size_t i = 0; i < settings->school_count && defs->stats.names.count <= MOST_STATS; i++) {
        name_resistance(builder, settings->schools[i].name ? settings->schools[i].name : "");
    }
    if (defs->stats.names.count > MOST_STATS) {
        fr_report_problem(builder, NULL, "attributes and schools pass the limit of %d stats",
                          MOST_STATS);
    }
}

static void ally(fr_builder *builder, uint8_t *allied, const fray_alliance_def *alliance)
{
    const fr_id_table *factions = &builder->defs->factions;
    fr_builder_enter(builder, "allies", 0);
    uint32_t one =
        fr_builder_find(builder, alliance->faction, factions, "faction", alliance->faction);
    for (size_t i = 0; i < alliance->with_count; i++) {
        uint32_t other =
            fr_builder_find(builder, alliance->faction, factions, "faction", alliance->with[i]);
        if (one != FR_NO_ID && other != FR_NO_ID) {
            allied[one * factions->names.count + other] = true;
            allied[other * factions->names.count + one] = true;
        }
    }
    fr_builder_leave(builder);
}

void fr_builder_declare_factions(fr_builder *builder)
{
    fray_defs *defs = builder->defs;
    const fray_settings_def *settings = fray_defs_settings(defs);
    add_once(defs, &defs->factions, MOST_FACTIONS, "players");
    add_once(defs, &defs->factions, MOST_FACTIONS, "monsters");
    for (uint32_t c = 0; creature_at(defs, c); c++) {
        add_once(defs, &defs->factions, MOST_FACTIONS, creature_at(defs, c)->faction);
    }
    size_t count = defs->factions.names.count;
    if (count > MOST_FACTIONS) {
        fr_report_problem(builder, NULL, "the creatures pass the limit of %d factions",
                          MOST_FACTIONS);
    }
    uint8_t *allied = fr_store_allocate(&defs->store, count * count, 1);
    for (size_t i = 0; allied && i < count; i++) {
        allied[i * count + i] = true;
    }
    for (size_t i = 0; allied && i < settings->ally_count; i++) {
        ally(builder, allied, &settings->allies[i]);
    }
    defs->allied = allied;
}

static void declare_tags(fray_defs *defs, const char *const *tags, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        add_once(defs, &defs->tags, MOST_TAGS, tags[i]);
    }
}

void fr_builder_declare_tags(fr_builder *builder)
{
    fray_defs *defs = builder->defs;
    for (fray_def def = 1; def <= fray_defs_count(defs, FRAY_KIND_ABILITY); def++) {
        const fray_ability_def *ability = fray_defs_ability(defs, def);
        declare_tags(defs, ability->tags, ability->tag_count);
    }
    for (fray_def def = 1; def <= fray_defs_count(defs, FRAY_KIND_AURA); def++) {
        const fray_aura_def *aura = fray_defs_aura(defs, def);
        declare_tags(defs, aura->tags, aura->tag_count);
    }
    if (defs->tags.names.count > MOST_TAGS) {
        fr_report_problem(builder, NULL, "abilities and auras pass the limit of %d tags",
                          MOST_TAGS);
    }
}

void fr_builder_declare_outcomes(fr_builder *builder)
{
    fray_defs *defs = builder->defs;
    const fray_settings_def *settings = fray_defs_settings(defs);
    for (size_t i = 0; i < settings->outcome_count && i < FR_MAX_OUTCOMES; i++) {
        const char *id = settings->outcomes[i].id ? settings->outcomes[i].id : "";
        if (fr_id_find(&defs->outcomes, id) != FR_NO_ID || fray_id_compare(id, "miss") == 0) {
            fr_builder_enter(builder, "outcomes", 0);
            fr_builder_enter(builder, NULL, i);
            fr_report_problem(builder, "id", "there is an outcome `%s` already", id);
            builder->depth = 0;
        }
        fr_id_add(&defs->outcomes, &defs->store, id);
    }
}
