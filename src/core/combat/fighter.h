/* A creature's part in a fight: its combat state, its target and, for an NPC, its threat list. */
#ifndef FR_COMBAT_FIGHTER_H
#define FR_COMBAT_FIGHTER_H

#include "expr/expr.h"

typedef struct fr_threat {
    fray_entity entity;
    fr_fixed amount;
    fr_time renewed; /* the last action between the two */
} fr_threat;

typedef struct fr_contribution {
    fray_entity entity;
    fr_fixed damage;
} fr_contribution;

typedef struct fr_fighter {
    uint8_t state;     /* fray_combat_state */
    uint8_t promotion; /* ticks until `engaging` becomes `in_combat`; 0 before any damage */
    bool has_aggroed;
    bool is_only_helping; /* its combat timer was last set by helping someone */
    fray_entity target;   /* an NPC's is always on its threat list */
    fr_time state_ends; /* when it starts or stops disengaging; dead, when it respawns or decays */
    fr_time forced_until;        /* a taunt holds the target until then */
    FR_LIST(fr_threat) threats;  /* only the active and present, in the order they joined */
    fr_entity_list engaged_npcs; /* the NPCs whose threat lists it is on, by id */
    FR_LIST(fr_contribution) contributions; /* damage taken in this fight, by id */
} fr_fighter;

static inline bool fr_is_fighting(const fray_world *world, fr_index index)
{
    uint8_t state = world->fighters[index].state;
    return state != FRAY_COMBAT_OUT && state != FRAY_COMBAT_DEAD;
}

static inline fr_index fr_target_of(const fray_world *world, fr_index index)
{
    return fr_index_of(world, world->fighters[index].target);
}

/* While true, an NPC must keep its target. */
static inline bool fr_is_taunted(const fray_world *world, fr_index index)
{
    return world->now < world->fighters[index].forced_until;
}

/*
 * Takes an active creature as its target, or drops it with FR_NOBODY. A new target enters combat
 * and joins an NPC's threat list. An NPC's first raises the aggro event and triggers.
 */
void fr_fighter_set_target(fray_world *world, fr_index index, fr_index target);

/* Enters engaging if it is out of combat. */
void fr_fighter_engage(fray_world *world, fr_index index);

/* For a saved character: goes on in this state of a fight, until `ends`. */
void fr_fighter_resume(fray_world *world, fr_index index, fray_combat_state state, fr_time ends);

/* A hostile act, by it or on it, starts its combat timer again. */
void fr_fighter_note_hostility(fray_world *world, fr_index index);
/* Damage does that too, and also turns `engaging` into `in_combat`. */
void fr_fighter_note_damage(fray_world *world, fr_index index);

/*
 * Helping a fighter renews the helper's combat timer. Helping another helper only copies that one's
 * timer, or two friends could keep each other in combat for ever.
 */
void fr_fighter_join(fray_world *world, fr_index helper, fr_index helped);

/* A stun, a root or the like from `source` has ended: it has its full time to get back at them. */
void fr_fighter_on_freed(fray_world *world, fr_index index, fr_index source);

/* Out of combat at once, with no target, threat or cast. */
void fr_fighter_leave_combat(fray_world *world, fr_index index);

/*
 * An NPC starts to evade: raises the event and triggers, sheds threat, auras and summons, leaves
 * combat, and is untouchable until it is home.
 */
void fr_fighter_evade(fray_world *world, fr_index index);
/* It is home, and has its pools back. */
void fr_fighter_end_evade(fray_world *world, fr_index index);

/* Null if `other` is not on the list. */
fr_threat *fr_threat_find(const fray_world *world, fr_index npc, fr_index other);
/* Adds threat, creating the entry if need be, and restarts its timeout. Players and evading NPCs
 * have no threat list. */
void fr_threat_add(fray_world *world, fr_index npc, fr_index other, fr_fixed amount);
/* Drops the target too if it was that one. */
void fr_threat_remove(fray_world *world, fr_index npc, fr_index other);

/* The rest is for combat's own files and the tick. */

void fr_threat_clear(fray_world *world, fr_index npc);
/* Takes it off every list that it is on. */
void fr_threat_forget(fray_world *world, fr_index index);
void fr_threat_from_healing(fray_world *world, fr_index healer, fr_index healed,
                            fr_event_facts heal);
void fr_threat_renew_all(fray_world *world, fr_index npc);
/* For the `threat` effect: a signed change to an entry that is there, which stops at 0. */
void fr_threat_change(fray_world *world, fr_index npc, fr_index other, fr_fixed amount);
/* What the world's threat formula makes of an amount of damage or healing. */
fr_fixed fr_threat_from(fray_world *world, fr_index source, fr_index npc, fr_event_facts facts);
void fr_threat_taunt(fray_world *world, fr_index npc, fr_index taunter);
/* Drops what has lapsed, and returns when the next entry will. */
fr_time fr_threat_expire(fray_world *world, fr_index npc);

/* Remembers damage for kill credit. */
void fr_fighter_credit(fray_world *world, fr_index victim, fray_entity credit, fr_fixed damage);
/* Of those still present, who has done it most damage. */
fr_index fr_fighter_credited(const fray_world *world, fr_index victim);

void fr_fighter_set_state(fray_world *world, fr_index index, fray_combat_state state);
/* Runs the state machine, and returns when it next needs to. */
fr_time fr_fighter_upkeep(fray_world *world, fr_index index);
void fr_fighter_free(fray_world *world, fr_index index);
void fr_fighter_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
