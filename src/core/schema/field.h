/*
 * The schema tables from the inside. A row describes a member of a public def struct, and where its
 * integer form goes in the struct of the same name that the simulation reads.
 */
#ifndef FR_SCHEMA_FIELD_H
#define FR_SCHEMA_FIELD_H

#include "base/memory.h"
#include "defs/choices.h"
#include "script/script.h"

typedef struct fr_builder fr_builder;

typedef struct fr_field {
    fray_field info;
    bool is_converted; /* else it is for the host, or for the schema's `link`, to read */
    fr_site site;      /* of its text or formula, or of those in its structs */
    bool is_read_once; /* so its text or formula may use chance */
    bool is_template;  /* players read it, and it may hold ${expression} */
    size_t to_formula; /* where a number's formula goes */
    size_t to;
    size_t to_count;
    size_t longest; /* of a list; 0 is FR_LONGEST_LIST */
    /* For a member that ends in _3d: its twin without heights, whose items are a prefix of its own.
     */
    size_t flat_offset, flat_size;
} fr_field;

enum {
    FR_LONGEST_LIST = 65536
};

typedef struct fr_schema {
    fray_schema info;
    const fr_field *fields;
    size_t compiled_size;
    /* Runs once its fields are converted: checks them against each other, and derives the rest. */
    void (*link)(fr_builder *builder, void *given, void *compiled);
} fr_schema;

static inline const fr_schema *fr_schema_from(const fray_schema *info)
{
    return (const fr_schema *)info;
}

const fr_schema *fr_schema_of(fray_kind kind);

extern const fr_schema fr_ability_schema;
extern const fr_schema fr_archetype_schema;
extern const fr_schema fr_aura_schema;
extern const fr_schema fr_creature_schema;
extern const fr_schema fr_custom_schema;
extern const fr_schema fr_dialogue_schema;
extern const fr_schema fr_effect_schema;
extern const fr_schema fr_formula_schema;
extern const fr_schema fr_item_schema;
extern const fr_schema fr_location_schema;
extern const fr_schema fr_named_number_schema;
extern const fr_schema fr_personality_schema;
extern const fr_schema fr_point_schema;
extern const fr_schema fr_quest_schema;
extern const fr_schema fr_rect_schema;
extern const fr_schema fr_resource_schema;
extern const fr_schema fr_settings_schema;
extern const fr_schema fr_stat_schema;
extern const fr_schema fr_trigger_schema;
extern const fr_schema fr_zone_schema;

/*
 * Shorthand for the rows. Define GIVEN and COMPILED as the two structs before a table. A row begins
 * with KEY, or with KEPT for a member that is not converted. A member whose types are not those
 * that its row implies does not compile.
 */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names */
#define AT(owner, member, type) _Generic(((owner *)0)->member, type: offsetof(owner, member))
#define NAMED(member, text) .info.key = #member, .info.doc = text
#define KEPT(member, text) NAMED(member, text), .info.offset = offsetof(GIVEN, member)
#define KEY(member, text) KEPT(member, text), .is_converted = true, .to = offsetof(COMPILED, member)
#define TYPED(member, text, field_type, from, into) \
    NAMED(member, text), .info.type = field_type, .info.offset = AT(GIVEN, member, from), \
    .is_converted = true, .to = AT(COMPILED, member, into)
#define RANGE(low, high) .info.min = (low), .info.max = (high)

#define BOOL(member, text) TYPED(member, text, FRAY_FIELD_BOOL, bool, bool)
#define INTEGER(member, low, high, text) \
    TYPED(member, text, FRAY_FIELD_INTEGER, int32_t, int32_t), RANGE(low, high)
#define NUMBER(member, low, high, text) \
    TYPED(member, text, FRAY_FIELD_NUMBER, double, fr_fixed), RANGE(low, high)
#define SECONDS(member, low, text) \
    TYPED(member, text, FRAY_FIELD_SECONDS, double, fr_time), RANGE(low, LONGEST_TIME)
#define LENGTH(member, low, high, text) \
    TYPED(member, text, FRAY_FIELD_LENGTH, double, fr_length), RANGE(low, high)
#define REF(member, of, text) \
    TYPED(member, text, FRAY_FIELD_REF, const char *, fray_def), .info.kind = FRAY_KIND_##of
#define ENUM(member, table, text) KEY(member, text), OF_ENUM(table)
#define STRUCT(member, of, text) KEY(member, text), OF_STRUCT(of)

