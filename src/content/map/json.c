/* Reads Tiled's JSON with jansson. */
#include "content/base/text.h"
#include "content/map/syntax.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

/* jansson records no source positions, but keeps order: the nth object starts at the nth `{`. */
typedef struct converter {
    fr_arena *arena;
    const char *next;
    fray_place place;
} converter;

static void advance(converter *state)
{
    unsigned char byte = (unsigned char)*state->next++;
    state->place.line += byte == '\n';
    state->place.column = byte == '\n' ? 1 : state->place.column + ((byte & 0xC0) != 0x80);
}

static fray_place skip_to_next_object(converter *state)
{
    for (bool is_quoted = false; is_quoted || *state->next != '{'; advance(state)) {
        if (*state->next == '\\') {
            advance(state);
        } else if (*state->next == '"') {
            is_quoted = !is_quoted;
        }
    }
    fray_place brace = state->place;
    advance(state);
    return brace;
}

static bool is_cell(const json_t *value)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

/* Null if the array holds anything else. */
static fr_node *convert_cells(fr_arena *arena, const json_t *array, fray_place place)
{
    fr_node *node = fr_node_create(arena, FR_NODE_CELLS, place);
    node->cells.count = json_array_size(array);
    node->cells.items = FR_ARENA_NEW(arena, uint32_t, node->cells.count);
    for (size_t i = 0; i < node->cells.count; i++) {
        if (!is_cell(json_array_get(array, i))) {
            return NULL;
        }
        node->cells.items[i] = (uint32_t)json_number_value(json_array_get(array, i));
    }
    return node;
}

static fr_node *convert(converter *state, json_t *value, fray_place place);

static fr_node *convert_object(converter *state, json_t *object)
{
    fray_place place = skip_to_next_object(state);
    fr_node *table = fr_node_create(state->arena, FR_NODE_TABLE, place);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        bool is_data = strcmp(key, "data") == 0 && json_is_array(value);
        fr_node *node = is_data ? convert_cells(state->arena, value, place) : NULL;
        if (!json_is_null(value)) {
            fr_entry entry = {fr_arena_copy(state->arena, key, strlen(key)), place,
                              node ? node : convert(state, value, place)};
            fr_node_append(state->arena, table, entry);
        }
    }
    return table;
}

/* Values other than objects take the source position of the enclosing object. */
static fr_node *convert(converter *state, json_t *value, fray_place place)
{
    fr_arena *arena = state->arena;
    if (json_is_object(value)) {
        return convert_object(state, value);
    }
    if (json_is_string(value)) {
        const char *text =
            fr_arena_copy(arena, json_string_value(value), json_string_length(value));
        return fr_node_create_string(arena, text, place);
    }
    fr_node_type type = json_is_number(value) ? FR_NODE_NUMBER : FR_NODE_BOOLEAN;
    fr_node *node = fr_node_create(arena, json_is_array(value) ? FR_NODE_ARRAY : type, place);
    node->number = json_is_true(value) ? 1 : json_number_value(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        fr_node_append(arena, node,
                       (fr_entry){NULL, place, convert(state, json_array_get(value, i), place)});
    }
    return node;
}

static void release(void *root)
{
    json_decref(root);
}

fr_node *fr_tiled_parse_json(fr_loader *loader, const fray_file *file)
{
    size_t mark = fr_text_bom_size(file->data, file->size);
    json_error_t error;
    json_t *root = json_loadb(file->data + mark, file->size - mark,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!root) {
        if (json_error_code(&error) == json_error_out_of_memory) {
            fr_arena_out_of_memory(&loader->arena);
        }
        fray_place place = {file->path, error.line > 0 ? (uint32_t)error.line : 0,
                            error.column > 0 ? (uint32_t)error.column : 1};
        if (json_error_code(&error) == json_error_stack_overflow) {
            fr_report_error(loader, place, "this is nested deeper than the limit of %d",
                            FRAY_MAX_CONTENT_NESTING);
        } else {
            fr_report_error(loader, place, "syntax error in JSON: %s", error.text);
        }
        return NULL;
    }
    fr_arena_hold(&loader->arena, release, root);
    converter state = {&loader->arena, file->data + mark, {file->path, 1, 1}};
    fr_node *tree = convert(&state, root, state.place);
    fr_arena_release(&loader->arena);
    return tree;
}
