/* The auras on a creature. */
#ifndef FR_COMBAT_AURA_H
#define FR_COMBAT_AURA_H

#include "expr/expr.h"

/* Why an aura is there, which decides what can take it away. */
typedef enum fr_aura_origin {
    FR_AURA_APPLIED,
    FR_AURA_INNATE,  /* from its definition: it comes back after death and evading */
    FR_AURA_EQUIPPED /* it holds through death and dispel */
} fr_aura_origin;

typedef struct fr_aura_instance {
    fray_def aura;
    uint16_t stacks;
    uint8_t origin; /* fr_aura_origin */
    bool is_suppressed : 1;
    bool is_reaction : 1; /* a trigger caused it */
    bool is_new : 1;      /* applied or renewed in this tick */
    fray_entity source;
    fray_entity credit;   /* the source's master */
    fr_time started;      /* pulses keep their rhythm from here */
    fr_time expires;      /* or FR_NEVER */
    fr_time control_ends; /* its stuns and roots, or 0 once they are over */
    fr_fixed *amounts;    /* what was read when it was applied: see combat/aura_values.h */
} fr_aura_instance;

/* What a trigger remembers, once it has something to. */
typedef struct fr_trigger_state {
    fray_def aura; /* whose trigger it is; 0 for the creature's own */
    uint32_t number;
    fr_time ready; /* its cooldown's end, or a timer's next firing */
    bool is_spent; /* a `health_below` that has fired */
} fr_trigger_state;

typedef struct fr_aura_set {
    FR_LIST(fr_aura_instance) auras; /* oldest first */
    FR_LIST(fr_trigger_state) triggers;
    uint32_t revision;
    uint8_t control_count;  /* stuns and roots in a row, for diminishing returns */
    uint8_t ends_on;        /* a bit for each fray_aura_end that one of its auras has */
    uint16_t trigger_types; /* a bit for each fray_trigger_type that it or its auras have */
    fr_time control_ends;   /* of the last of them */
} fr_aura_set;

/* The stacks of every caster's instance together; 0 if it has none. */
int32_t fr_aura_stacks(const fray_world *world, fr_index index, fray_def aura);
/* Of the instance that lasts longest; FR_NEVER if that does not expire. */
fr_time fr_aura_remaining(const fray_world *world, fr_index index, fray_def aura);
/* Whether any will expire. */
bool fr_aura_has_timed(const fray_world *world, fr_index index);

/* The rest is for combat's own files and the tick. */

typedef struct fr_aura_application {
    fray_def aura;
    fray_entity source;
    fray_entity credit;
    fr_aura_origin origin;
    bool is_reaction;
    fr_time at;
    const fr_event_facts *event; /* for its formulas; may be null */
} fr_aura_application;

/* False if the target is immune to all of it. */
bool fr_aura_apply(fray_world *world, fr_index index, const fr_aura_application *application);
/* Those of its definition that it lacks: all of them, or only those that never end. */
void fr_aura_apply_innate(fray_world *world, fr_index index, bool with_timed);
bool fr_aura_is_innate(const fr_creature *def, fray_def aura);
/* Every instance of it that has this origin. */
void fr_aura_remove(fray_world *world, fr_index index, fray_def aura, fr_aura_origin origin);
/* The newest `count` of that kind that can be dispelled; 0 is all of them. */
void fr_aura_dispel(fray_world *world, fr_index index, fray_aura_kind kind, int32_t count);
/* For `remove_aura`: that many stacks, newest first, or all for a count of 0. */
void fr_aura_remove_stacks(fray_world *world, fr_index index, const fr_effect *effect,
                           int32_t count);

/* All but those of its equipment and, with `is_defeat`, those that keep through death. */
void fr_aura_clear(fray_world *world, fr_index index, bool is_defeat);

void fr_aura_end_all_on(fray_world *world, fr_index index, fray_aura_end reason, fray_entity cause);

/* Ends those that end on this, except one that `cause` has applied in this very tick. */
static inline void fr_aura_end_on(fray_world *world, fr_index index, fray_aura_end reason,
                                  fray_entity cause)
{
    if (world->aura_sets[index].ends_on >> reason & 1) {
        fr_aura_end_all_on(world, index, reason, cause);
    }
}

/* One of its triggers has fired. */
void fr_aura_spend_charge(fray_world *world, fr_index index, fray_def aura);

/* Spends shields, oldest first, and returns how much they took. */
fr_fixed fr_aura_absorb(fray_world *world, fr_index index, fr_fixed damage);

/* Whether this effect of the instance is in force now. */
bool fr_aura_effect_acts(const fray_world *world, fr_index index, const fr_aura_instance *instance,
                         const fr_effect *effect);

/* A walk over the effects that are in force on a creature. */
typedef struct fr_effect_cursor {
    fr_effect_set types;
    uint32_t next_aura, next_effect;
    const fr_aura_instance *instance; /* of the effect last returned */
    fr_effect scratch;
} fr_effect_cursor;

static inline void fr_effect_cursor_start(fr_effect_cursor *cursor, fr_effect_set types)
{
    cursor->types = types;
    cursor->next_aura = cursor->next_effect = 0;
}

/* Null after the last. Its formulas are replaced by what they gave when the aura was applied. */
const fr_effect *fr_aura_next_effect(const fray_world *world, fr_index index,
                                     fr_effect_cursor *cursor);

void fr_aura_pulse(fray_world *world, fr_index index);
/* Ends what has run out, and returns when an aura next needs attention. */
fr_time fr_aura_expire(fray_world *world, fr_index index);
/* When one of its auras next pulses or may end, if nobody moves or fights. */
fr_time fr_aura_next_change(const fray_world *world, fr_index index);

/* For loading: adds a saved instance, with the amounts that were saved. Call fr_aura_changed after.
 */
void fr_aura_restore(fray_world *world, fr_index index, const fr_aura_instance *instance,
                     size_t amount_count);
/* For a saved character: its stuns and roots in a row, and when the last of them ends or ended. */
void fr_aura_restore_controls(fray_world *world, fr_index index, int64_t count, fr_time ends);
/* Works out again all that depends on which auras it has. */
void fr_aura_changed(fray_world *world, fr_index index);
/* Raises the event for an instance that is new, renewed or has lost stacks. */
void fr_aura_announce(fray_world *world, fr_index index, const fr_aura_instance *instance,
                      fr_time at);

/* Ends the instance at this position, and leaves fr_aura_changed to the caller. */
void fr_aura_end(fray_world *world, fr_index index, uint32_t position, uint32_t event_flags);

void fr_aura_set_free(fray_world *world, fr_index index);
void fr_aura_set_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
