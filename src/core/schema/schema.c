/* The schemas by kind, and those of the small values that several kinds hold. */
#include "schema/builder.h"

/* clang-format off */

#define GIVEN fray_point_3d
#define COMPILED fr_position
static const GIVEN point_defaults = {0, 0, 0};
static const fr_field point_fields[] = {
    {LENGTH(x, -FARTHEST, FARTHEST, "Tiles east."), REQUIRED},
    {LENGTH(y, -FARTHEST, FARTHEST, "Tiles south."), REQUIRED},
    {LENGTH(height, -FARTHEST, FARTHEST, "Its height, in a host zone.")},
};
const fr_schema fr_point_schema = {
    SCHEMA("point", point_fields, point_defaults, "A place in a zone."),
    CONVERTED, .info.is_positional = true};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_rect_3d
#define COMPILED fr_box
static const GIVEN rect_defaults = {0, 0, 0, 0, -FARTHEST, FARTHEST};
static const fr_field rect_fields[] = {
    {LENGTH(x_min, -FARTHEST, FARTHEST, "Its west edge."), REQUIRED},
    {LENGTH(y_min, -FARTHEST, FARTHEST, "Its north edge."), REQUIRED},
    {LENGTH(x_max, -FARTHEST, FARTHEST, "Its east edge."), REQUIRED},
    {LENGTH(y_max, -FARTHEST, FARTHEST, "Its south edge."), REQUIRED},
    {LENGTH(height_min, -FARTHEST, FARTHEST, "Its floor, in a host zone. By default it spans every height.")},
    {LENGTH(height_max, -FARTHEST, FARTHEST, "Its ceiling.")},
};
const fr_schema fr_rect_schema = {
    SCHEMA("rectangle", rect_fields, rect_defaults, "A region of a zone."),
    CONVERTED, .info.is_positional = true, .link = fr_link_rect};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_location_3d
#define COMPILED fr_location
static const GIVEN location_defaults = {0, 0, NULL, 0};
static const fr_field location_fields[] = {
    {LENGTH(x, -FARTHEST, FARTHEST, "Tiles east."), REQUIRED},
    {LENGTH(y, -FARTHEST, FARTHEST, "Tiles south."), REQUIRED},
    {REF(zone, ZONE, "The zone; by default the one that the creature is in.")},
    {LENGTH(height, -FARTHEST, FARTHEST, "Its height, in a host zone.")},
};
const fr_schema fr_location_schema = {
    SCHEMA("location", location_fields, location_defaults, "A place in any zone."),
    CONVERTED, .info.is_positional = true, .link = fr_link_location};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_named_number
#define COMPILED fr_named_number
static const GIVEN named_number_defaults = {NULL, 0};
static const fr_field named_number_fields[] = {
    {KEY(name, "The name."), OF(NAME), REQUIRED},
    {NUMBER(value, -LARGEST, LARGEST, "The number."), REQUIRED},
};
const fr_schema fr_named_number_schema = {
    SCHEMA("named number", named_number_fields, named_number_defaults, "A name and a number."),
    CONVERTED, .info.shorthand = "value"};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_formula
static const GIVEN formula_defaults = {NULL, NULL, 0};
static const fr_field formula_fields[] = {
    {KEPT(key, "The key whose number it replaces."), OF(TEXT), REQUIRED},
    {KEPT(text, "The formula."), OF(TEXT), REQUIRED},
};
const fr_schema fr_formula_schema = {
    SCHEMA("formula", formula_fields, formula_defaults, "A formula in place of a number.")};
#undef GIVEN

#define GIVEN fray_custom
static const GIVEN custom_defaults = {NULL, NULL, 0};
static const fr_field custom_fields[] = {
    {KEPT(key, "The keys that lead to it, joined by dots."), OF(TEXT), REQUIRED},
    {KEPT(text, "Its value, if that is text."), OF(TEXT)},
};
const fr_schema fr_custom_schema = {
    SCHEMA("custom", custom_fields, custom_defaults, "A value for the host to read.")};
#undef GIVEN

/* clang-format on */

const fr_schema *fr_schema_of(fray_kind kind)
{
    static const fr_schema *const schemas[FR_KIND_COUNT] = {
        [FRAY_KIND_ABILITY] = &fr_ability_schema,     [FRAY_KIND_AURA] = &fr_aura_schema,
        [FRAY_KIND_ARCHETYPE] = &fr_archetype_schema, [FRAY_KIND_MOB] = &fr_creature_schema,
        [FRAY_KIND_CLASS] = &fr_creature_schema,      [FRAY_KIND_ITEM] = &fr_item_schema,
        [FRAY_KIND_ZONE] = &fr_zone_schema,           [FRAY_KIND_DIALOGUE] = &fr_dialogue_schema,
        [FRAY_KIND_WORLD] = &fr_settings_schema,      [FRAY_KIND_RESOURCE] = &fr_resource_schema,
        [FRAY_KIND_STAT] = &fr_stat_schema,           [FRAY_KIND_QUEST] = &fr_quest_schema,
    };
    return (unsigned)kind < FR_KIND_COUNT ? schemas[kind] : NULL;
}

const fray_schema *fray_schema_of(fray_kind kind)
{
    const fr_schema *schema = fr_schema_of(kind);
    return schema ? &schema->info : NULL;
}

const fray_field *fray_schema_field(const fray_schema *schema, size_t index)
{
    bool exists = schema && index < schema->field_count;
    return exists ? &fr_schema_from(schema)->fields[index].info : NULL;
}

size_t fray_schema_max_entries(const fray_schema *schema, size_t index)
{
    const fray_field *field = fray_schema_field(schema, index);
    if (!field || !(field->flags & FRAY_FIELD_LIST)) {
        return 0;
    }
    size_t longest = fr_schema_from(schema)->fields[index].longest;
    return longest ? longest : FR_LONGEST_LIST;
}
