/* Reads Tiled's XML with expat, into the shape that its JSON has. */
#include "content/base/text.h"
#include "content/map/syntax.h"

#include <expat.h>
#include <math.h>
#include <string.h>

enum {
    /* Room for an object and its properties inside the deepest layer, or one layer too many. */
    MAX_DEPTH = FRAY_MAX_CONTENT_NESTING + 8
};

typedef enum element_use {
    ELEMENT_LISTED, /* a table, added to its parent's list `key` */
    ELEMENT_MEMBER, /* a table, its parent's `key` */
    ELEMENT_MERGED, /* its attributes and children are its parent's */
    ELEMENT_IMAGE,
    ELEMENT_CELL
} element_use;

typedef struct element_rule {
    const char *name;
    const char *parent; /* null is any */
    element_use use;
    const char *key;
    const char *type;     /* the `type` that JSON gives it, or null */
    const char *text_key; /* where the text inside it goes, or null */
} element_rule;

/* The first match wins. Other elements are passed over, with all that they hold. */
static const element_rule rules[] = {
    {"tile", "data", ELEMENT_CELL, NULL, NULL, NULL},
    {"tile", "chunk", ELEMENT_CELL, NULL, NULL, NULL},
    {"tile", "tileset", ELEMENT_LISTED, "tiles", NULL, NULL},
    {"tileset", "template", ELEMENT_MEMBER, "tileset", NULL, NULL},
    {"tileset", "map", ELEMENT_LISTED, "tilesets", NULL, NULL},
    {"tileoffset", "tileset", ELEMENT_MEMBER, "tileoffset", NULL, NULL},
    {"image", NULL, ELEMENT_IMAGE, NULL, NULL, NULL},
    {"animation", "tile", ELEMENT_MERGED, NULL, NULL, NULL},
    {"frame", "animation", ELEMENT_LISTED, "animation", NULL, NULL},
    {"imagelayer", NULL, ELEMENT_LISTED, "layers", "imagelayer", NULL},
    {"objectgroup", "tile", ELEMENT_MEMBER, "objectgroup", NULL, NULL},
    {"objectgroup", NULL, ELEMENT_LISTED, "layers", "objectgroup", NULL},
    {"layer", NULL, ELEMENT_LISTED, "layers", "tilelayer", NULL},
    {"group", NULL, ELEMENT_LISTED, "layers", "group", NULL},
    {"data", "layer", ELEMENT_MERGED, NULL, NULL, "data"},
    {"chunk", "data", ELEMENT_LISTED, "chunks", NULL, "data"},
    {"object", "template", ELEMENT_MEMBER, "object", NULL, NULL},
    {"object", "objectgroup", ELEMENT_LISTED, "objects", NULL, NULL},
    {"polygon", "object", ELEMENT_MEMBER, "polygon", NULL, NULL},
    {"polyline", "object", ELEMENT_MEMBER, "polyline", NULL, NULL},
    {"ellipse", "object", ELEMENT_MEMBER, "ellipse", NULL, NULL},
    {"point", "object", ELEMENT_MEMBER, "point", NULL, NULL},
    {"text", "object", ELEMENT_MEMBER, "text", NULL, NULL},
    {"properties", NULL, ELEMENT_MERGED, NULL, NULL, NULL},
    {"property", "properties", ELEMENT_LISTED, "properties", NULL, "value"},
    {"objecttype", "objecttypes", ELEMENT_LISTED, "propertyTypes", "class", NULL},
    {"property", "objecttype", ELEMENT_LISTED, "members", NULL, NULL},
};

typedef struct frame {
    const char *name;
    const char *text_key;
    fr_node *table;
    FR_ARENA_LIST(char) text;
} frame;

typedef struct xml_reader {
    fr_loader *loader;
    XML_Parser parser;
    const fray_file *file;
    frame frames[MAX_DEPTH];
    size_t depth;
    size_t ignored_depth;
    fr_node *root;
    bool has_failed;
    bool is_out_of_memory;
    /* The arguments of the callback under way. */
    const char *text; /* an element's name, or some of the text inside it */
    size_t length;
    const char **attributes;
} xml_reader;

