/* Reads every definition's table into its struct, and hands them all to the core. */
#include "content/world/catalog.h"

#include "content/schema/scenario_keys.h"
#include "content/world/map_objects.h"
#include "content/world/terrain.h"
#include "fray/defs.h"

#include <string.h>

typedef struct catalog_builder {
    fr_registry *registry;
    void *structs[FR_KIND_COUNT];
    fr_definition **definitions[FR_KIND_COUNT]; /* in the same order */

    const fray_problem *problem; /* the one being reported */
    bool is_out_of_memory;
} catalog_builder;

static void read_keys(fr_loader *loader, fr_definition *definition, fr_node *table)
{
    fr_read_target parts[2 + FR_MAX_EXTRA_SCHEMAS] = {0};
    size_t count = 0;
    parts[count++] = (fr_read_target){fray_schema_of(definition->kind), definition->def};
    if (definition->is_actor) {
        parts[count++].schema = &fr_actor_schema.base;
    }
    /* An actor has `mob` and `class` instead of `extends`, which is the first extra schema. */
    for (size_t i = definition->is_actor; fr_extra_schema(definition->kind, i); i++) {
        parts[count++].schema = fr_extra_schema(definition->kind, i);
    }
    fr_read_table(loader, table, parts, count);
}

/* In a dialogue's table, every key that has no other meaning is a node. */
static void read_dialogue(fr_loader *loader, fr_definition *dialogue)
{
    const fray_field *field = fr_field_find(fray_schema_of(FRAY_KIND_DIALOGUE), "nodes");
    fr_node *nodes = fr_node_create(&loader->arena, FR_NODE_TABLE, dialogue->table->place);
    fr_node *rest = fr_node_create(&loader->arena, FR_NODE_TABLE, dialogue->table->place);
    for (size_t i = 0; i < dialogue->table->entries.count; i++) {
        fr_entry entry = dialogue->table->entries.items[i];
        if (strcmp(entry.key, "custom") == 0 || strcmp(entry.key, "extends") == 0) {
            fr_node_append(&loader->arena, rest, entry);
        } else if (entry.node->type == FR_NODE_TABLE) {
            fr_node_append(&loader->arena, nodes, entry);
        } else {
            dialogue->table->has_error = true;
            fr_report_error(
                loader, entry.place,
                "`%s` belongs in a node of the dialogue, such as [dialogue.%s.greeting]", entry.key,
                dialogue->id);
        }
    }
    read_keys(loader, dialogue, rest);
    fr_read_field(loader, field, (fr_entry){field->key, nodes->place, nodes}, dialogue->def);
}

static void read_definition(fr_loader *loader, fr_definition *definition)
{
    const fray_field *id = fr_field_find(fray_schema_of(definition->kind), "id");
    if (id) {
        /* An actor may share its id with a mob. */
        *(const char **)((char *)definition->def + id->offset) =
            definition->is_actor ? fr_arena_format(&loader->arena, "actor:%s", definition->id)
                                 : definition->id;
    }
    if (definition->kind == FRAY_KIND_DIALOGUE) {
        read_dialogue(loader, definition);
    } else {
        read_keys(loader, definition, definition->table);
    }
    /* An actor is a definition of its own, but a quest to kill its mob must count it. */
    const fr_node *mob = definition->is_actor ? fr_node_get(definition->table, "mob") : NULL;
    if (mob && !mob->has_error && !fr_node_get(definition->own, "counts_as")) {
        ((fray_creature_def *)definition->def)->counts_as = mob->text;
    }
}

static void allocate_structs(catalog_builder *builder, fray_kind kind)
{
    fr_arena *arena = &builder->registry->loader->arena;
    const fr_definition_list *list = &builder->registry->by_kind[kind];
    const fray_schema *schema = fray_schema_of(kind);
    builder->structs[kind] = fr_read_defaults(arena, schema, list->count);
    builder->definitions[kind] = fr_arena_allocate(arena, list->count, sizeof(void *));
    for (fr_definition *at = list->first; at; at = at->next) {
        builder->definitions[kind][at->number - 1] = at;
        at->def = (char *)builder->structs[kind] + (at->number - 1) * schema->size;
    }
}

static fr_node *step_down(const fr_node *node, const fray_schema *schema, fray_problem_step step)
{
    if (!step.key) {
        return fr_node_at(node, step.index);
    }
    if (node->type == FR_NODE_ARRAY && schema && schema->is_positional) {
        for (size_t i = 0; i < schema->field_count; i++) {
            if (strcmp(fr_field_at(schema, i)->key, step.key) == 0) {
                return fr_node_at(node, i);
            }
        }
    }
    return fr_node_get(node, step.key);
}

/* Follows a problem's path as far as it was written in the file, or up to an optional node. */
static fr_node *find_node(const fr_definition *definition, const fray_problem *problem)
{
    fr_node *node = definition->table;
    const fray_schema *schema = fray_schema_of(definition->kind);
    if (definition->kind == FRAY_KIND_DIALOGUE) {
        schema = NULL;
    }
    for (size_t i = 0; i < problem->path_length && !node->optional_as; i++) {
        fr_node *next = step_down(node, schema, problem->path[i]);
        if (!next) {
            break;
        }
        const fray_field *field = schema ? fr_field_find(schema, problem->path[i].key) : NULL;
        schema = field ? field->schema : schema;
        node = next;
    }
    return node;
}

