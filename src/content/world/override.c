/* Changes to content that come from outside its files, such as "mob.wolf.armor=25". */
#include "content/world/override.h"

#include "content/toml/parse.h"
#include "content/world/merge.h"
#include "content/world/shorthand.h"

#include <stdlib.h>
#include <string.h>

/* Reads one key of `a."b.c".d[0]`, and moves past what ends it. */
static const char *read_key(fr_arena *arena, const char **text)
{
    const char *start = *text + strspn(*text, " ");
    bool is_quoted = *start == '"' || *start == '\'';
    size_t length =
        is_quoted ? strcspn(start + 1, *start == '"' ? "\"" : "'") : strcspn(start, ".[]=");
    *text = start + is_quoted + length;
    *text += is_quoted && **text;
    *text += strspn(*text, " .[]");
    while (!is_quoted && length > 0 && start[length - 1] == ' ') {
        length--;
    }
    return fr_arena_copy(arena, start + is_quoted, length);
}

static void relocate(fr_node *node, fray_place place)
{
    node->place = place;
    for (size_t i = 0; i < fr_node_count(node); i++) {
        node->entries.items[i].place = place;
        relocate(node->entries.items[i].node, place);
    }
}

static fr_node *parse_value(fr_arena *arena, const char *text, fray_place place)
{
    const char *line = fr_arena_format(arena, "value = %s", text);
    const fr_node *root = fr_toml_parse(arena, &(fray_file){place.file, line, strlen(line)}).root;
    if (fr_node_count(root) != 1) {
        return fr_node_create_string(arena, fr_arena_format(arena, "%s", text + strspn(text, " ")),
                                     place);
    }
    relocate(fr_node_at(root, 0), place);
    return fr_node_at(root, 0);
}

void fr_override_add(fr_registry *registry, const char *text)
{
    fr_arena *arena = &registry->loader->arena;
    fray_place place = {.file = fr_arena_format(arena, "override %s", text)};
    fr_override added = {0};
    while (*text && *text != '=' && added.keys.count <= FRAY_MAX_CONTENT_NESTING) {
        const char *key = read_key(arena, &text);
        *FR_ARENA_PUSH(arena, &added.keys) = key;
    }
    if (*text != '=' || added.keys.count < 2) {
        fr_report_error(registry->loader, place, "write KEY=VALUE, such as mob.wolf.armor=25");
        return;
    }
    added.value = parse_value(arena, text + 1, place);
    *FR_ARENA_PUSH(arena, &registry->overrides) = added;
}

static fr_entry *find_entry(const fr_node *container, const char *key)
{
    if (container->type == FR_NODE_TABLE) {
        return fr_node_entry(container, key);
    }
    bool is_index = *key && strspn(key, "0123456789") == strlen(key);
    unsigned long index = strtoul(key, NULL, 10);
    return is_index && index < container->entries.count ? &container->entries.items[index] : NULL;
}

/* Copies `node`, which may be null, and sets the value at the keys from `depth`. Null on error. */
static fr_node *with_change(fr_loader *loader, const fr_node *node, const fr_override *change,
                            size_t depth)
{
    if (depth == change->keys.count) {
        return change->value;
    }
    const char *key = change->keys.items[depth];
    const char *outer = change->keys.items[depth - 1];
    fray_place place = change->value->place;
    if (node && node->type != FR_NODE_TABLE && node->type != FR_NODE_ARRAY) {
        fr_report_error(loader, place, "`%s` is %s, which has no `%s`", outer,
                        fr_node_type_name(node), key);
        return NULL;
    }
    fr_node *copy = node ? fr_node_copy(&loader->arena, node)
                         : fr_node_create(&loader->arena, FR_NODE_TABLE, place);
    fr_entry *present = find_entry(copy, key);
    if (!present && copy->type == FR_NODE_ARRAY) {
        fr_report_error(loader, place, "`%s` is a list of %zu, counted from 0, and has no `%s`",
                        outer, copy->entries.count, key);
        return NULL;
    }
    fr_node *changed = with_change(loader, present ? present->node : NULL, change, depth + 1);
    if (changed && present) {
        present->node = changed;
    } else if (changed) {
        fr_node_append(&loader->arena, copy, (fr_entry){key, place, changed});
    }
    return changed ? copy : NULL;
}

