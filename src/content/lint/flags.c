/* Finds flags that are read but never set, which usually means a misspelt name. */
#include "content/lint/lint.h"

#include <ctype.h>
#include <string.h>

typedef enum usage {
    USAGE_NONE,
    USAGE_READ,
    USAGE_SET
} usage;

typedef struct flag_read {
    const char *name;
    fray_place place;
} flag_read;

typedef struct flag_usage {
    fr_arena *arena;
    fr_dict set;
    FR_ARENA_LIST(flag_read) reads;
} flag_usage;

static bool is_word(const char *start, size_t length, const char *word)
{
    return length == strlen(word) && strncmp(start, word, length) == 0;
}

/* Whether the function called at the opening bracket `end` reads a flag or sets one. */
static usage usage_of(const char *text, size_t end)
{
    while (end > 0 && text[end - 1] == ' ') {
        end--;
    }
    size_t start = end;
    while (start > 0 && (isalnum((unsigned char)text[start - 1]) || text[start - 1] == '_')) {
        start--;
    }
    const char *name = text + start;
    if (is_word(name, end - start, "set_flag") || is_word(name, end - start, "add_flag")) {
        return USAGE_SET;
    }
    return is_word(name, end - start, "flag") ? USAGE_READ : USAGE_NONE;
}

static void note_set(flag_usage *flags, const char *name)
{
    fr_dict_put(flags->arena, &flags->set, name, flags);
}

/* Returns the offset of the closing quote. */
static size_t note_quoted(flag_usage *flags, const fr_node *source, size_t opening, usage use)
{
    const char *text = source->text;
    size_t end = opening + 1;
    while (text[end] && text[end] != text[opening]) {
        end += text[end] == '\\' && text[end + 1] ? 2 : 1;
    }
    const char *name = fr_arena_copy(flags->arena, text + opening + 1, end - opening - 1);
    if (use == USAGE_SET) {
        note_set(flags, name);
    } else if (use == USAGE_READ) {
        *FR_ARENA_PUSH(flags->arena, &flags->reads) =
            (flag_read){name, fr_node_place_within(source, opening)};
    }
    return text[end] ? end : end - 1;
}

/* Scans up to a call's closing bracket. The text has already compiled, so recursion is bounded. */
static size_t scan_call(flag_usage *flags, const fr_node *source, size_t at, usage use)
{
    const char *text = source->text;
    for (; text[at] && text[at] != ')'; at += text[at] != 0) {
        if (text[at] == '(') {
            at = scan_call(flags, source, at + 1, usage_of(text, at));
        } else if (text[at] == '\'' || text[at] == '"') {
            at = note_quoted(flags, source, at, use);
        }
    }
    return at;
}

static void scan_value(flag_usage *flags, const char *key, const fr_node *node)
{
    bool is_expression =
        strcmp(key, "condition") == 0 || strcmp(key, "action") == 0 || strcmp(key, "that") == 0;
    if (node->type == FR_NODE_STRING && is_expression) {
        scan_call(flags, node, 0, USAGE_NONE);
    } else if (node->type == FR_NODE_STRING && strcmp(key, "flag") == 0) {
        note_set(flags, node->text);
    }
    for (size_t i = 0; i < fr_node_count(node) && strcmp(key, "custom") != 0; i++) {
        const fr_entry *entry = &node->entries.items[i];
        if (entry->key && strcmp(key, "flags") == 0) {
            note_set(flags, entry->key);
        }
        scan_value(flags, entry->key ? entry->key : key, entry->node);
    }
}

static void scan_table(flag_usage *flags, const fr_node *table)
{
    if (table) {
        scan_value(flags, "", table);
    }
}

void fr_lint_flags(fr_registry *registry, const fr_node *scenario)
{
    fr_loader *loader = registry->loader;
    flag_usage flags = {.arena = &loader->arena};
    for (int kind = 0; kind < FR_KIND_COUNT; kind++) {
        for (const fr_definition *at = registry->by_kind[kind].first; at; at = at->next) {
            scan_table(&flags, at->table);
        }
    }
    scan_table(&flags, fr_node_get(scenario, "step"));
    scan_table(&flags, fr_node_get(scenario, "expect"));
    for (size_t i = 0; i < flags.reads.count; i++) {
        const flag_read *read = &flags.reads.items[i];
        if (!fr_dict_find(&flags.set, read->name)) {
            const char *suggestion = fr_suggest_name(loader, &flags.set, read->name);
            fr_report_warning(
                loader, read->place,
                "the flag `%s` is always 0: no action sets it, and no creature has it "
                "in `flags`",
                read->name)
                ->suggestion = suggestion;
        }
    }
}
