/* Parses with toml++, and lays the result out flat for C to read. */
#include "content/toml/bridge.h"

#include <toml++/toml.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <sstream>
#include <vector>

struct fr_toml_document {
    toml::table root;
    std::vector<fr_toml_item> items;
    std::deque<std::string> dates;
    std::string error;
    fr_toml_position error_at;
};

static fr_toml_position position_of(toml::source_position position)
{
    return {position.line, position.column};
}

static void describe_value(fr_toml_document &document, const toml::node &node, fr_toml_item &item)
{
    if (const auto *string = node.as_string()) {
        item.type = FR_TOML_STRING;
        item.text = string->get().data();
        item.length = string->get().size();
    } else if (const auto *integer = node.as_integer()) {
        item.type = FR_TOML_NUMBER;
        item.whole = integer->get();
        item.number = static_cast<double>(item.whole);
    } else if (const auto *decimal = node.as_floating_point()) {
        item.type = FR_TOML_NUMBER;
        item.number = decimal->get();
    } else if (const auto *boolean = node.as_boolean()) {
        item.type = FR_TOML_BOOLEAN;
        item.number = boolean->get() ? 1 : 0;
    } else {
        std::ostringstream written;
        written << toml::toml_formatter(node);
        const std::string &date = document.dates.emplace_back(written.str());
        item.type = FR_TOML_DATE;
        item.text = date.data();
        item.length = date.size();
    }
}

using member = std::pair<const toml::key *, const toml::node *>;

/* toml++ keeps a table sorted by key. */
static std::vector<member> members_as_written(const toml::table &table)
{
    std::vector<member> members;
    members.reserve(table.size());
    for (const auto &[key, node] : table) {
        members.emplace_back(&key, &node);
    }
    std::sort(members.begin(), members.end(), [](const member &a, const member &b) {
        return a.first->source().begin < b.first->source().begin;
    });
    return members;
}

static void flatten(fr_toml_document &document, const toml::key *key, const toml::node &node)
{
    fr_toml_item &item = document.items.emplace_back();
    item.begin = position_of(node.source().begin);
    item.end = position_of(node.source().end);
    item.key_at = key ? position_of(key->source().begin) : item.begin;
    item.key = key ? key->data() : nullptr;
    item.key_length = key ? key->length() : 0;
    if (const auto *table = node.as_table()) {
        item.type = FR_TOML_TABLE;
        item.count = table->size();
        for (const member &next : members_as_written(*table)) {
            flatten(document, next.first, *next.second);
        }
    } else if (const auto *array = node.as_array()) {
        item.type = FR_TOML_ARRAY;
        item.count = array->size();
        for (const toml::node &next : *array) {
            flatten(document, nullptr, next);
        }
    } else {
        describe_value(document, node, item);
    }
}

static void parse(fr_toml_document &document, std::string_view text)
{
    try {
        document.root = toml::parse(text);
        flatten(document, nullptr, document.root);
    } catch (const toml::parse_error &error) {
        document.error = error.description();
        document.error_at = position_of(error.source().begin);
    }
}

fr_toml_document *fr_toml_document_parse(const char *text, size_t size)
{
    try {
        auto document = std::make_unique<fr_toml_document>();
        parse(*document, {text, size});
        return document.release();
    } catch (const std::exception &) {
        return nullptr;
    }
}

void fr_toml_document_destroy(void *document)
{
    delete static_cast<fr_toml_document *>(document);
}

const char *fr_toml_document_error(const fr_toml_document *document, fr_toml_position *at)
{
    *at = document->error_at;
    return document->items.empty() ? document->error.c_str() : nullptr;
}

const fr_toml_item *fr_toml_document_items(const fr_toml_document *document)
{
    return document->items.data();
}