static fray_place here(const xml_reader *reader)
{
    return (fray_place){reader->file->path, (uint32_t)XML_GetCurrentLineNumber(reader->parser),
                        (uint32_t)XML_GetCurrentColumnNumber(reader->parser) + 1};
}

static void fail(xml_reader *reader, const char *message)
{
    fr_report_error(reader->loader, here(reader), "%s", message);
    reader->has_failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void add_text(xml_reader *reader, fr_node *table, const char *key, const char *text)
{
    fr_arena *arena = &reader->loader->arena;
    fr_node *node =
        fr_node_create_string(arena, fr_arena_copy(arena, text, strlen(text)), table->place);
    fr_node_append(arena, table,
                   (fr_entry){fr_arena_copy(arena, key, strlen(key)), node->place, node});
}

/* The parent's `key`, made if it has none of that type. */
static fr_node *member_of(fr_arena *arena, fr_node *parent, const char *key, fr_node_type type)
{
    fr_node *member = fr_node_get(parent, key);
    if (!fr_node_is(member, type)) {
        member = fr_node_create(arena, type, parent->place);
        fr_node_set(arena, parent, (fr_entry){key, member->place, member});
    }
    return member;
}

static void add_cell(xml_reader *reader, fr_node *holder, const char **attributes)
{
    double cell = 0;
    for (; *attributes; attributes += 2) {
        const char *end =
            strcmp(*attributes, "gid") == 0 ? fr_text_read_number(attributes[1], &cell) : "";
        if (!end || *end || cell < 0 || cell > UINT32_MAX || cell != floor(cell)) {
            fail(reader, "this `gid` is not a tile's id");
            return;
        }
    }
    fr_arena *arena = &reader->loader->arena;
    fr_node *data = member_of(arena, holder, "data", FR_NODE_CELLS);
    *FR_ARENA_PUSH(arena, &data->cells) = (uint32_t)cell;
}

/* JSON has no table for an image: its `width` is the owner's `imagewidth`, and so on. */
static void add_image(xml_reader *reader, fr_node *owner, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        const char *suffix = strcmp(*attributes, "source") == 0 ? "" : *attributes;
        const char *key = fr_arena_format(&reader->loader->arena, "image%s", suffix);
        add_text(reader, owner, strcmp(suffix, "trans") == 0 ? "transparentcolor" : key,
                 attributes[1]);
    }
}

static fr_node *open_table(xml_reader *reader, const element_rule *rule, fr_node *parent)
{
    if (rule->use == ELEMENT_MERGED) {
        return parent;
    }
    fr_arena *arena = &reader->loader->arena;
    fr_node *table = fr_node_create(arena, FR_NODE_TABLE, here(reader));
    if (rule->type) {
        add_text(reader, table, "type", rule->type);
    }
    if (!parent) {
        reader->root = table;
    } else if (rule->use == ELEMENT_MEMBER) {
        fr_node_set(arena, parent, (fr_entry){rule->key, table->place, table});
    } else {
        fr_node_append(arena, member_of(arena, parent, rule->key, FR_NODE_ARRAY),
                       (fr_entry){NULL, table->place, table});
    }
    return table;
}

static void enter(xml_reader *reader, const element_rule *rule, fr_node *parent,
                  const char **attributes)
{
    if (reader->depth == MAX_DEPTH) {
        fail(reader, "layers or properties are nested deeper than the limit of 64");
        return;
    }
    fr_node *table = open_table(reader, rule, parent);
    for (; *attributes; attributes += 2) {
        add_text(reader, table, attributes[0], attributes[1]);
    }
    reader->frames[reader->depth++] = (frame){rule->name, rule->text_key, table, {0}};
}

