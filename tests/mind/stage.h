/* A world made from a few lines of TOML, and driven through the public API. Failures end the test.
 */
#ifndef TESTS_MIND_STAGE_H
#define TESTS_MIND_STAGE_H

#include "fray/content.h"
#include "fray/fray.h"
#include "fray/mind.h"
#include "support/test.h"

typedef struct stage {
    fray_content *content;
    fray_world *world;
} stage;

/* A null zone is the first. */
stage stage_open(const char *toml, const char *zone, uint64_t seed);
stage stage_open_with_host(const char *toml, const fray_host *host);
void stage_close(stage *scene);
void stage_reload(stage *scene, const char *toml);
/* A new world, loaded from a save of this one. The caller destroys it. */
fray_world *stage_copy(const stage *scene);

/* A null mob is a creature with every default. */
fray_entity stage_player(const stage *scene, const char *mob, double x, double y);
fray_entity stage_npc(const stage *scene, const char *mob, double x, double y);

void stage_order(const stage *scene, fray_order order);
void stage_teleport(const stage *scene, fray_entity entity, double x, double y);
void stage_kill(const stage *scene, fray_entity entity);

void stage_step(const stage *scene);
void stage_run(const stage *scene, double seconds);

fray_def stage_def(const stage *scene, fray_kind kind, const char *id);
fray_creature stage_creature(const stage *scene, fray_entity entity);
fray_explanation stage_explain(const stage *scene, fray_entity npc);
/* How many of that mob are alive. `last`, unless null, receives one of them. */
size_t stage_count(const stage *scene, const char *mob, fray_entity *last);
/* The first of that type in the last step, or null. */
const fray_event *stage_event(const stage *scene, fray_event_type type);

#endif
