/* Reading a set of definitions. */
#include "base/members.h"
#include "defs/defs.h"

uint32_t fray_defs_count(const fray_defs *defs, fray_kind kind)
{
    return defs && (unsigned)kind < FR_KIND_COUNT ? defs->tables[kind].ids.names.count : 0;
}

static bool exists(const fray_defs *defs, fray_kind kind, fray_def def)
{
    return def > 0 && def <= fray_defs_count(defs, kind);
}

fray_def fray_defs_find(const fray_defs *defs, fray_kind kind, const char *id)
{
    uint32_t number = exists(defs, kind, 1) ? fr_id_find(&defs->tables[kind].ids, id) : FR_NO_ID;
    return number == FR_NO_ID ? 0 : number + 1;
}

const char *fray_defs_id(const fray_defs *defs, fray_kind kind, fray_def def)
{
    return exists(defs, kind, def) ? defs->tables[kind].ids.names.items[def - 1] : NULL;
}

static const void *given(const fray_defs *defs, fray_kind kind, fray_def def)
{
    if (!exists(defs, kind, def)) {
        return NULL;
    }
    return (const char *)defs->tables[kind].given + (def - 1) * defs->tables[kind].given_size;
}

const char *fray_defs_name(const fray_defs *defs, fray_kind kind, fray_def def)
{
    const void *definition = given(defs, kind, def);
    size_t offset = definition ? defs->tables[kind].name_offset : 0;
    const char *name = offset ? fr_pointer_at(definition, offset) : NULL;
    return name ? name : fray_defs_id(defs, kind, def);
}

const fray_custom *fray_defs_custom(const fray_defs *defs, fray_kind kind, fray_def def,
                                    const char *key)
{
    const void *definition = given(defs, kind, def);
    const fr_def_table *table = definition && key ? &defs->tables[kind] : NULL;
    size_t count =
        table && table->custom_offset ? fr_size_at(definition, table->custom_count_offset) : 0;
    for (size_t i = 0; i < count; i++) {
        const fray_custom *values = fr_pointer_at(definition, table->custom_offset);
        if (strcmp(values[i].key, key) == 0) {
            return &values[i];
        }
    }
    return NULL;
}

const fray_settings_def *fray_defs_settings(const fray_defs *defs)
{
    return given(defs, FRAY_KIND_WORLD, 1);
}

const fray_ability_def *fray_defs_ability(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_ABILITY, def);
}

const fray_aura_def *fray_defs_aura(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_AURA, def);
}

const fray_archetype_def *fray_defs_archetype(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_ARCHETYPE, def);
}

const fray_creature_def *fray_defs_mob(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_MOB, def);
}

const fray_creature_def *fray_defs_class(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_CLASS, def);
}

const fray_item_def *fray_defs_item(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_ITEM, def);
}

const fray_zone_def *fray_defs_zone(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_ZONE, def);
}

const fray_dialogue_def *fray_defs_dialogue(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_DIALOGUE, def);
}

const fray_quest_def *fray_defs_quest(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_QUEST, def);
}

const fray_resource_def *fray_defs_resource(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_RESOURCE, def);
}

const fray_stat_def *fray_defs_stat(const fray_defs *defs, fray_def def)
{
    return given(defs, FRAY_KIND_STAT, def);
}

const char *fray_defs_pool_id(const fray_defs *defs, uint32_t pool)
{
    return defs && pool < defs->pools.names.count ? defs->pools.names.items[pool] : NULL;
}

uint32_t fray_defs_formula_count(const fray_defs *defs)
{
    return defs ? defs->formulas.count : 0;
}

const char *fray_defs_outcome_id(const fray_defs *defs, uint32_t outcome)
{
    bool is_known = defs && outcome > 0 && outcome <= defs->outcomes.names.count;
    return is_known ? defs->outcomes.names.items[outcome - 1] : NULL;
}

const char *fray_defs_stat_name(const fray_defs *defs, uint32_t index)
{
    return defs && index < defs->stats.names.count ? defs->stats.names.items[index] : NULL;
}

bool fray_defs_is_debuff(const fray_defs *defs, fray_def aura)
{
    return exists(defs, FRAY_KIND_AURA, aura) && fr_defs_aura(defs, aura)->kind == FRAY_AURA_DEBUFF;
}

fray_damage_type fr_defs_school_type(const fray_defs *defs, uint32_t school)
{
    return school == FR_NO_ID ? FRAY_DAMAGE_PHYSICAL
                              : fray_defs_settings(defs)->schools[school].damage_type;
}
