/* The stages of a load, and the accessors of its result. */
#include "fray/content.h"

#include "content/base/path.h"
#include "content/lint/lint.h"
#include "content/map/map.h"
#include "content/scenario/scenario.h"
#include "content/sprite/sprites.h"
#include "content/world/catalog.h"
#include "content/world/inherit.h"
#include "content/world/override.h"
#include "fray/defs.h"

#include <stdlib.h>
#include <string.h>

struct fray_content {
    const fray_source *source; /* only during the load */
    fr_loader loader;
    fr_registry registry;
    fray_defs *defs;
    bool is_scenario;
    fr_scenario scenario;
};

void fray_source_defaults_into(fray_source *def, size_t size)
{
    if (def && size >= sizeof size) {
        memset(def, 0, size);
        memcpy(def, &size, sizeof size);
    }
}

static void collect_map(fr_registry *registry, const char *path)
{
    fr_arena *arena = &registry->loader->arena;
    fray_place place = {.file = path};
    fr_node *zone = fr_node_create(arena, FR_NODE_TABLE, place);
    fr_node *name = fr_node_create_string(arena, fr_path_name(path), place);
    fr_node_append(arena, zone, (fr_entry){"map", place, name});
    fr_registry_add(registry, FRAY_KIND_ZONE, FR_TIER_WORLD,
                    (fr_entry){fr_path_stem(arena, path), place, zone});
    registry->is_map_only = true;
}

/* False if there is no point in going on. */
static bool collect_file(fray_content *content, const char *path)
{
    fray_place place = {.file = path};
    if (fr_map_has_extension(path)) {
        collect_map(&content->registry, path);
        return true;
    }
    fr_document document = fr_collect_parse(&content->loader, path, place);
    content->is_scenario = fr_collect_is_scenario(&document);
    fr_collect_report(&content->loader, &document);
    if (!document.root || document.error) {
        return false;
    }
    if (content->is_scenario) {
        fr_scenario_collect(&content->scenario, &content->registry, &document);
    } else {
        fr_collect_single_file(&content->registry, &document);
    }
    return true;
}

static bool collect(fray_content *content)
{
    const fray_source *source = content->source;
    const char *path =
        source->path ? fr_path_normalize(&content->loader.arena, source->path) : NULL;
    fr_files_start(&content->loader, source->files, source->file_count);
    for (size_t i = 0; i < source->override_count; i++) {
        fr_override_add(&content->registry, source->overrides[i]);
    }
    fr_collect_built_in(&content->registry);
    if (path && !fr_files_is_folder(&content->loader, path)) {
        return collect_file(content, path);
    }
    fr_collect_world(&content->registry, path, (fray_place){.file = path ? path : "."});
    return true;
}

static void load(void *context)
{
    fray_content *content = context;
    if (collect(content)) {
        fr_inherit_all(&content->registry);
        fr_catalog_build(&content->registry, &content->defs);
        fr_sprites_load_all(&content->registry);
        if (content->is_scenario) {
            fr_scenario_finish(&content->scenario, content->defs);
        }
        if (content->source->advise && content->loader.diagnostics.error_count == 0) {
            fr_lint(&content->registry, content->defs, content->scenario.root);
        }
    }
    fr_diagnostics_finish(&content->loader);
}

/* The host's struct may be an older, shorter one. */
static bool read_source(fray_source *full, const fray_source *given)
{
    bool fits = given && given->struct_size > sizeof(size_t) && given->struct_size <= sizeof *full;
    if (fits) {
        memcpy(full, given, given->struct_size);
    }
    return fits;
}

static bool is_valid(const fray_source *source)
{
    if ((!source->path && !source->file_count) || (source->file_count && !source->files) ||
        (source->override_count && !source->overrides)) {
        return false;
    }
    for (size_t i = 0; i < source->file_count; i++) {
        if (!source->files[i].path || (source->files[i].size && !source->files[i].data)) {
            return false;
        }
    }
    for (size_t i = 0; i < source->override_count; i++) {
        if (!source->overrides[i]) {
            return false;
        }
    }
    return true;
}