#define OF(field_type) .info.type = FRAY_FIELD_##field_type
#define TEMPLATE OF(TEXT), .is_template = true
#define OF_ENUM(table) OF(ENUM), .info.choices = fr_##table##_choices
#define OF_STRUCT(of) OF(STRUCT), .info.schema = &(of).info
#define OF_REF(of) OF(REF), .info.kind = FRAY_KIND_##of
#define OF_NUMBER(low, high) OF(NUMBER), RANGE(low, high)

#define COUNTED(count, more) \
    .info.flags = FRAY_FIELD_LIST | (more), .info.count_offset = AT(GIVEN, count, size_t)
#define LIST(member, count, text) \
    KEY(member, text), COUNTED(count, 0), .to_count = AT(COMPILED, count, size_t)
#define TABLE(member, count, text) \
    KEY(member, text), COUNTED(count, FRAY_FIELD_KEYED), .to_count = AT(COMPILED, count, size_t)
#define KEPT_LIST(member, count, text) KEPT(member, text), COUNTED(count, 0)
#define KEPT_TABLE(member, count, text) KEPT(member, text), COUNTED(count, FRAY_FIELD_KEYED)

/* A number that a formula may replace; `more` are its other flags. Its schema needs FORMULAS_ROW. */
#define OR_FORMULA(member, more) \
    .info.flags = FRAY_FIELD_FORMULA | (more), .to_formula = AT(COMPILED, member##_formula, const fr_expr *)
/* The same where the formula may use chance. */
#define OR_ROLL(member, more) OR_FORMULA(member, more), .is_read_once = true
/* A key that is always a formula. */
#define FORMULA(member, low, high, text) \
    TYPED(member, text, FRAY_FIELD_CONDITION, const char *, const fr_expr *), RANGE(low, high), \
    .info.flags = FRAY_FIELD_FORMULA

/* A point, a rectangle or a location, or a list of them. The key stands for the _3d member. */
#define PLACE(member, of, text) \
    NAMED(member, text), .info.offset = offsetof(GIVEN, member##_3d), OF_STRUCT(of), \
    .is_converted = true, .to = offsetof(COMPILED, member), \
    .flat_offset = offsetof(GIVEN, member), .flat_size = sizeof *((GIVEN *)0)->member
#define PLACES(member, count, of, text) \
    PLACE(member, of, text), COUNTED(count, 0), .to_count = AT(COMPILED, count, size_t)

#define REQUIRED .info.flags = FRAY_FIELD_REQUIRED
#define OPTIONAL .info.flags = FRAY_FIELD_OPTIONAL
#define ONLY(variants) .info.only_for = (variants)
#define BIT(value) (UINT64_C(1) << (value))

/* Rows that many schemas have. */
#define ID_ROW \
    {KEPT(id, "Its id."), OF(NAME), .info.flags = FRAY_FIELD_IMPLICIT | FRAY_FIELD_REQUIRED}
#define NAME_ROW {KEPT(name, "The name shown to players; by default its id."), OF(TEXT)}
#define DESCRIPTION_ROW {KEPT(description, "Text shown to players."), TEMPLATE}
#define REFUSAL_ROW \
    {KEY(refusal, "What a player who is refused is told; by default, what is lacking."), TEMPLATE}
#define ICON_ROW {KEPT(icon, "The name of the icon that a client draws for it."), OF(TEXT)}
#define FORMULAS_ROW \
    {KEPT(formulas, "The formulas that stand in place of its numbers."), \
     COUNTED(formula_count, FRAY_FIELD_IMPLICIT), OF_STRUCT(fr_formula_schema)}
#define CUSTOM_ROW \
    {KEPT_LIST(custom, custom_count, "A free table for the host to read."), OF(CUSTOM), \
     .info.schema = &fr_custom_schema.info}

/* The head of a schema for GIVEN. */
#define SCHEMA(title, rows, start, text) \
    .info.name = title, .info.doc = text, .info.size = sizeof(GIVEN), .info.defaults = &(start), \
    .info.field_count = FR_COUNT(rows), .fields = rows
#define SIZED .info.is_sized = true
#define CONVERTED .compiled_size = sizeof(COMPILED)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#define LONGEST_TIME 1e8 /* seconds: about three years */
#define SHORTEST_PERIOD 0.01
#define LARGEST 1e9
#define FARTHEST FRAY_MAX_ZONE_SIDE

#endif