/* How many leading keys select the definition (2 for "mob.wolf"), or 0 if they select another. */
static size_t keys_naming(const fr_override *change, const fr_definition *definition)
{
    const char *kind = definition->is_actor ? "actor" : fray_kind_name(definition->kind);
    if (strcmp(change->keys.items[0], kind) != 0) {
        return 0;
    }
    if (definition->kind == FRAY_KIND_WORLD) {
        return 1;
    }
    bool is_named = fray_id_compare(change->keys.items[1], definition->id) == 0;
    return is_named && change->keys.count > 2 ? 2 : 0;
}

static fr_node *apply(fr_loader *loader, fr_override *change, fray_kind kind, fr_node *table,
                      size_t depth)
{
    const char *key = change->keys.items[depth];
    fr_node *changed = with_change(loader, fr_node_get(table, key), change, depth + 1);
    change->is_used = true;
    if (!changed) {
        return table;
    }
    fr_node *patch = fr_node_create(&loader->arena, FR_NODE_TABLE, table->place);
    fr_node_append(&loader->arena, patch, (fr_entry){key, change->value->place, changed});
    fr_shorthand_expand(loader, kind, patch);
    return fr_merge(&loader->arena, kind, table, patch);
}

static bool names_parent(const char *key)
{
    return strcmp(key, "extends") == 0 || strcmp(key, "mob") == 0 || strcmp(key, "class") == 0;
}

static fr_node *apply_all(fr_registry *registry, const fr_definition *definition, fr_node *table,
                          bool to_parent)
{
    for (size_t i = 0; i < registry->overrides.count; i++) {
        fr_override *change = &registry->overrides.items[i];
        size_t depth = keys_naming(change, definition);
        if (depth > 0 && names_parent(change->keys.items[depth]) == to_parent) {
            table = apply(registry->loader, change, definition->kind, table, depth);
        }
    }
    return table;
}

void fr_override_parent(fr_registry *registry, fr_definition *definition)
{
    definition->own = apply_all(registry, definition, definition->own, true);
}

void fr_override_definition(fr_registry *registry, fr_definition *definition)
{
    definition->table = apply_all(registry, definition, definition->table, false);
}

void fr_override_scenario(fr_registry *registry, fr_node *root)
{
    for (size_t i = 0; i < registry->overrides.count; i++) {
        fr_override *change = &registry->overrides.items[i];
        const char *key = change->keys.items[0];
        if (strcmp(key, "scenario") != 0 && strcmp(key, "step") != 0 &&
            strcmp(key, "expect") != 0) {
            continue;
        }
        change->is_used = true;
        fr_node *changed = with_change(registry->loader, fr_node_get(root, key), change, 1);
        if (changed) {
            fr_node_set(&registry->loader->arena, root, (fr_entry){key, changed->place, changed});
        }
    }
}

static void reject_unused(fr_registry *registry, const fr_override *change)
{
    fray_place place = change->value->place;
    const char *const *keys = change->keys.items;
    int kind = fr_registry_kind_named(keys[0]);
    const fr_dict *ids = kind < 0 ? &registry->actors : &registry->by_kind[kind].by_id;
    if (kind < 0 && strcmp(keys[0], "actor") != 0) {
        fr_report_error(registry->loader, place,
                        "there is no `%s` here; begin with a kind, as in mob.wolf.armor", keys[0]);
    } else if (fr_dict_find(ids, keys[1])) {
        fr_report_error(registry->loader, place, "say which key of the %s `%s` to change", keys[0],
                        keys[1]);
    } else {
        fr_report_error(registry->loader, place, "there is no %s `%s`", keys[0], keys[1])
            ->suggestion = fr_suggest_name(registry->loader, ids, keys[1]);
    }
}

void fr_override_check_used(fr_registry *registry)
{
    for (size_t i = 0; i < registry->overrides.count; i++) {
        if (!registry->overrides.items[i].is_used) {
            reject_unused(registry, &registry->overrides.items[i]);
        }
    }
}
