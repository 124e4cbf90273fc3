/* Finds the definitions in files and folders, and puts them in the registry. */
#include "content/world/collect.h"

#include "content/base/path.h"
#include "content/builtin/builtin.h"
#include "content/toml/parse.h"

#include <string.h>

static const char *const folder_names[FR_KIND_COUNT] = {
    [FRAY_KIND_ABILITY] = "abilities",    [FRAY_KIND_AURA] = "auras",
    [FRAY_KIND_ARCHETYPE] = "archetypes", [FRAY_KIND_MOB] = "mobs",
    [FRAY_KIND_CLASS] = "classes",        [FRAY_KIND_ITEM] = "items",
    [FRAY_KIND_ZONE] = "zones",           [FRAY_KIND_DIALOGUE] = "dialogues",
};

static const char *const scenario_keys[] = {"scenario", "actor", "step", "expect"};

static bool is_scenario_key(const char *key)
{
    for (size_t i = 0; i < FR_COUNT_OF(scenario_keys); i++) {
        if (strcmp(key, scenario_keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* The kind that a folder is named for, in the singular or plural; or -1. */
static int kind_of_folder(const char *name)
{
    for (int kind = 0; kind < FRAY_KIND_WORLD; kind++) {
        if (fray_id_compare(name, folder_names[kind]) == 0 ||
            fray_id_compare(name, fray_kind_name((fray_kind)kind)) == 0) {
            return kind;
        }
    }
    return -1;
}

/* The kind of the nearest enclosing folder named for one, such as mobs/, up to `top`; or -1. */
static int kind_of_file(fr_arena *arena, const char *path, const char *top)
{
    while (fr_path_relative_to(top, path) && strcmp(path, top) != 0) {
        path = fr_path_folder(arena, path);
        int kind = kind_of_folder(fr_path_name(path));
        if (kind >= 0) {
            return kind;
        }
    }
    return -1;
}

static void collect_kind(fr_registry *registry, fray_kind kind, fr_tier tier, fr_entry tables,
                         bool is_outline)
{
    if (kind == FRAY_KIND_WORLD) {
        tables.node->has_error = is_outline;
        tables.node->entries.count = is_outline ? 0 : tables.node->entries.count;
        fr_registry_add(registry, kind, tier, tables);
        return;
    }
    for (size_t i = 0; i < tables.node->entries.count; i++) {
        fr_entry entry = tables.node->entries.items[i];
        if (entry.node->type == FR_NODE_TABLE) {
            entry.node->has_error = is_outline;
            fr_registry_add(registry, kind, tier, entry);
        } else {
            fr_report_error(registry->loader, entry.place,
                            "`%s` must be in a table with an id: write [%s.ID] above it", entry.key,
                            tables.key);
        }
    }
}

static void reject_top_level_key(fr_loader *loader, const fr_entry *entry, fr_tier tier)
{
    int kind = fr_registry_kind_named(entry->key);
    if (kind >= 0) {
        fr_report_error(loader, entry->place, "`%s` must be written as a table: [%s%s]", entry->key,
                        entry->key, kind == FRAY_KIND_WORLD ? "" : ".ID");
        return;
    }
    fray_suggestion suggestion = {.wanted = entry->key};
    for (kind = 0; kind < FR_KIND_COUNT; kind++) {
        fray_suggestion_offer(&suggestion, fray_kind_name((fray_kind)kind));
    }
    for (size_t i = 0; i < FR_COUNT_OF(scenario_keys) && tier == FR_TIER_SCENARIO; i++) {
        fray_suggestion_offer(&suggestion, scenario_keys[i]);
    }
    kind = kind_of_folder(entry->key);
    if (fr_node_is(entry->node, FR_NODE_TABLE) ||
        fr_node_is(fr_node_at(entry->node, 0), FR_NODE_TABLE)) {
        fr_report_error(loader, entry->place, "unknown table `%s`", entry->key)->suggestion =
            kind >= 0 ? fray_kind_name((fray_kind)kind) : suggestion.best;
    } else {
        fr_report_error(loader, entry->place,
                        "`%s` is outside any table: put it under one such as [mob.ID], or this "
                        "file in a folder such as mobs/",
                        entry->key);
    }
}

/* Registers the [kind.id] tables, and returns a table of whatever else the file holds. */
static fr_node *collect_keyed(fr_registry *registry, const fr_document *document, fr_tier tier)
{
    const fr_node *root = document->root;
    fr_arena *arena = &registry->loader->arena;
    fr_node *rest = fr_node_create(arena, FR_NODE_TABLE, (fray_place){document->path, 1, 1});
    rest->has_error = root->has_error;
    fr_collect_report(registry->loader, document);
    for (size_t i = 0; i < root->entries.count; i++) {
        fr_entry entry = root->entries.items[i];
        int kind = fr_registry_kind_named(entry.key);
        if (kind >= 0 && entry.node->type == FR_NODE_TABLE) {
            collect_kind(registry, (fray_kind)kind, tier, entry, root->has_error);
        } else if (!root->has_error && !(tier == FR_TIER_SCENARIO && is_scenario_key(entry.key))) {
            fr_node_append(arena, rest, entry);
        }
    }
    return rest;
}

static void collect_file(fr_registry *registry, const fr_document *document, fr_tier tier, int kind)
{
    fr_node *rest = collect_keyed(registry, document, tier);
    if (kind >= 0 && (rest->entries.count > 0 || rest->has_error)) {
        const char *id = fr_path_stem(&registry->loader->arena, document->path);
        if (!rest->has_error || !fr_node_get(document->root, fray_kind_name((fray_kind)kind))) {
            fr_registry_add(registry, (fray_kind)kind, tier, (fr_entry){id, rest->place, rest});
        }
        return;
    }
    for (size_t i = 0; i < rest->entries.count; i++) {
        reject_top_level_key(registry->loader, &rest->entries.items[i], tier);
    }
}

void fr_collect_document(fr_registry *registry, const fr_document *document, fr_tier tier)
{
    collect_file(registry, document, tier, -1);
}

static fr_document parse_file(fr_arena *arena, const fray_file *file)
{
    fr_toml_result result = fr_toml_parse(arena, file);
    fr_node *root = result.root ? result.root : fr_toml_outline(arena, file);
    return (fr_document){file->path, root, result.error, result.error_place, *file};
}

fr_document fr_collect_parse(fr_loader *loader, const char *path, fray_place wanted_at)
{
    const fray_file *file = fr_files_read(loader, path, FRAY_MAX_CONTENT_FILE_SIZE, wanted_at);
    return file ? parse_file(&loader->arena, file) : (fr_document){.path = path};
}

void fr_collect_report(fr_loader *loader, const fr_document *document)
{
    if (document->error) {
        fr_toml_report(loader, &document->file,
                       (fr_toml_result){NULL, document->error, document->error_place});
    }
}

bool fr_collect_is_scenario(const fr_document *document)
{
    /* An outline has a table for every header, even [[actor]]. */
    fr_node_type actors = document->error ? FR_NODE_TABLE : FR_NODE_ARRAY;
    return fr_node_is(fr_node_get(document->root, "scenario"), FR_NODE_TABLE) ||
           fr_node_is(fr_node_get(document->root, "actor"), actors);
}

void fr_collect_built_in(fr_registry *registry)
{
    for (const fray_file *file = fr_built_in_files; file->path; file++) {
        fr_document document = parse_file(&registry->loader->arena, file);
        fr_collect_document(registry, &document, FR_TIER_BUILT_IN);
    }
}

void fr_collect_single_file(fr_registry *registry, const fr_document *document)
{
    fr_arena *arena = &registry->loader->arena;
    int kind = kind_of_file(arena, document->path, fr_path_folder(arena, document->path));
    collect_file(registry, document, FR_TIER_WORLD, kind);
}

static void collect_path(fr_registry *registry, const char *path, const char *top,
                         fray_place wanted_at)
{
    fr_arena *arena = &registry->loader->arena;
    fr_document document = fr_collect_parse(registry->loader, path, wanted_at);
    if (fr_collect_is_scenario(&document)) {
        *FR_ARENA_PUSH(arena, &registry->scenarios) = (fr_path_entry){.path = path};
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers */
        *FR_ARENA_PUSH(arena, &registry->scenario_roots) = document.root;
    } else if (document.root) {
        collect_file(registry, &document, FR_TIER_WORLD, kind_of_file(arena, path, top));
    }
}

void fr_collect_world(fr_registry *registry, const char *path, fray_place wanted_at)
{
    fr_loader *loader = registry->loader;
    if (path && !fr_files_is_folder(loader, path)) {
        collect_path(registry, path, fr_path_folder(&loader->arena, path), wanted_at);
        return;
    }
    fr_paths paths = fr_files_list(loader, path);
    if (paths.count == 0) {
        fr_report_error(loader, wanted_at, "there are no .toml files in this folder");
    }
    for (size_t i = 0; i < paths.count; i++) {
        const fr_path_entry *entry = &paths.items[i];
        fray_place place = {.file = entry->path};
        if (entry->error) {
            fr_report_error(loader, place, "cannot read this folder: %s",
                            fr_disk_error_text(entry->error));
        } else {
            const char *everything = entry->path[0] == '/' ? "/" : ".";
            collect_path(registry, entry->path, path ? path : everything, place);
        }
    }
}
