/* Reads every string of the content once, so that a check can ask what is used anywhere. */
#include "content/lint/lint.h"

#include <ctype.h>
#include <string.h>

/* Texts whose `${...}` the engine fills in, and texts that it passes on as they are. */
static const char *const filled_keys[] = {"description", "refusal", "telegraph", "text", NULL};
static const char *const plain_keys[] = {"name", "plural", "icon", "sound", "graphic", NULL};

/* A walk through one definition. */
typedef struct walk {
    fr_linter *lint;
    const fr_definition *owner;
    bool is_on_entry;
    bool is_in_action;
} walk;

/* An expression: a whole string, or a part that starts at `offset` in it. */
typedef struct expression {
    const fr_node *source;
    const char *text;
    size_t offset;
} expression;

static bool is_among(const char *const *keys, const char *key)
{
    while (*keys && strcmp(*keys, key) != 0) {
        keys++;
    }
    return *keys != NULL;
}

/* In a dictionary of dictionaries. `name` may be null. */
static void index_put(fr_arena *arena, fr_dict *index, const char *word, const char *name)
{
    fr_dict *names = fr_dict_find(index, word);
    if (!names) {
        names = FR_ARENA_NEW(arena, fr_dict, 1);
        fr_dict_put(arena, index, word, names);
    }
    if (name) {
        fr_dict_put(arena, names, name, names);
    }
}

static bool index_has(const fr_dict *index, const char *word, const char *name)
{
    const fr_dict *names = fr_dict_find(index, word);
    return names && (!name || fr_dict_find(names, name));
}

bool fr_lint_is_called(const fr_linter *lint, const char *function, const char *argument)
{
    return index_has(&lint->arguments, function, argument);
}

bool fr_lint_is_written(const fr_linter *lint, const char *key, const char *value)
{
    return index_has(&lint->values, key, value);
}

fray_place fr_lint_call_place(const fr_lint_call *call)
{
    return fr_node_place_within(call->source, call->offset);
}

static void note_call(walk at, expression in, size_t offset, const char *function,
                      const char *argument)
{
    fr_arena *arena = &at.lint->loader->arena;
    index_put(arena, &at.lint->arguments, function, argument);
    *FR_ARENA_PUSH(arena, &at.lint->calls) =
        (fr_lint_call){function, argument, in.source, in.offset + offset, at.owner, at.is_on_entry};
}

/* Notes the call whose bracket opens here, and returns its function. A plain bracket has none. */
static const char *read_function(walk at, expression in, size_t bracket)
{
    size_t end = bracket;
    while (end > 0 && in.text[end - 1] == ' ') {
        end--;
    }
    size_t start = end;
    while (start > 0 && (isalnum((unsigned char)in.text[start - 1]) || in.text[start - 1] == '_')) {
        start--;
    }
    if (start == end) {
        return NULL;
    }
    const char *function = fr_arena_copy(&at.lint->loader->arena, in.text + start, end - start);
    note_call(at, in, start, function, NULL);
    return function;
}

/* The text that is quoted at `*position`, which moves past the closing quote. */
static const char *read_quoted(fr_arena *arena, const char *text, size_t *position)
{
    size_t start = *position + 1;
    size_t end = start;
    while (text[end] && text[end] != text[start - 1]) {
        end += text[end] == '\\' && text[end + 1] ? 2 : 1;
    }
    *position = end + (text[end] != 0);
    char *quoted = FR_ARENA_NEW(arena, char, end - start + 1);
    for (size_t from = start, to = 0; from < end; from++) {
        from += text[from] == '\\' && from + 1 < end;
        quoted[to++] = text[from];
    }
    return quoted;
}

static void scan_filled_text(walk at, expression in);

/* Returns the length that it read: up to the end, or to a `}` that closes a text's `${`. */
static size_t scan_expression(walk at, expression in)
{
    /* The functions of the open brackets. No expression that compiles is nested deeper. */
    const char *functions[FRAY_MAX_CONTENT_NESTING + 1] = {0};
    size_t depth = 0;
    size_t position = 0;
    while (in.text[position] && in.text[position] != '}') {
        size_t start = position;
        if (in.text[start] == '\'' || in.text[start] == '"') {
            const char *quoted = read_quoted(&at.lint->loader->arena, in.text, &position);
            if (functions[depth]) {
                note_call(at, in, start, functions[depth], quoted);
            }
            if (at.is_in_action) {
                scan_filled_text(at, (expression){in.source, quoted, in.offset + start + 1});
            }
            continue;
        }
        if (in.text[start] == '(' && depth + 1 < FR_COUNT_OF(functions)) {
            const char *function = read_function(at, in, start);
            functions[depth + 1] = function ? function : functions[depth];
            depth++;
        }
        depth -= in.text[start] == ')' && depth > 0;
        position++;
    }
    return position;
}

static void scan_filled_text(walk at, expression in)
{
    at.is_in_action = false;
    fr_lint_filled_text(at.lint, in.source, in.offset, in.text);
    for (const char *next = strstr(in.text, "${"); next; next = strstr(next, "${")) {
        next += 2;
        next += scan_expression(
            at, (expression){in.source, next, in.offset + (size_t)(next - in.text)});
    }
}

/* Any string that is no text is scanned as an expression: an id or a choice has no calls to find.
 */
static void scan_string(walk at, const char *key, const fr_node *string)
{
    expression whole = {string, string->text, 0};
    if (is_among(filled_keys, key)) {
        scan_filled_text(at, whole);
    } else if (is_among(plain_keys, key)) {
        fr_lint_plain_text(at.lint, key, string);
    } else if (strcmp(key, "rows") != 0) {
        index_put(&at.lint->loader->arena, &at.lint->values, key, string->text);
        at.is_in_action = strcmp(key, "action") == 0 || strcmp(key, "reward") == 0;
        scan_expression(at, whole);
        if (at.is_in_action && !strchr(string->text, '(')) {
            /* An action with no arguments needs no brackets. */
            read_function(at, whole, strlen(string->text));
        }
    }
}

static void scan_value(walk at, const char *key, const fr_node *node)
{
    if (fr_node_is(node, FR_NODE_STRING)) {
        scan_string(at, key, node);
    }
    at.is_on_entry |= fr_lint_has(node, "on", "enter") && !fr_node_get(node, "region");
    for (size_t i = 0; i < fr_node_count(node) && strcmp(key, "custom") != 0; i++) {
        const fr_entry *entry = &node->entries.items[i];
        scan_value(at, entry->key ? entry->key : key, entry->node);
    }
}

void fr_lint_survey(fr_linter *lint)
{
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        for (const fr_definition *at = lint->registry->by_kind[kind].first; at; at = at->next) {
            scan_value((walk){.lint = lint, .owner = at}, "", at->table);
            const char *aura = kind == FRAY_KIND_ITEM ? fr_node_get_text(at->table, "aura") : NULL;
            if (aura) {
                fr_dict_put(&lint->loader->arena, &lint->worn_auras, aura, at->def);
            }
        }
    }
    scan_value((walk){.lint = lint}, "", fr_node_get(lint->scenario, "step"));
    scan_value((walk){.lint = lint}, "", fr_node_get(lint->scenario, "expect"));
}
