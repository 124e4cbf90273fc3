/* The keys of a scenario's own tables. */
#ifndef FR_CONTENT_SCENARIO_KEYS_H
#define FR_CONTENT_SCENARIO_KEYS_H

#include "content/schema/schemas.h"
#include "fray/orders.h"

typedef struct fr_scenario_keys {
    const char *world;
    const char *zone;
    double duration;
    double seed;
    const int32_t *tick_rates;
    size_t tick_rate_count;
} fr_scenario_keys;

typedef struct fr_actor_keys {
    const char *id;
    const char *mob;
    const char *class;
    bool player;
    const fray_point *at;
    const char *owner;
} fr_actor_keys;

typedef struct fr_step_keys {
    double time;
    fray_order_type verb;
    const char *actor;
    const char *target;
    const fray_point *direction, *to, *at, *from;
    bool sprint, append, no_run, locked;
    const char *ability, *item, *aura;
    const char *school, *flag, *stat, *pool, *door;
    double amount, duration;
    int32_t choice, count, value, party;
    fray_posture posture;
    fray_stance stance;
    fray_damage_type damage_type;
    fray_tile tile;
    fray_emotion emotion;
} fr_step_keys;

typedef struct fr_expect_keys {
    const char *that;
    double time, from, to;
} fr_expect_keys;

/* The keys that a step takes, beyond `time` and `do`. Each text lists them, with spaces between. */
typedef struct fr_verb {
    fray_order_type type;
    const char *required;
    const char *optional;
} fr_verb;

const fr_verb *fr_verb_of(fray_order_type type);
bool fr_verb_lists(const char *keys, const char *key);

extern const fr_loader_schema fr_scenario_schema;
extern const fr_loader_schema fr_actor_schema;
extern const fr_loader_schema fr_step_schema;
extern const fr_loader_schema fr_expect_schema;

#endif