static void report_problem(void *context)
{
    const catalog_builder *builder = context;
    const fray_problem *problem = builder->problem;
    fr_loader *loader = builder->registry->loader;
    const fr_definition *definition = builder->definitions[problem->kind][problem->index];
    fr_node *node = find_node(definition, problem);
    if (loader->diagnostics.error_count > 0 && (definition->is_broken || node->has_error)) {
        return;
    }
    fray_place place = node == definition->table ? definition->place : node->place;
    if (problem->offset >= 0) {
        place = fr_node_place_within(node, (size_t)problem->offset);
    }
    const char *suggestion =
        problem->suggestion ? fr_arena_format(&loader->arena, "%s", problem->suggestion) : NULL;
    if (node->optional_as) {
        node->has_error = true;
        fr_report_warning(loader, place, "%s is left out: %s", node->optional_as, problem->message)
            ->suggestion = suggestion;
    } else {
        fr_report_error(loader, place, "%s", problem->message)->suggestion = suggestion;
    }
}

/* Starts a nested arena run, so that running out of memory never longjmps through the core. */
static void on_problem(void *context, const fray_problem *problem)
{
    catalog_builder *builder = context;
    builder->problem = problem;
    if (!fr_arena_run(&builder->registry->loader->arena, report_problem, builder)) {
        builder->is_out_of_memory = true;
    }
}

static fray_catalog catalog_of(catalog_builder *builder)
{
    const fr_definition_list *by_kind = builder->registry->by_kind;
    fray_catalog catalog = fray_catalog_defaults();
    catalog.settings = builder->structs[FRAY_KIND_WORLD];
    catalog.abilities = builder->structs[FRAY_KIND_ABILITY];
    catalog.ability_count = by_kind[FRAY_KIND_ABILITY].count;
    catalog.auras = builder->structs[FRAY_KIND_AURA];
    catalog.aura_count = by_kind[FRAY_KIND_AURA].count;
    catalog.archetypes = builder->structs[FRAY_KIND_ARCHETYPE];
    catalog.archetype_count = by_kind[FRAY_KIND_ARCHETYPE].count;
    catalog.mobs = builder->structs[FRAY_KIND_MOB];
    catalog.mob_count = by_kind[FRAY_KIND_MOB].count;
    catalog.classes = builder->structs[FRAY_KIND_CLASS];
    catalog.class_count = by_kind[FRAY_KIND_CLASS].count;
    catalog.items = builder->structs[FRAY_KIND_ITEM];
    catalog.item_count = by_kind[FRAY_KIND_ITEM].count;
    catalog.zones = builder->structs[FRAY_KIND_ZONE];
    catalog.zone_count = by_kind[FRAY_KIND_ZONE].count;
    catalog.dialogues = builder->structs[FRAY_KIND_DIALOGUE];
    catalog.dialogue_count = by_kind[FRAY_KIND_DIALOGUE].count;
    catalog.resources = builder->structs[FRAY_KIND_RESOURCE];
    catalog.resource_count = by_kind[FRAY_KIND_RESOURCE].count;
    catalog.stats = builder->structs[FRAY_KIND_STAT];
    catalog.stat_count = by_kind[FRAY_KIND_STAT].count;
    catalog.quests = builder->structs[FRAY_KIND_QUEST];
    catalog.quest_count = by_kind[FRAY_KIND_QUEST].count;
    catalog.allocator = builder->registry->loader->arena.allocator;
    catalog.report = on_problem;
    catalog.report_context = builder;
    return catalog;
}

/* Reads the zones again without what the core rejected of their maps. False if there was none. */
static bool drop_rejected(fr_registry *registry)
{
    bool has_dropped = false;
    for (fr_definition *zone = registry->by_kind[FRAY_KIND_ZONE].first; zone; zone = zone->next) {
        if (fr_map_objects_drop_rejected(zone->table)) {
            read_definition(registry->loader, zone);
            has_dropped = true;
        }
    }
    return has_dropped;
}

void fr_catalog_build(fr_registry *registry, fray_defs **defs)
{
    catalog_builder builder = {.registry = registry};
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        allocate_structs(&builder, (fray_kind)kind);
    }
    fr_terrain_load_all(registry);
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        for (fr_definition *at = registry->by_kind[kind].first; at; at = at->next) {
            read_definition(registry->loader, at);
        }
    }
    fray_catalog catalog = catalog_of(&builder);
    do {
        if (fray_defs_create(&catalog, defs) == FRAY_ERROR_MEMORY || builder.is_out_of_memory) {
            fr_arena_out_of_memory(&registry->loader->arena);
        }
    } while (!*defs && registry->loader->diagnostics.error_count == 0 && drop_rejected(registry));
}
