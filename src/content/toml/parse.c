/* Turns TOML into a tree of nodes, and explains common syntax mistakes. */
#include "content/toml/parse.h"

#include "content/base/text.h"
#include "content/toml/bridge.h"
#include "content/toml/precheck.h"

#include <ctype.h>
#include <string.h>

#define SYNTAX_ERROR "syntax error"
/* How often parsing starts again after an error. */
#define MAX_RESTARTS 20

typedef struct builder {
    fr_arena *arena;
    const char *path;
    const fr_toml_item *next;
    fr_toml_result result;
} builder;

static fray_place place_of(const builder *build, fr_toml_position position)
{
    return (fray_place){build->path, position.line, position.column};
}

/* C strings cannot hold U+0000, so it becomes a question mark. */
static const char *copy_text(fr_arena *arena, const char *text, size_t length)
{
    if (!text) {
        return NULL;
    }
    char *copy = fr_arena_copy(arena, text, length);
    for (size_t at = strlen(copy); at < length; at += strlen(copy + at)) {
        copy[at] = '?';
    }
    return copy;
}

static fr_node *build_node(builder *build, int depth)
{
    static const fr_node_type types[] = {
        [FR_TOML_TABLE] = FR_NODE_TABLE,     [FR_TOML_ARRAY] = FR_NODE_ARRAY,
        [FR_TOML_STRING] = FR_NODE_STRING,   [FR_TOML_NUMBER] = FR_NODE_NUMBER,
        [FR_TOML_BOOLEAN] = FR_NODE_BOOLEAN, [FR_TOML_DATE] = FR_NODE_DATE,
    };
    const fr_toml_item *item = build->next++;
    fr_node *node = fr_node_create(build->arena, types[item->type], place_of(build, item->begin));
    node->end_line = item->end.line;
    node->end_column = item->end.column;
    node->text = copy_text(build->arena, item->text, item->length);
    node->number = item->number;
    node->whole = item->whole;
    if (depth > FRAY_MAX_CONTENT_NESTING) {
        build->result.error = FR_TOO_DEEP_MESSAGE;
        build->result.error_place = node->place;
    }
    for (size_t i = 0; i < item->count && !build->result.error; i++) {
        const fr_toml_item *member = build->next;
        fr_entry entry = {.key = copy_text(build->arena, member->key, member->key_length),
                          .place = place_of(build, member->key_at)};
        entry.node = build_node(build, depth + 1);
        fr_node_append(build->arena, node, entry);
    }
    return node;
}

static fray_place place_of_offset(const char *path, const char *text, size_t offset)
{
    fray_place place = {path, 1, 1};
    size_t line_start = 0;
    for (size_t at = 0; at < offset; at++) {
        if (text[at] == '\n') {
            place.line++;
            line_start = at + 1;
        }
    }
    place.column += (uint32_t)fr_text_character_count(text + line_start, offset - line_start);
    return place;
}

/* The text from a position on. */
static const char *text_at(const char *text, fr_toml_position position)
{
    for (uint32_t line = 1; line < position.line && strchr(text, '\n'); line++) {
        text = strchr(text, '\n') + 1;
    }
    for (uint32_t column = 1; column < position.column && *text; column++) {
        text += fr_text_character_size(text, strnlen(text, 4));
    }
    return text;
}

