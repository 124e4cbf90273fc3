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

/* Names that definitions share, each with the number of the first definition to use it. */
typedef struct fr_groups {
    fr_id_table names;
    FR_LIST(fray_def) firsts;
} fr_groups;

struct fr_builder {
    fray_defs *defs;
    const fray_catalog *catalog;
    fray_status status;
    size_t problem_count;
    fr_site site; /* of the list that it is in */
    fr_groups aura_groups;
    fr_groups cooldown_groups;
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

/* These fill the tables of names from the copied definitions: pools, stats, schools and so on. */
void fr_builder_declare_stats(fr_builder *builder);
void fr_builder_declare_factions(fr_builder *builder);

void fr_builder_declare_tags(fr_builder *builder);
void fr_builder_declare_outcomes(fr_builder *builder);
void fr_builder_declare_doors(fr_builder *builder);

/* Parts of the settings' link, and of a zone's. */
void fr_link_levels(fr_builder *builder, const fray_settings_def *def, fr_settings *settings);
void fr_check_slots(fr_builder *builder, const fray_settings_def *def);
void fr_link_zone_doors(fr_builder *builder, fray_zone_def *def, fr_zone *zone);
void fr_link_instance(fr_builder *builder, fray_zone_def *def, const fr_zone *zone);

/* Compiles a condition, a formula or an action for this field. Null if it reported a mistake. */
const fr_expr *fr_builder_compile(fr_builder *builder, const fr_field *field, const char *text);

/* Converts a number's formula, if the struct has one for this field. */
bool fr_builder_convert_formula(fr_builder *builder, const fr_schema *schema, const fr_field *field,
                                void *given, void *compiled);
/* Reports the formulas of a struct that are for no key that can have one. */
void fr_builder_check_formulas(fr_builder *builder, const fr_schema *schema, const void *given,
                               uint64_t variant);

/* Puts defs->derived_stats in order, and reports those that depend on each other. */
void fr_builder_order_stats(fr_builder *builder);
/* Gives a creature the formulas of the stats that it has no value of its own for. */
void fr_builder_derive_stats(fr_builder *builder, const fray_creature_def *def,
                             fr_creature *creature, fr_fixed *stats);

/* Checks one copied struct, and fills in its integer form. */
void fr_builder_convert(fr_builder *builder, const fr_schema *schema, void *given, void *compiled);
/* The same for a schema's defaults. Null without memory. */
const void *fr_builder_convert_defaults(fr_builder *builder, const fr_schema *schema);

/* Looks up the names listed under a key. Their numbers are counted from `first`. */
fr_number_list fr_builder_find_all(fr_builder *builder, const char *key, const fr_id_table *table,
                                   const char *const *names, size_t count, uint32_t first);

/* Reports the effects that last where instant ones belong, or the other way round. */
void fr_check_effects_belong(fr_builder *builder, const fr_effect *effects, size_t count,
                             bool in_aura);

/* The `link` of each schema that has one. */
void fr_link_ability(fr_builder *builder, void *given, void *compiled);
void fr_link_archetype(fr_builder *builder, void *given, void *compiled);
void fr_link_aura(fr_builder *builder, void *given, void *compiled);
void fr_link_area(fr_builder *builder, void *given, void *compiled);
void fr_link_cost(fr_builder *builder, void *given, void *compiled);
void fr_link_resource(fr_builder *builder, void *given, void *compiled);
void fr_link_stat(fr_builder *builder, void *given, void *compiled);
void fr_link_creature(fr_builder *builder, void *given, void *compiled);
void fr_link_dialogue(fr_builder *builder, void *given, void *compiled);
void fr_link_door(fr_builder *builder, void *given, void *compiled);
void fr_link_objective(fr_builder *builder, void *given, void *compiled);
void fr_link_quest(fr_builder *builder, void *given, void *compiled);
void fr_link_shop(fr_builder *builder, void *given, void *compiled);
void fr_link_effect(fr_builder *builder, void *given, void *compiled);
void fr_link_item(fr_builder *builder, void *given, void *compiled);
void fr_link_location(fr_builder *builder, void *given, void *compiled);
void fr_link_loot(fr_builder *builder, void *given, void *compiled);
void fr_link_possession(fr_builder *builder, void *given, void *compiled);
void fr_link_rect(fr_builder *builder, void *given, void *compiled);
void fr_link_settings(fr_builder *builder, void *given, void *compiled);
void fr_link_spawner(fr_builder *builder, void *given, void *compiled);
void fr_link_trigger(fr_builder *builder, void *given, void *compiled);
void fr_link_zone(fr_builder *builder, void *given, void *compiled);

/* Sets a catalog's definitions of one kind. */
void fr_catalog_set_list(fray_catalog *catalog, fray_kind kind, const void *items, size_t count);

/* Whether its value is a string. */
static inline bool fr_field_is_text(const fray_field *field)
{
    return field->type >= FRAY_FIELD_TEXT && field->type <= FRAY_FIELD_ACTION;
}

#endif
