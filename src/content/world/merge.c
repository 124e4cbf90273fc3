/* Lays one definition's table over another's: tables merge, and all else is replaced. */
#include "content/world/merge.h"

#include "content/base/dict.h"

#include <string.h>

typedef enum key_style {
    KEYS_OF_DEFINITION,
    KEYS_ARE_IDS, /* attributes, dialogue nodes: "Strength" replaces "strength" */
    KEYS_ARE_FREE /* within `custom` */
} key_style;

static key_style style_within(key_style outer, const char *key)
{
    bool is_custom = outer == KEYS_OF_DEFINITION && strcmp(key, "custom") == 0;
    return is_custom || outer == KEYS_ARE_FREE ? KEYS_ARE_FREE : KEYS_ARE_IDS;
}

static fr_node *merge_tables(fr_arena *arena, const fr_node *lower, const fr_node *upper,
                             key_style style)
{
    fr_node *merged = fr_node_copy(arena, lower);
    merged->place = upper->place;
    merged->has_error |= upper->has_error;
    /* Reserve now, so that appending cannot move the entries that `inherited` points to. */
    merged->entries.items =
        fr_arena_reserve(arena, merged->entries.items, &merged->entries.capacity,
                         lower->entries.count + upper->entries.count, sizeof(fr_entry));
    fr_dict inherited = {.is_exact = style == KEYS_ARE_FREE};
    for (size_t i = 0; i < merged->entries.count; i++) {
        fr_dict_put(arena, &inherited, merged->entries.items[i].key, &merged->entries.items[i]);
    }
    for (size_t i = 0; i < upper->entries.count; i++) {
        fr_entry entry = upper->entries.items[i];
        fr_entry *present = fr_dict_find(&inherited, entry.key);
        if (!present) {
            fr_node_append(arena, merged, entry);
            continue;
        }
        if (present->node->type == FR_NODE_TABLE && entry.node->type == FR_NODE_TABLE) {
            entry.node =
                merge_tables(arena, present->node, entry.node, style_within(style, entry.key));
        }
        *present = entry;
    }
    return merged;
}

/* A zone's terrain has one source, so giving any replaces the one inherited. */
static const fr_node *without_replaced_terrain(fr_arena *arena, const fr_node *lower,
                                               const fr_node *upper)
{
    if (!fr_node_get(upper, "map") && !fr_node_get(upper, "size") && !fr_node_get(upper, "rows")) {
        return lower;
    }
    fr_node *rest = fr_node_copy(arena, lower);
    fr_node_remove(rest, "map");
    fr_node_remove(rest, "size");
    fr_node_remove(rest, "rows");
    if (!fr_node_get(upper, "map")) {
        fr_node_remove(rest, "map_names");
    }
    return rest;
}

fr_node *fr_merge(fr_arena *arena, fray_kind kind, const fr_node *lower, const fr_node *upper)
{
    if (kind == FRAY_KIND_ZONE) {
        lower = without_replaced_terrain(arena, lower, upper);
    }
    return merge_tables(arena, lower, upper, KEYS_OF_DEFINITION);
}
