/* Stores definitions by kind and id, and handles two that have the same id. */
#include "content/world/registry.h"

#include "content/world/merge.h"
#include "content/world/shorthand.h"

#include <string.h>

int fr_registry_kind_named(const char *name)
{
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        if (strcmp(name, fray_kind_name((fray_kind)kind)) == 0) {
            return kind;
        }
    }
    return -1;
}

fr_definition *fr_registry_find(const fr_registry *registry, fray_kind kind, const char *id)
{
    return fr_dict_find(&registry->by_kind[kind].by_id, id);
}

fr_definition *fr_registry_require(fr_registry *registry, fray_kind kind, fr_node *id)
{
    if (!fr_node_is(id, FR_NODE_STRING) || id->has_error) {
        return NULL;
    }
    fr_definition *found = fr_registry_find(registry, kind, id->text);
    if (!found) {
        fr_read_reject(registry->loader, id, "there is no %s `%s`", fray_kind_name(kind), id->text)
            ->suggestion =
            fr_suggest_name(registry->loader, &registry->by_kind[kind].by_id, id->text);
    }
    return found;
}

static fr_definition *append_definition(fr_registry *registry, fray_kind kind, fr_tier tier,
                                        fr_entry entry)
{
    fr_definition_list *list = &registry->by_kind[kind];
    fr_definition *added = FR_ARENA_NEW(&registry->loader->arena, fr_definition, 1);
    *added = (fr_definition){.kind = kind,
                             .id = entry.key,
                             .place = entry.place,
                             .tier = tier,
                             .number = ++list->count,
                             .own = entry.node};
    *(list->last ? &list->last->next : &list->first) = added;
    list->last = added;
    return added;
}

/* With `extends` of another id it replaces the lower definition; otherwise it merges over it. */
static void override_lower_tier(fr_registry *registry, fr_definition *lower, fr_tier tier,
                                fr_entry entry)
{
    const char *parent = fr_node_get_text(entry.node, "extends");
    if (parent && fray_id_compare(parent, lower->id) == 0) {
        fr_node_remove(entry.node, "extends");
        parent = NULL;
    }
    fr_arena *arena = &registry->loader->arena;
    lower->own = parent ? entry.node : fr_merge(arena, lower->kind, lower->own, entry.node);
    lower->place = entry.place;
    lower->tier = tier;
}

/* The settings may be spread over files, as long as no two give the same key. */
static void check_duplicate_settings(fr_registry *registry, const fr_node *settings,
                                     const fr_node *more)
{
    for (size_t i = 0; i < more->entries.count; i++) {
        const fr_entry *entry = &more->entries.items[i];
        const fr_entry *earlier = fr_node_entry(settings, entry->key);
        if (earlier) {
            fr_report_error(registry->loader, entry->place, "`%s` is already set at %s", entry->key,
                            fr_place_text(registry->loader, earlier->place));
        }
    }
}

static void add_settings(fr_registry *registry, fr_definition *settings, fr_tier tier,
                         fr_entry entry)
{
    fr_arena *arena = &registry->loader->arena;
    if (tier == FR_TIER_WORLD && registry->world_settings) {
        check_duplicate_settings(registry, registry->world_settings, entry.node);
        registry->world_settings =
            fr_merge(arena, FRAY_KIND_WORLD, registry->world_settings, entry.node);
    } else if (tier == FR_TIER_WORLD) {
        registry->world_settings = entry.node;
    }
    settings->own = fr_merge(arena, FRAY_KIND_WORLD, settings->own, entry.node);
    settings->place = entry.place;
}

fr_definition *fr_registry_add(fr_registry *registry, fray_kind kind, fr_tier tier, fr_entry entry)
{
    fr_loader *loader = registry->loader;
    bool is_broken = entry.node->has_error;
    fr_shorthand_expand(loader, kind, entry.node);
    fr_definition *present = fr_registry_find(registry, kind, entry.key);
    if (!present) {
        present = append_definition(registry, kind, tier, entry);
        fr_dict_put(&loader->arena, &registry->by_kind[kind].by_id, entry.key, present);
    } else if (kind == FRAY_KIND_WORLD) {
        add_settings(registry, present, tier, entry);
    } else if (tier > present->tier) {
        override_lower_tier(registry, present, tier, entry);
    } else if (!is_broken) {
        fr_report_error(loader, entry.place, "the %s `%s` is already defined at %s",
                        fray_kind_name(kind), present->id, fr_place_text(loader, present->place));
        return NULL;
    }
    present->is_broken |= is_broken;
    return present;
}

fr_definition *fr_registry_add_actor(fr_registry *registry, const char *id, fr_node *table)
{
    fr_loader *loader = registry->loader;
    const fr_definition *present = fr_dict_find(&registry->actors, id);
    if (present) {
        fr_read_reject(loader, fr_node_get(table, "id"), "the actor `%s` is already defined at %s",
                       present->id, fr_place_text(loader, present->place));
        return NULL;
    }
    fr_shorthand_expand(loader, FRAY_KIND_MOB, table);
    fr_definition *actor = append_definition(registry, FRAY_KIND_MOB, FR_TIER_SCENARIO,
                                             (fr_entry){id, table->place, table});
    actor->is_actor = true;
    fr_dict_put(&loader->arena, &registry->actors, id, actor);
    return actor;
}
