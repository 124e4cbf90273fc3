/* Building and searching the tree of a parsed file. */
#include "content/base/node.h"

#include "content/base/text.h"

#include <string.h>

fr_node *fr_node_create(fr_arena *arena, fr_node_type type, fray_place place)
{
    fr_node *node = FR_ARENA_NEW(arena, fr_node, 1);
    node->type = type;
    node->place = place;
    return node;
}

fr_node *fr_node_create_string(fr_arena *arena, const char *text, fray_place place)
{
    fr_node *node = fr_node_create(arena, FR_NODE_STRING, place);
    node->text = text;
    return node;
}

fr_node *fr_node_copy(fr_arena *arena, const fr_node *node)
{
    fr_node *copy = fr_node_create(arena, node->type, node->place);
    copy->has_error = node->has_error;
    copy->entries.items = fr_arena_reserve(arena, NULL, &copy->entries.capacity,
                                           node->entries.count, sizeof(fr_entry));
    for (size_t i = 0; i < node->entries.count; i++) {
        fr_node_append(arena, copy, node->entries.items[i]);
    }
    return copy;
}

bool fr_node_is(const fr_node *node, fr_node_type type)
{
    return node && node->type == type;
}

fr_entry *fr_node_entry(const fr_node *table, const char *key)
{
    for (size_t i = 0; fr_node_is(table, FR_NODE_TABLE) && i < table->entries.count; i++) {
        if (strcmp(table->entries.items[i].key, key) == 0) {
            return &table->entries.items[i];
        }
    }
    return NULL;
}

fr_node *fr_node_get(const fr_node *table, const char *key)
{
    const fr_entry *entry = fr_node_entry(table, key);
    return entry ? entry->node : NULL;
}

const char *fr_node_get_text(const fr_node *table, const char *key)
{
    const fr_node *node = fr_node_get(table, key);
    return fr_node_is(node, FR_NODE_STRING) ? node->text : NULL;
}

fr_node *fr_node_at(const fr_node *array, size_t index)
{
    return index < fr_node_count(array) ? array->entries.items[index].node : NULL;
}

size_t fr_node_count(const fr_node *node)
{
    bool has_entries = fr_node_is(node, FR_NODE_TABLE) || fr_node_is(node, FR_NODE_ARRAY);
    return has_entries ? node->entries.count : 0;
}

void fr_node_append(fr_arena *arena, fr_node *container, fr_entry entry)
{
    *FR_ARENA_PUSH(arena, &container->entries) = entry;
}

void fr_node_set(fr_arena *arena, fr_node *table, fr_entry entry)
{
    fr_entry *present = fr_node_entry(table, entry.key);
    if (present) {
        *present = entry;
    } else {
        fr_node_append(arena, table, entry);
    }
}

fr_entry fr_node_remove(fr_node *table, const char *key)
{
    fr_entry *present = fr_node_entry(table, key);
    if (!present) {
        return (fr_entry){0};
    }
    fr_entry removed = *present;
    const fr_entry *end = table->entries.items + --table->entries.count;
    memmove(present, present + 1, (size_t)(end - present) * sizeof *present);
    return removed;
}

const char *fr_node_type_name(const fr_node *node)
{
    static const char *const names[] = {
        [FR_NODE_TABLE] = "a table", [FR_NODE_ARRAY] = "a list",
        [FR_NODE_STRING] = "text",   [FR_NODE_NUMBER] = "a number",
        [FR_NODE_DATE] = "a date",   [FR_NODE_BOOLEAN] = "true or false",
        [FR_NODE_CELLS] = "a list",
    };
    return names[node->type];
}

static fray_place place_within_lines(const fr_node *string, size_t offset)
{
    const char *text = string->text;
    uint32_t lines_after = 0;
    for (const char *end = strchr(text + offset, '\n'); end; end = strchr(end + 1, '\n')) {
        lines_after++;
    }
    size_t start = offset;
    while (start > 0 && text[start - 1] != '\n') {
        start--;
    }
    fray_place place = string->place;
    if (lines_after > string->end_line - place.line) {
        return place;
    }
    uint32_t line = string->end_line - lines_after;
    uint32_t first_column = line == place.line ? place.column + 3 : 1;
    place.line = line;
    place.column = first_column + (uint32_t)fr_text_character_count(text + start, offset - start);
    return place;
}

fray_place fr_node_place_within(const fr_node *string, size_t offset)
{
    fray_place place = string->place;
    if (string->type != FR_NODE_STRING || offset > strlen(string->text) || place.line == 0) {
        return place;
    }
    if (string->end_line > place.line) {
        return place_within_lines(string, offset);
    }
    size_t length = fr_text_character_count(string->text, strlen(string->text));
    if (string->end_column == place.column + length + 2) {
        place.column += 1 + (uint32_t)fr_text_character_count(string->text, offset);
    }
    return place;
}
