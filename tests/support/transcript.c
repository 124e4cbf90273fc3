/* One walk by the schema tables, which either writes the def structs or fills them in. */
#include "support/transcript.h"

#include "fray/schema.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *take(uint8_t *from, size_t *used, size_t size)
{
    if (size > TRANSCRIPT_CAPACITY - *used) {
        abort();
    }
    *used += size;
    return from + *used - size;
}

static void pass_bytes(transcript *text, void *bytes, size_t size)
{
    uint8_t *at = take(text->bytes, &text->size, size);
    memcpy(text->is_reading ? bytes : at, text->is_reading ? at : bytes, size);
}

static size_t pass_count(transcript *text, size_t count)
{
    uint32_t narrow = (uint32_t)count;
    pass_bytes(text, &narrow, sizeof narrow);
    return narrow;
}

/* Returns what the pointer at `member` points to: new room, when reading. */
static void *follow(transcript *text, void *member, size_t size)
{
    void *target = NULL;
    if (text->is_reading) {
        size_t rounded =
            (size + sizeof(max_align_t) - 1) / sizeof(max_align_t) * sizeof(max_align_t);
        target = size == 0 ? NULL : take(text->room, &text->room_used, rounded);
        memcpy(member, &target, sizeof target);
    }
    memcpy(&target, member, sizeof target);
    return target;
}

static void pass_pointed(transcript *text, void *member, size_t size)
{
    size = pass_count(text, size);
    void *bytes = follow(text, member, size);
    if (size > 0) {
        pass_bytes(text, bytes, size);
    }
}

static void pass_struct(transcript *text, const fray_schema *schema, uint8_t *def);

static size_t size_of_value(const fray_field *field)
{
    switch (field->type) {
    case FRAY_FIELD_BOOL:
        return sizeof(bool);
    case FRAY_FIELD_INTEGER:
    case FRAY_FIELD_ENUM:
        return sizeof(int32_t);
    case FRAY_FIELD_NUMBER:
    case FRAY_FIELD_SECONDS:
    case FRAY_FIELD_LENGTH:
        return sizeof(double);
    default:
        return field->schema != NULL ? field->schema->size : sizeof(char *);
    }
}

static void pass_value(transcript *text, const fray_field *field, uint8_t *value)
{
    if (field->schema != NULL) {
        pass_struct(text, field->schema, value);
    } else if (field->type >= FRAY_FIELD_TEXT && field->type <= FRAY_FIELD_ACTION) {
        const char *string = text->is_reading ? NULL : *(const char **)(void *)value;
        pass_pointed(text, value, string == NULL ? 0 : strlen(string) + 1);
    } else {
        pass_bytes(text, value, size_of_value(field));
    }
}

static void pass_member(transcript *text, const fray_field *field, uint8_t *def)
{
    bool is_list = field->flags & FRAY_FIELD_LIST;
    uint8_t *member = def + field->offset;
    if (!is_list && field->schema == NULL) {
        pass_value(text, field, member);
        return;
    }
    size_t *list_count = (void *)(def + field->count_offset);
    size_t count = pass_count(text, is_list ? *list_count : *(void **)(void *)member != NULL);
    if (is_list && text->is_reading) {
        *list_count = count;
    }
    uint8_t *items = follow(text, member, count * size_of_value(field));
    for (size_t i = 0; i < count; i++) {
        pass_value(text, field, items + i * size_of_value(field));
    }
}

static void pass_struct(transcript *text, const fray_schema *schema, uint8_t *def)
{
    if (text->is_reading) {
        memcpy(def, schema->defaults, schema->size);
    }
    for (size_t i = 0; i < schema->field_count; i++) {
        pass_member(text, fray_schema_field(schema, i), def);
    }
    if (schema == fray_schema_of(FRAY_KIND_ZONE)) {
        fray_zone_def *zone = (void *)def;
        pass_pointed(text, (void *)&zone->tiles,
                     zone->tiles == NULL ? 0 : (size_t)zone->width * (size_t)zone->height);
    }
}

static const void *def_of(const fray_defs *defs, fray_kind kind, fray_def def)
{
    const void *const by_kind[] = {
        [FRAY_KIND_ABILITY] = fray_defs_ability(defs, def),
        [FRAY_KIND_AURA] = fray_defs_aura(defs, def),
        [FRAY_KIND_ARCHETYPE] = fray_defs_archetype(defs, def),
        [FRAY_KIND_MOB] = fray_defs_mob(defs, def),
        [FRAY_KIND_CLASS] = fray_defs_class(defs, def),
        [FRAY_KIND_ITEM] = fray_defs_item(defs, def),
        [FRAY_KIND_ZONE] = fray_defs_zone(defs, def),
        [FRAY_KIND_DIALOGUE] = fray_defs_dialogue(defs, def),
        [FRAY_KIND_WORLD] = fray_defs_settings(defs),
    };
    return by_kind[kind];
}

void transcript_write(transcript *text, const fray_defs *defs)
{
    text->is_reading = false;
    text->size = 0;
    for (int number = 0; number <= FRAY_KIND_WORLD; number++) {
        fray_kind kind = (fray_kind)number;
        size_t count = pass_count(text, fray_defs_count(defs, kind));
        for (fray_def def = 1; def <= count; def++) {
            pass_struct(text, fray_schema_of(kind), (void *)def_of(defs, kind, def));
        }
    }
}

fray_catalog transcript_read(transcript *text)
{
    fray_catalog catalog = fray_catalog_defaults();
    size_t one = 0;
    const struct {
        void *list;
        size_t *count;
    } shelves[] = {
        [FRAY_KIND_ABILITY] = {(void *)&catalog.abilities, &catalog.ability_count},
        [FRAY_KIND_AURA] = {(void *)&catalog.auras, &catalog.aura_count},
        [FRAY_KIND_ARCHETYPE] = {(void *)&catalog.archetypes, &catalog.archetype_count},
        [FRAY_KIND_MOB] = {(void *)&catalog.mobs, &catalog.mob_count},
        [FRAY_KIND_CLASS] = {(void *)&catalog.classes, &catalog.class_count},
        [FRAY_KIND_ITEM] = {(void *)&catalog.items, &catalog.item_count},
        [FRAY_KIND_ZONE] = {(void *)&catalog.zones, &catalog.zone_count},
        [FRAY_KIND_DIALOGUE] = {(void *)&catalog.dialogues, &catalog.dialogue_count},
        [FRAY_KIND_WORLD] = {(void *)&catalog.settings, &one},
    };
    text->is_reading = true;
    text->size = 0;
    text->room_used = 0;
    for (int kind = 0; kind <= FRAY_KIND_WORLD; kind++) {
        const fray_schema *schema = fray_schema_of((fray_kind)kind);
        size_t count = *shelves[kind].count = pass_count(text, 0);
        uint8_t *list = follow(text, shelves[kind].list, count * schema->size);
        for (size_t i = 0; i < count; i++) {
            pass_struct(text, schema, list + i * schema->size);
        }
    }
    return catalog;
}
