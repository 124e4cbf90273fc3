/* Making a set of definitions: copy the catalog, name everything, then check and convert it. */
#ifndef FR_SCHEMA_BUILDER_H
#define FR_SCHEMA_BUILDER_H

#include "base/members.h"
#include "schema/field.h"

/* To MinGW's GCC, plain `printf` means Microsoft's old one, which has no %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define FR_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define FR_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define FR_PRINTF(text, first)
#endif

/* No schema nests deeper. */
enum {
    FR_DEEPEST_PATH = 12
};

struct fr_builder {
    fray_defs *defs;
    const fray_catalog *catalog;
    fray_status status;
    size_t problem_count;
    /* Where it has got to, for reports. */
    fray_kind kind;
    size_t index;
    fray_problem_step path[FR_DEEPEST_PATH];
    size_t depth;
};

void fr_builder_enter(fr_builder *builder, const char *key, size_t index);
void fr_builder_leave(fr_builder *builder);

/* Reports a problem with a key of the struct at hand, or with all of it if `key` is null. */
void fr_report_problem(fr_builder *builder, const char *key, const char *format, ...)
    FR_PRINTF(3, 4);
/* Whether the next problem is one of the first, for which a near miss is looked for. */
bool fr_builder_suggests(const fr_builder *builder);
void fr_report_expression_error(fr_builder *builder, const fray_condition_error *error);

/* The number of a name in a table. If it is missing, reports that there is no such `what`. */
uint32_t fr_builder_find(fr_builder *builder, const char *key, const fr_id_table *table,
                         const char *what, const char *name);

/*
 * A deep copy of `count` structs in the definitions' store, each brought up to the present size of
 * its struct. Null if there are none, or with the builder's status set.
 */
void *fr_builder_copy(fr_builder *builder, const fr_schema *schema, const void *given,
                      size_t count);

/* Fills the tables of stats, schools and factions from the copied definitions. */
void fr_builder_declare_stats(fr_builder *builder);
void fr_builder_declare_factions(fr_builder *builder);

/* Checks one copied struct, and fills in its integer form. */
void fr_builder_convert(fr_builder *builder, const fr_schema *schema, void *given, void *compiled);
/* The same for a schema's defaults. Null without memory. */
const void *fr_builder_convert_defaults(fr_builder *builder, const fr_schema *schema);

/* The `link` of each schema that has one. */
void fr_link_ability(fr_builder *builder, void *given, void *compiled);
void fr_link_archetype(fr_builder *builder, void *given, void *compiled);
void fr_link_aura(fr_builder *builder, void *given, void *compiled);
void fr_link_creature(fr_builder *builder, void *given, void *compiled);
void fr_link_dialogue(fr_builder *builder, void *given, void *compiled);
void fr_link_effect(fr_builder *builder, void *given, void *compiled);
void fr_link_item(fr_builder *builder, void *given, void *compiled);
void fr_link_loot(fr_builder *builder, void *given, void *compiled);
void fr_link_possession(fr_builder *builder, void *given, void *compiled);
void fr_link_rect(fr_builder *builder, void *given, void *compiled);
void fr_link_settings(fr_builder *builder, void *given, void *compiled);
void fr_link_spawner(fr_builder *builder, void *given, void *compiled);
void fr_link_trigger(fr_builder *builder, void *given, void *compiled);
void fr_link_zone(fr_builder *builder, void *given, void *compiled);

/* Whether its value is a string. */
/* Sets a catalog's definitions of one kind. */
void fr_catalog_set_list(fray_catalog *catalog, fray_kind kind, const void *items, size_t count);

static inline bool fr_field_is_text(const fray_field *field)
{
    return field->type >= FRAY_FIELD_TEXT && field->type <= FRAY_FIELD_ACTION;
}

#endif