static const element_rule *find_rule(const char *name, const char *parent)
{
    for (size_t i = 0; i < FR_COUNT_OF(rules); i++) {
        if (strcmp(rules[i].name, name) == 0 &&
            (!rules[i].parent || strcmp(rules[i].parent, parent) == 0)) {
            return &rules[i];
        }
    }
    return NULL;
}

static void start_element(void *context)
{
    xml_reader *reader = context;
    const char *name = reader->text;
    const char **attributes = reader->attributes;
    if (reader->depth == 0) {
        name = fr_arena_copy(&reader->loader->arena, name, strlen(name));
        enter(reader, &(element_rule){.name = name, .type = name}, NULL, attributes);
        return;
    }
    const frame *parent = &reader->frames[reader->depth - 1];
    const element_rule *rule = reader->ignored_depth ? NULL : find_rule(name, parent->name);
    if (rule && rule->use < ELEMENT_IMAGE) {
        enter(reader, rule, parent->table, attributes);
        return;
    }
    if (rule) {
        (rule->use == ELEMENT_CELL ? add_cell : add_image)(reader, parent->table, attributes);
    }
    reader->ignored_depth++;
}

static void keep_text(void *context)
{
    xml_reader *reader = context;
    frame *top = &reader->frames[reader->depth - 1];
    if (top->text_key && reader->ignored_depth == 0) {
        size_t count = top->text.count + reader->length;
        top->text.items = fr_arena_reserve(&reader->loader->arena, top->text.items,
                                           &top->text.capacity, count + 1, 1);
        memcpy(top->text.items + top->text.count, reader->text, reader->length);
        top->text.count = count;
    }
}

static void end_element(void *context)
{
    xml_reader *reader = context;
    if (reader->ignored_depth > 0) {
        reader->ignored_depth--;
        return;
    }
    const frame *top = &reader->frames[--reader->depth];
    if (top->text.count > 0 && !fr_node_get(top->table, top->text_key)) {
        fr_arena *arena = &reader->loader->arena;
        fr_node *text = fr_node_create_string(arena, top->text.items, top->table->place);
        fr_node_append(arena, top->table, (fr_entry){top->text_key, text->place, text});
    }
}

static void handle(xml_reader *reader, void (*work)(void *context))
{
    if (!reader->has_failed && !fr_arena_run(&reader->loader->arena, work, reader)) {
        reader->has_failed = reader->is_out_of_memory = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes)
{
    xml_reader *reader = context;
    reader->text = name;
    reader->attributes = attributes;
    handle(reader, start_element);
}

static void XMLCALL on_text(void *context, const char *text, int length)
{
    xml_reader *reader = context;
    reader->text = text;
    reader->length = (size_t)length;
    handle(reader, keep_text);
}

static void XMLCALL on_end(void *context, const char *name)
{
    (void)name;
    handle(context, end_element);
}

static void release(void *parser)
{
    XML_ParserFree(parser);
}

fr_node *fr_tiled_parse_xml(fr_loader *loader, const fray_file *file)
{
    xml_reader reader = {.loader = loader, .parser = XML_ParserCreate(NULL), .file = file};
    if (!reader.parser) {
        fr_arena_out_of_memory(&loader->arena);
    }
    fr_arena_hold(&loader->arena, release, reader.parser);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    bool is_parsed =
        XML_Parse(reader.parser, file->data, (int)file->size, XML_TRUE) == XML_STATUS_OK;
    enum XML_Error error = XML_GetErrorCode(reader.parser);
    if (error == XML_ERROR_NO_MEMORY || reader.is_out_of_memory) {
        fr_arena_out_of_memory(&loader->arena);
    }
    if (!is_parsed && !reader.has_failed) {
        bool is_cut_off = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
        fr_report_error(loader, here(&reader), "syntax error in XML: %s",
                        is_cut_off ? "the file ends too soon" : XML_ErrorString(error));
    }
    fr_arena_release(&loader->arena);
    return is_parsed ? reader.root : NULL;
}
