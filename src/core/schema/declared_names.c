/* The names that content brings into being by using them: attributes, schools and factions. */
#include "schema/builder.h"

#include <stdio.h>

enum {
    MOST_STATS = 512,
    MOST_FACTIONS = 1024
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