static const char *hint_for(const char *parser_error, const char *text)
{
    /* A row matches if the parser's error contains `parser_error` and the source at the error
     * begins with `text`. The first match wins. */
    static const struct {
        const char *parser_error, *text, *hint;
    } hints[] = {
        {"", "“", "use straight quotes, not curly ones"},
        {"", "‘", "use straight quotes, not curly ones"},
        {"", "\xC2\xA0", "this is a no-break space; type an ordinary one"},
        {"", "−", "use a plain hyphen for the minus sign"},
        {"root table", "`", "take out the ``` lines that came with the example"},
        {"expected '='", ":", "a key is followed by ="},
        {"expected 'true'", "T", "true is written in lower case, and text needs quotes"},
        {"expected 'false'", "F", "false is written in lower case, and text needs quotes"},
        {"value type", "]", NULL},
        {"value type", "}", NULL},
        {"value type", "", "text needs quotes around it"},
        {"boolean: expected", "", "text needs quotes around it"},
        {"expected 'inf'", "", "text needs quotes around it"},
        {"expected 'nan'", "", "text needs quotes around it"},
        {"expected decimal digit", ".", "a decimal has a digit on each side of its point"},
        {"", "%", "write a share as a decimal: 0.5 for 50%"},
        {"expected digit", "", "a number has no unit; times are seconds"},
        {"comment or whitespace", ",", "a decimal has a point, and a list has square brackets"},
        {"unknown escape sequence", "", "write a backslash twice, or use / in a path"},
        {"table header: expected ']'", "", "an id with spaces or accents needs quotes"},
        {"dangling comma", "", "a { table } has no comma at its end"},
        {"inline table: expected", "\n", "a { table } stays on one line"},
        {"inline table: expected", "\r", "a { table } stays on one line"},
    };
    for (size_t i = 0; i < FR_COUNT_OF(hints); i++) {
        if (strstr(parser_error, hints[i].parser_error) &&
            strncmp(text, hints[i].text, strlen(hints[i].text)) == 0) {
            return hints[i].hint;
        }
    }
    bool is_foreign_key = (unsigned char)*text >= 0x80 && strstr(parser_error, "key");
    return is_foreign_key ? "a key with accents or in another script needs quotes" : NULL;
}

/* The size in bytes of the first two characters, or 0 if there are fewer. */
static size_t two_characters(const char *text)
{
    size_t first = *text ? fr_text_character_size(text, strlen(text)) : 0;
    return text[first] ? first + fr_text_character_size(text + first, strlen(text + first)) : 0;
}

/*
 * In an error that names a key, toml++ repeats the two characters after each opening quote, which
 * it read ahead: "cannot redefine existing table 'mob."ReReaper"'". This takes the repeats out.
 */
static const char *repair_quoted_keys(fr_arena *arena, const char *parser_error)
{
    char *text = fr_arena_copy(arena, parser_error, strlen(parser_error));
    char *at = strstr(text, "existing") ? strchr(text, '\'') : NULL;
    while (at && (at = strpbrk(at + 1, "'\""))) {
        char quote = *at++;
        size_t size = two_characters(at);
        if (strncmp(at, at + size, size) == 0) {
            memmove(at, at + size, strlen(at + size) + 1);
        }
        while (*at && *at != quote) {
            at += quote == '"' && *at == '\\' && at[1] ? 2 : 1;
        }
        at = *at ? at : NULL;
    }
    return text;
}

static const char *explain(fr_arena *arena, const char *parser_error, const char *text)
{
    static const char opening[] = "Error while parsing ";
    bool has_context = strncmp(parser_error, opening, strlen(opening)) == 0;
    const char *message =
        has_context ? fr_arena_format(arena, SYNTAX_ERROR " in %s", parser_error + strlen(opening))
                    : fr_arena_format(arena, SYNTAX_ERROR ": %s", parser_error);
    const char *hint = hint_for(parser_error, text);
    return hint ? fr_arena_format(arena, "%s (%s)", message, hint) : message;
}

fr_toml_result fr_toml_parse(fr_arena *arena, const fray_file *file)
{
    size_t bom = fr_text_bom_size(file->data, file->size);
    size_t offset = 0;
    const char *problem = fr_toml_precheck(file->data + bom, file->size - bom, &offset);
    if (problem) {
        return (fr_toml_result){NULL, problem,
                                place_of_offset(file->path, file->data + bom, offset)};
    }
    fr_toml_document *document = fr_toml_document_parse(file->data, file->size);
    if (!document) {
        fr_arena_out_of_memory(arena);
    }
    fr_arena_hold(arena, fr_toml_document_destroy, document);
    builder build = {.arena = arena, .path = file->path, .next = fr_toml_document_items(document)};
    fr_toml_position at;
    const char *parser_error = fr_toml_document_error(document, &at);
    if (parser_error) {
        build.result.error =
            explain(arena, repair_quoted_keys(arena, parser_error), text_at(file->data + bom, at));
        build.result.error_place = place_of(&build, at);
    } else {
        fr_node *root = build_node(&build, 0);
        build.result.root = build.result.error ? NULL : root;
    }
    fr_arena_release(arena);
    return build.result;
}

