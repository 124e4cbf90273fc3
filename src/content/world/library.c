/* Shelves definitions by kind and id, and settles what happens when two have the same. */
#include "content/world/library.h"

#include "content/world/merge.h"
#include "content/world/spelling.h"

#include <string.h>

int fr_library_kind_named(const char *name)
{
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        if (strcmp(name, fray_kind_name((fray_kind)kind)) == 0) {
            return kind;
        }
    }
    return -1;
}

fr_definition *fr_library_find(const fr_library *library, fray_kind kind, const char *id)
{
    return fr_index_find(&library->shelves[kind].by_id, id);
}

fr_definition *fr_library_require(fr_library *library, fray_kind kind, fr_node *id)
{
    if (!fr_node_is(id, FR_NODE_STRING) || id->is_faulty) {
        return NULL;
    }
    fr_definition *found = fr_library_find(library, kind, id->text);
    if (!found) {
        fr_read_reject(library->loader, id, "there is no %s `%s`", fray_kind_name(kind), id->text)
            ->suggestion = fr_near_miss(library->loader, &library->shelves[kind].by_id, id->text);
    }
    return found;
}

static fr_definition *shelve(fr_library *library, fray_kind kind, fr_tier tier, fr_entry entry)
{
    fr_shelf *shelf = &library->shelves[kind];
    fr_definition *added = FR_ARENA_NEW(&library->loader->arena, fr_definition, 1);
    *added = (fr_definition){.kind = kind,
                             .id = entry.key,
                             .place = entry.place,
                             .tier = tier,
                             .number = ++shelf->count,
                             .own = entry.node};
    *(shelf->last ? &shelf->last->next : &shelf->first) = added;
    shelf->last = added;
    return added;
}

/* Naming another parent starts afresh; naming itself, or none, builds on what was there. */
static void supersede(fr_library *library, fr_definition *lower, fr_tier tier, fr_entry entry)
{
    const char *parent = fr_node_get_text(entry.node, "extends");
    if (parent && fray_id_compare(parent, lower->id) == 0) {
        fr_node_remove(entry.node, "extends");
        parent = NULL;
    }
    fr_arena *arena = &library->loader->arena;
    lower->own = parent ? entry.node : fr_merge(arena, lower->kind, lower->own, entry.node);
    lower->place = entry.place;
    lower->tier = tier;
}

/* The settings may be spread over files, as long as no two give the same key. */
static void check_settings_apart(fr_library *library, const fr_node *settings, const fr_node *more)
{
    for (size_t i = 0; i < more->entries.count; i++) {
        const fr_entry *entry = &more->entries.items[i];
        const fr_entry *earlier = fr_node_entry(settings, entry->key);
        if (earlier) {
            fr_report_error(library->loader, entry->place, "`%s` is already set at %s", entry->key,
                            fr_place_text(library->loader, earlier->place));
        }
    }
}

static void add_settings(fr_library *library, fr_definition *settings, fr_tier tier, fr_entry entry)
{
    fr_arena *arena = &library->loader->arena;
    if (tier == FR_TIER_WORLD && library->world_settings) {
        check_settings_apart(library, library->world_settings, entry.node);
        library->world_settings =
            fr_merge(arena, FRAY_KIND_WORLD, library->world_settings, entry.node);
    } else if (tier == FR_TIER_WORLD) {
        library->world_settings = entry.node;
    }
    settings->own = fr_merge(arena, FRAY_KIND_WORLD, settings->own, entry.node);
    settings->place = entry.place;
}

fr_definition *fr_library_add(fr_library *library, fray_kind kind, fr_tier tier, fr_entry entry)
{
    fr_loader *loader = library->loader;
    bool is_broken = entry.node->is_faulty;
    fr_spelling_settle(loader, kind, entry.node);
    fr_definition *present = fr_library_find(library, kind, entry.key);
    if (!present) {
        present = shelve(library, kind, tier, entry);
        fr_index_put(&loader->arena, &library->shelves[kind].by_id, entry.key, present);
    } else if (kind == FRAY_KIND_WORLD) {
        add_settings(library, present, tier, entry);
    } else if (tier > present->tier) {
        supersede(library, present, tier, entry);
    } else if (!is_broken) {
        fr_report_error(loader, entry.place, "the %s `%s` is already defined at %s",
                        fray_kind_name(kind), present->id, fr_place_text(loader, present->place));
        return NULL;
    }
    present->is_broken |= is_broken;
    return present;
}

fr_definition *fr_library_add_actor(fr_library *library, const char *id, fr_node *table)
{
    fr_loader *loader = library->loader;
    const fr_definition *present = fr_index_find(&library->actors, id);
    if (present) {
        fr_read_reject(loader, fr_node_get(table, "id"), "the actor `%s` is already defined at %s",
                       present->id, fr_place_text(loader, present->place));
        return NULL;
    }
    fr_spelling_settle(loader, FRAY_KIND_MOB, table);
    fr_definition *actor =
        shelve(library, FRAY_KIND_MOB, FR_TIER_SCENARIO, (fr_entry){id, table->place, table});
    actor->is_actor = true;
    fr_index_put(&loader->arena, &library->actors, id, actor);
    return actor;
}
