/* The stages by which a catalog becomes a set of definitions. */
#include "base/sized.h"
#include "schema/builder.h"

/* Each kind comes after those whose converted form it reads. */
static const fray_kind build_order[FR_KIND_COUNT] = {
    FRAY_KIND_WORLD,   FRAY_KIND_RESOURCE,  FRAY_KIND_STAT,  FRAY_KIND_AURA,
    FRAY_KIND_ABILITY, FRAY_KIND_ARCHETYPE, FRAY_KIND_ITEM,  FRAY_KIND_MOB,
    FRAY_KIND_CLASS,   FRAY_KIND_ZONE,      FRAY_KIND_QUEST, FRAY_KIND_DIALOGUE,
};

typedef struct listing {
    const void *items;
    size_t count;
} listing;

#define LISTED(items, count) offsetof(fray_catalog, items), offsetof(fray_catalog, count)

/* Where a catalog keeps each kind. It has one settings struct, and so no count for that. */
static const struct {
    size_t items, count;
} catalog_members[FR_KIND_COUNT] = {
    [FRAY_KIND_ABILITY] = {LISTED(abilities, ability_count)},
    [FRAY_KIND_AURA] = {LISTED(auras, aura_count)},
    [FRAY_KIND_ARCHETYPE] = {LISTED(archetypes, archetype_count)},
    [FRAY_KIND_MOB] = {LISTED(mobs, mob_count)},
    [FRAY_KIND_CLASS] = {LISTED(classes, class_count)},
    [FRAY_KIND_ITEM] = {LISTED(items, item_count)},
    [FRAY_KIND_ZONE] = {LISTED(zones, zone_count)},
    [FRAY_KIND_DIALOGUE] = {LISTED(dialogues, dialogue_count)},
    [FRAY_KIND_RESOURCE] = {LISTED(resources, resource_count)},
    [FRAY_KIND_STAT] = {LISTED(stats, stat_count)},
    [FRAY_KIND_QUEST] = {LISTED(quests, quest_count)},
    [FRAY_KIND_WORLD] = {offsetof(fray_catalog, settings), 0},
};

static listing listing_of(const fray_catalog *catalog, fray_kind kind)
{
    const void *items = fr_pointer_at(catalog, catalog_members[kind].items);
    if (kind == FRAY_KIND_WORLD) {
        return (listing){items ? items : fr_settings_schema.info.defaults, 1};
    }
    return (listing){items, fr_size_at(catalog, catalog_members[kind].count)};
}

void fr_catalog_set_list(fray_catalog *catalog, fray_kind kind, const void *items, size_t count)
{
    fr_set_pointer_at(catalog, catalog_members[kind].items, items);
    if (kind != FRAY_KIND_WORLD) {
        memcpy((char *)catalog + catalog_members[kind].count, &count, sizeof count);
    }
}

static void point_at(fr_builder *builder, fray_kind kind, size_t index)
{
    builder->kind = kind;
    builder->index = index;
}

static void note_layout(fr_def_table *table, const fr_schema *schema)
{
    table->given_size = schema->info.size;
    for (size_t i = 0; i < schema->info.field_count; i++) {
        const fray_field *field = &schema->fields[i].info;
        if (strcmp(field->key, "name") == 0) {
            table->name_offset = field->offset;
        } else if (field->type == FRAY_FIELD_CUSTOM) {
            table->custom_offset = field->offset;
            table->custom_count_offset = field->count_offset;
        }
    }
}

static void copy_kind(fr_builder *builder, fray_kind kind)
{
    const fr_schema *schema = fr_schema_of(kind);
    fr_def_table *table = &builder->defs->tables[kind];
    listing listed = listing_of(builder->catalog, kind);
    point_at(builder, kind, 0);
    note_layout(table, schema);
    table->given = fr_builder_copy(builder, schema, listed.items, listed.count);
    for (size_t i = 0; table->given && i < listed.count; i++) {
        const char *given = (const char *)table->given + i * schema->info.size;
        const char *id =
            kind == FRAY_KIND_WORLD ? "world" : fr_pointer_at(given, schema->fields[0].info.offset);
        bool is_repeat = fr_id_find(&table->ids, id) != FR_NO_ID;
        fr_id_add(&table->ids, &builder->defs->store, id ? id : "");
        if (is_repeat) {
            point_at(builder, kind, i);
            fr_report_problem(builder, NULL, "there is another %s `%s`", fray_kind_name(kind), id);
        }
    }
}

static void convert_kind(fr_builder *builder, fray_kind kind)
{
    const fr_schema *schema = fr_schema_of(kind);
    fr_def_table *table = &builder->defs->tables[kind];
    size_t count = table->ids.names.count;
    table->compiled = fr_store_allocate(&builder->defs->store, count, schema->compiled_size);
    for (size_t i = 0; i < count && !builder->defs->store.has_failed; i++) {
        point_at(builder, kind, i);
        fr_builder_convert(builder, schema, (char *)table->given + i * schema->info.size,
                           (char *)table->compiled + i * schema->compiled_size);
    }
}

/* Problems in the content do not stop it, so that all of them are reported. */
static bool can_go_on(const fr_builder *builder)
{
    return builder->status != FRAY_ERROR_ARGUMENT && !builder->defs->store.has_failed;
}

static void build(fr_builder *builder)
{
    for (size_t i = 0; i < FR_KIND_COUNT && can_go_on(builder); i++) {
        copy_kind(builder, build_order[i]);
    }
    if (can_go_on(builder)) {
        point_at(builder, FRAY_KIND_WORLD, 0);
        fr_builder_declare_stats(builder);
        fr_builder_declare_factions(builder);
        fr_builder_declare_tags(builder);
        fr_builder_declare_outcomes(builder);
        fr_builder_declare_doors(builder);
    }
    for (size_t i = 0; i < FR_KIND_COUNT && can_go_on(builder); i++) {
        convert_kind(builder, build_order[i]);
        if (build_order[i] == FRAY_KIND_STAT && can_go_on(builder)) {
            fr_builder_order_stats(builder);
        }
    }
    if (can_go_on(builder)) {
        point_at(builder, FRAY_KIND_WORLD, 0);
        builder->defs->blank = fr_builder_convert_defaults(builder, &fr_creature_schema);
    }
}

void fray_catalog_defaults_into(fray_catalog *def, size_t size)
{
    const fray_catalog defaults = {.struct_size = sizeof(fray_catalog)};
    fr_sized_start(def, size, &defaults, sizeof defaults);
}

fray_status fray_defs_create(const fray_catalog *catalog, fray_defs **defs)
{
    fray_catalog whole = fray_catalog_defaults();
    if (defs) {
        *defs = NULL;
    }
    if (!defs || !fr_sized_read(&whole, sizeof whole, catalog)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_builder builder = {.catalog = &whole,
                          .defs = fr_allocate(&whole.allocator, 1, sizeof(fray_defs))};
    if (!builder.defs) {
        return FRAY_ERROR_MEMORY;
    }
    builder.defs->store.allocator = whole.allocator;
    build(&builder);
    fray_status status = builder.defs->store.has_failed ? FRAY_ERROR_MEMORY : builder.status;
    if (status == FRAY_OK) {
        *defs = builder.defs;
    } else {
        fray_defs_destroy(builder.defs);
    }
    return status;
}

void fray_defs_destroy(fray_defs *defs)
{
    if (defs) {
        fray_allocator allocator = defs->store.allocator;
        fr_store_destroy(&defs->store);
        fr_release(&allocator, defs, 1, sizeof *defs);
    }
}
