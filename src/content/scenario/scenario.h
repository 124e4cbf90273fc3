/* Loads a scenario in two halves: before its definitions are built, and after. */
#ifndef FR_CONTENT_SCENARIO_H
#define FR_CONTENT_SCENARIO_H

#include "content/schema/scenario_keys.h"
#include "content/world/collect.h"
#include "fray/scenario.h"

typedef struct fr_scenario {
    fr_registry *registry; /* only during the load */
    fr_node *root;
    const fr_scenario_keys *keys;
    fray_def first_actor;      /* the number of its mob */
    const fr_definition *zone; /* or null */
    fray_scenario result;
} fr_scenario;

/* Adds its world, its own definitions and its actors to the registry. */
void fr_scenario_collect(fr_scenario *scenario, fr_registry *registry, const fr_document *document);

/* Fills in the result. Without `defs` it still reports all that it can. */
void fr_scenario_finish(fr_scenario *scenario, const fray_defs *defs);

/* Frees what is not in the arena. */
void fr_scenario_destroy(fr_scenario *scenario);

/* For the files of this folder. */

/* The list of tables under a key such as "step", or null. What else is there is reported. */
const fr_node *fr_scenario_tables(fr_scenario *scenario, const char *key);

/* The actor that a string names, or else it is rejected. FRAY_NO_ACTOR for null too. */
int32_t fr_scenario_find_actor(fr_scenario *scenario, fr_node *id);

/* Rejects a time after the end. */
void fr_scenario_check_time(fr_scenario *scenario, fr_node *time);

/* Rejects a point outside the zone. Both may be null. */
void fr_scenario_check_place(fr_scenario *scenario, fr_node *node, const fray_point *point);

void fr_scenario_read_actors(fr_scenario *scenario);
void fr_scenario_read_steps(fr_scenario *scenario);
void fr_scenario_read_expectations(fr_scenario *scenario);

#endif
