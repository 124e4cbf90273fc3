/* A world made from a TOML text, for tests of the public API. Any surprise fails the test. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "fray/content.h"
#include "fray/fray.h"
#include "support/test.h"

typedef struct rig {
    fray_content *content;
    const fray_defs *defs;
    fray_world *world;
} rig;

/* With no world yet. */
rig rig_load(const char *text);
/* `def` may be null for the defaults; its `defs` are filled in. */
rig rig_open(const char *text, const fray_world_def *def);
void rig_close(rig *r);

fray_def rig_find(const rig *r, fray_kind kind, const char *id);
/* A class spawns as a player, and a mob as an NPC. */
fray_entity rig_spawn(rig *r, fray_kind kind, const char *id, double x, double y);
fray_creature rig_get(const rig *r, fray_entity entity);

void rig_submit(rig *r, fray_order order);
void rig_run(rig *r, int ticks);

/* The first event of this type in the last tick, or null. */
const fray_event *rig_event(const rig *r, fray_event_type type);
int64_t rig_count_items(const rig *r, fray_entity entity, const char *id);

#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-4)

#endif
