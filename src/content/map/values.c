/* Reads single values out of Tiled's files, however they are spelt. */
#include "content/base/text.h"
#include "content/map/reader.h"
#include "content/map/syntax.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Above every global tile id, and far beyond any position that means something. */
#define MAX_NUMBER 1e10

enum {
    MAX_PATTERN_LENGTH = 255
};

static const fr_node *parse(fr_loader *loader, const char *path, fray_place wanted_at)
{
    const fray_file *file = fr_files_read(loader, path, FRAY_MAX_MAP_FILE_SIZE, wanted_at);
    if (!file) {
        return NULL;
    }
    const char *text = file->data + fr_text_bom_size(file->data, file->size);
    char first = text[strspn(text, " \t\r\n")];
    bool is_utf16 = (unsigned char)first >= 0xFE;
    if (first != '{' && first != '<' && !is_utf16) {
        fr_report_error(loader, (fray_place){path, 1, 1},
                        "this is not one of Tiled's files: it is %s",
                        file->size ? "neither XML nor a JSON object" : "empty");
        return NULL;
    }
    if (is_utf16 && memchr(text, '{', file->size < 4 ? file->size : 4)) {
        fr_report_error(loader, (fray_place){path, 1, 1},
                        "this file is in UTF-16; save it as UTF-8");
        return NULL;
    }
    return first == '{' ? fr_tiled_parse_json(loader, file) : fr_tiled_parse_xml(loader, file);
}

const fr_node *fr_tiled_read(fr_loader *loader, const char *path, const char *type,
                             fray_place wanted_at)
{
    const fr_node *root = parse(loader, path, wanted_at);
    const char *found = fr_node_get_text(root, "type");
    if (found && strcmp(found, type) != 0) {
        fr_report_error(loader, root->place, "this is a `%s`, where a Tiled %s was expected", found,
                        type);
        return NULL;
    }
    return root;
}

double fr_tiled_number(fr_loader *loader, const fr_node *value, const char *key, double fallback)
{
    if (!value) {
        return fallback;
    }
    double number = value->number;
    const char *end =
        value->type == FR_NODE_STRING ? fr_text_read_number(value->text, &number) : NULL;
    if (value->type != FR_NODE_NUMBER && (!end || end[strspn(end, " \t\r\n")])) {
        fr_report_error(loader, value->place, "`%s` must be a number, not `%s`", key,
                        value->text ? value->text : fr_node_type_name(value));
        return fallback;
    }
    if (fabs(number) > MAX_NUMBER) {
        fr_report_error(loader, value->place, "`%s` is too large: %g", key, number);
        return fallback;
    }
    return number;
}

int32_t fr_tiled_integer(fr_loader *loader, const fr_node *table, const char *key, int32_t min,
                         int32_t max, int32_t fallback)
{
    double number = fr_tiled_number(loader, fr_node_get(table, key), key, NAN);
    if (isnan(number)) {
        return fallback;
    }
    if (number < min || number > max || number != floor(number)) {
        fr_report_error(loader, table->place,
                        "`%s` must be a whole number from %d to the limit of %d, not %.15g", key,
                        min, max, number);
        return fallback;
    }
    return (int32_t)number;
}

bool fr_tiled_is_true(const fr_node *value)
{
    if (fr_node_is(value, FR_NODE_STRING)) {
        return fray_id_compare(value->text, "true") == 0 || strcmp(value->text, "1") == 0;
    }
    /* XML marks a shape with an element, where JSON has `true`. */
    return value && (value->number != 0 || value->type == FR_NODE_TABLE);
}

double fr_tiled_number_or(const fr_node *table, const char *key, double fallback)
{
    const fr_node *value = fr_node_get(table, key);
    double number = fr_node_is(value, FR_NODE_NUMBER) ? value->number : NAN;
    if (fr_node_is(value, FR_NODE_STRING) && !fr_text_read_number(value->text, &number)) {
        return fallback;
    }
    return fabs(number) <= INT32_MAX ? number : fallback;
}

uint32_t fr_tiled_color_or(const fr_node *table, const char *key, uint32_t fallback)
{
    const char *text = fr_node_get_text(table, key);
    const char *digits = text ? text + (*text == '#') : "";
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        return fallback;
    }
    return (uint32_t)strtoul(digits, NULL, 16) | (count == 6 ? 0xFF000000U : 0);
}

const char *fr_tiled_text(fr_arena *arena, const fr_node *value)
{
    if (fr_node_is(value, FR_NODE_NUMBER)) {
        return fr_arena_format(arena, "%.0f", value->number);
    }
    return fr_node_is(value, FR_NODE_STRING) && *value->text ? value->text : NULL;
}

const char *fr_tiled_type(const fr_node *table)
{
    const char *type = fr_node_get_text(table, "type");
    type = type && *type ? type : fr_node_get_text(table, "class");
    return type && *type ? type : NULL;
}

const fr_node *fr_tiled_property(const fr_node *table, fr_name_list names)
{
    const fr_node *properties = fr_node_get(table, "properties");
    for (size_t wanted = 0; wanted < names.count; wanted++) {
        for (size_t i = 0; i < fr_node_count(properties); i++) {
            /* Before Tiled 1.2, JSON had a plain table of them. */
            const fr_entry *entry = &properties->entries.items[i];
            const char *name = entry->key ? entry->key : fr_node_get_text(entry->node, "name");
            if (fr_tiled_matches((fr_name_list){&names.items[wanted], 1}, name)) {
                return entry->key ? entry->node : fr_node_get(entry->node, "value");
            }
        }
    }
    return NULL;
}

/* Comparing by byte length is safe: case folding of ids never changes a character's size. */
static bool matches_at(const char *name, const char *wanted, size_t length)
{
    char part[MAX_PATTERN_LENGTH + 1] = {0};
    memcpy(part, name, length);
    return fray_id_compare(part, wanted) == 0;
}

static bool matches(const char *pattern, const char *name)
{
    bool has_any_start = *pattern == '*';
    size_t length = strlen(pattern + has_any_start);
    bool has_any_end = length > 0 && pattern[has_any_start + length - 1] == '*';
    length -= has_any_end;
    size_t name_length = strlen(name);
    if (length > MAX_PATTERN_LENGTH || length > name_length) {
        return false;
    }
    char wanted[MAX_PATTERN_LENGTH + 1] = {0};
    memcpy(wanted, pattern + has_any_start, length);
    size_t last = has_any_start ? name_length - length : 0;
    for (size_t at = has_any_end ? 0 : name_length - length; at <= last; at++) {
        if (matches_at(name + at, wanted, length)) {
            return true;
        }
    }
    return false;
}

bool fr_tiled_matches(fr_name_list patterns, const char *name)
{
    for (size_t i = 0; name && i < patterns.count; i++) {
        if (patterns.items[i] && matches(patterns.items[i], name)) {
            return true;
        }
    }
    return false;
}

fray_tile fr_tiled_obstacle(fr_name_list low, fr_name_list wall, const char *name)
{
    if (fr_tiled_matches(low, name)) {
        return FRAY_TILE_LOW;
    }
    return fr_tiled_matches(wall, name) ? FRAY_TILE_WALL : FRAY_TILE_OPEN;
}