static void *resize(fray_allocator allocator, void *block, size_t old_size, size_t new_size)
{
    if (allocator.resize) {
        return allocator.resize(allocator.context, block, old_size, new_size);
    }
    free(block);
    return new_size ? malloc(new_size) : NULL;
}

fray_status fray_content_load(const fray_source *source, fray_content **content)
{
    if (content) {
        *content = NULL;
    }
    fray_source full = fray_source_defaults();
    if (!content || !read_source(&full, source) || !is_valid(&full)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_content *loaded = resize(full.allocator, NULL, 0, sizeof *loaded);
    if (!loaded) {
        return FRAY_ERROR_MEMORY;
    }
    *loaded = (fray_content){.source = &full,
                             .loader.arena.allocator = full.allocator,
                             .loader.advises = full.advise,
                             .registry.loader = &loaded->loader};
    if (!fr_arena_run(&loaded->loader.arena, load, loaded)) {
        fray_content_destroy(loaded);
        return FRAY_ERROR_MEMORY;
    }
    loaded->source = NULL;
    *content = loaded;
    return fray_content_defs(loaded) ? FRAY_OK : FRAY_ERROR_CONTENT;
}

void fray_content_destroy(fray_content *content)
{
    if (content) {
        fr_scenario_destroy(&content->scenario);
        fray_defs_destroy(content->defs);
        fr_arena_destroy(&content->loader.arena);
        resize(content->loader.arena.allocator, content, sizeof *content, 0);
    }
}

const fray_defs *fray_content_defs(const fray_content *content)
{
    return content && content->loader.diagnostics.error_count == 0 ? content->defs : NULL;
}

const fray_file *fray_content_files(const fray_content *content, size_t *count)
{
    if (count) {
        *count = content ? content->loader.files.read.count : 0;
    }
    return content ? content->loader.files.read.items : NULL;
}

bool fray_content_is_stale(const fray_content *content)
{
    return content && fr_files_are_stale(&content->loader.files);
}

const fray_diagnostic *fray_content_diagnostic(const fray_content *content, size_t index)
{
    bool is_there = content && index < content->loader.diagnostics.list.count;
    return is_there ? &content->loader.diagnostics.list.items[index] : NULL;
}

size_t fray_content_diagnostic_count(const fray_content *content, fray_severity severity)
{
    if (!content) {
        return 0;
    }
    const fr_diagnostics *diagnostics = &content->loader.diagnostics;
    return severity == FRAY_SEVERITY_ERROR ? diagnostics->error_count
                                           : diagnostics->list.count - diagnostics->error_count;
}

const fray_scenario *fray_content_scenario(const fray_content *content)
{
    return fray_content_defs(content) && content->is_scenario ? &content->scenario.result : NULL;
}

const char *fray_content_scenario_path(const fray_content *content, size_t index)
{
    bool is_there = content && index < content->registry.scenarios.count;
    return is_there ? content->registry.scenarios.items[index].path : NULL;
}

const fray_creature_art *fray_content_creature_art(const fray_content *content, size_t index)
{
    bool is_there = content && index < content->registry.creature_art.count;
    return is_there ? &content->registry.creature_art.items[index] : NULL;
}

/* One that is all zeros if there is none. */
static const fr_definition *definition_of(const fray_content *content, fray_kind kind,
                                          fray_def number)
{
    static const fr_definition none = {0};
    const fr_definition *at = content ? content->registry.by_kind[kind].first : NULL;
    while (at && at->number != number) {
        at = at->next;
    }
    return at ? at : &none;
}

const fray_map *fray_content_map(const fray_content *content, fray_def zone)
{
    return definition_of(content, FRAY_KIND_ZONE, zone)->map;
}

const fray_map_art *fray_content_map_art(const fray_content *content, fray_def zone)
{
    return definition_of(content, FRAY_KIND_ZONE, zone)->art;
}

const fray_image *fray_content_image(const fray_content *content, size_t index)
{
    bool is_there = content && index < content->loader.images.list.count;
    return is_there ? content->loader.images.list.items[index].image : NULL;
}