/* Whether a line starts a table header or a key, rather than continuing a multi-line value. */
static bool starts_statement(const char *line)
{
    static const char key[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-. ";
    const char *name = line + strspn(line, "[");
    return isalpha((unsigned char)*name) && (name > line || name[strspn(name, key)] == '=');
}

/* Error recovery: skips to the next statement after the error. Returns the lines skipped. */
static uint32_t skip_past(fray_file *rest, uint32_t error_line)
{
    uint32_t skipped = 0;
    while (rest->size > 0 && (skipped < error_line || !starts_statement(rest->data))) {
        const char *end = memchr(rest->data, '\n', rest->size);
        size_t length = end ? (size_t)(end + 1 - rest->data) : rest->size;
        rest->data += length;
        rest->size -= length;
        skipped++;
    }
    return skipped;
}

static bool is_syntax_error(const char *error)
{
    return error && strncmp(error, SYNTAX_ERROR, strlen(SYNTAX_ERROR)) == 0;
}

void fr_toml_report(fr_loader *loader, const fray_file *file, fr_toml_result failure)
{
    fr_report_error(loader, failure.error_place, "%s", failure.error);
    fray_file rest = *file;
    uint32_t skipped = 0;
    for (int i = 0; i < MAX_RESTARTS && is_syntax_error(failure.error); i++) {
        skipped += skip_past(&rest, failure.error_place.line);
        failure = fr_toml_parse(&loader->arena, &rest);
        /* Without the header above them, keys can seem to clash with tables. */
        if (is_syntax_error(failure.error) && strstr(failure.error, "existing")) {
            failure.error_place.line--;
        } else if (is_syntax_error(failure.error)) {
            fray_place place = failure.error_place;
            place.line += skipped;
            fr_report_error(loader, place, "%s", failure.error);
        }
    }
}

/* Reads one part of a header, bare or quoted, and moves past it and the dot after it. */
static const char *read_header_part(fr_arena *arena, const char **text)
{
    const char *start = *text + strspn(*text, " \t");
    const char *ends = ".]\r\n";
    if (*start == '"' || *start == '\'') {
        ends = *start++ == '"' ? "\"\n" : "'\n";
    }
    size_t length = strcspn(start, ends);
    *text = start + length + strspn(start + length, "\"' \t");
    *text += **text == '.';
    return fr_arena_copy(arena, start, length);
}

static void outline_header(fr_arena *arena, fr_node *root, const char *text, fray_place place)
{
    const char *kind = read_header_part(arena, &text);
    const char *id = read_header_part(arena, &text);
    fr_node *table = fr_node_create(arena, FR_NODE_TABLE, place);
    if (*id) {
        fr_node_append(arena, table,
                       (fr_entry){id, place, fr_node_create(arena, FR_NODE_TABLE, place)});
    }
    fr_node_append(arena, root, (fr_entry){kind, place, table});
}

fr_node *fr_toml_outline(fr_arena *arena, const fray_file *file)
{
    fray_place place = {file->path, 1, 1};
    fr_node *root = fr_node_create(arena, FR_NODE_TABLE, place);
    root->has_error = true;
    const char *line = file->data + fr_text_bom_size(file->data, file->size);
    for (; *line; place.line++) {
        line += strspn(line, " \t");
        if (*line == '[') {
            outline_header(arena, root, line + strspn(line, "["), place);
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return root;
}
