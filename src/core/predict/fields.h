/*
 * Walks a definition's integer form by its schema table, so that a new content key reaches the
 * predictor with no change here, and is checked against the same range as when it was loaded.
 */
#ifndef FR_PREDICT_FIELDS_H
#define FR_PREDICT_FIELDS_H

#include "predict/rules.h"
#include "predict/wire.h"
#include "schema/field.h"

/*
 * Writes or reads every key that is a number, a flag, a choice, or a reference to an ability, aura
 * or item. Texts, conditions, lists and nested structs are left alone.
 */
void fr_wire_fields(fr_wire *wire, const fr_rules_header *header, const fr_schema *schema,
                    void *compiled);

/*
 * Writes or reads which keys have a formula. The reader gets one for each, made in `store`, that
 * gives whatever fr_formula_set_value last said, within the key's range.
 */
void fr_wire_formulas(fr_wire *wire, fr_store *store, const fr_schema *schema, void *compiled);
void fr_formula_set_value(const fr_expr *formula, int64_t value);

/* The schema of the structs in the list with this key. */
const fr_schema *fr_schema_within(const fr_schema *schema, const char *key);

/* The most entries that the schema allows in the list with this key. */
size_t fr_schema_list_limit(const fr_schema *schema, const char *key);

#endif
