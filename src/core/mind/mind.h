/* Minds, spawners and the clock, as the rest of the core sees them. */
#ifndef FR_MIND_MIND_H
#define FR_MIND_MIND_H

#include "world/roster.h"

/* The life cycle. */

bool fr_mind_create(fray_world *world);
void fr_mind_destroy(fray_world *world); /* also after a failed create, or none */
/* Fills the spawners of a new world. */
void fr_mind_populate(fray_world *world);
/* For players too. It comes after the body and the vitals are set up. */
void fr_mind_spawn(fray_world *world, fr_index index, const fr_arrival *arrival);
void fr_mind_despawn(fray_world *world, fr_index index, bool is_transfer);
/* The world's part (spawners) comes before the creatures'. */
void fr_mind_archive(fr_archive *archive, fray_world *world);
void fr_mind_archive_creature(fr_archive *archive, fray_world *world, fr_index index);
/* After loading: rebuilds what is derived, and matches the population to edited spawners. */
void fr_mind_loaded(fray_world *world);

/* The phases of a tick. */

/* The clock, schedules, spawners and sleep. It may spawn. */
void fr_mind_run_schedules(fray_world *world);
void fr_mind_think(fray_world *world);

/*
 * News for an NPC. These come in the middle of other work, so each only takes note, or sets an
 * emotion or a behaviour, and wakes the mind to act on it in its own phase.
 */

/* Something is about to touch it: wakes it if it sleeps, without moving it. Cheap otherwise. */
void fr_mind_rouse(fray_world *world, fr_index npc);
/* It was harmed, or that was tried. The source may be FR_NOBODY; its threat is already added. */
void fr_mind_on_attacked(fray_world *world, fr_index npc, fr_index source);
/* Its threat list gained or lost an entry, or it was taunted or lost its target. */
void fr_mind_on_threat_change(fray_world *world, fr_index npc);
/* Its cast ended, or it was freed from a stun or a root. */
void fr_mind_on_ready(fray_world *world, fr_index npc);
/* Its combat state changed, to dead too; or it was knocked out or came round. */
void fr_mind_on_combat_state(fray_world *world, fr_index npc);
void fr_mind_on_telegraph(fray_world *world, fr_index npc, fr_index attacker, fray_def ability,
                          fr_time impact);
/* Its owner harmed `enemy`, was harmed by it, or took it as a target. */
void fr_mind_on_owner_fight(fray_world *world, fr_index pet, fr_index enemy);
/* The first talk with it began, or the last one ended. */
void fr_mind_on_talk(fray_world *world, fr_index npc, bool is_talking);

/* Questions. */

/* A player's is derived, for animation. */
fray_behavior fr_behavior_of(const fray_world *world, fr_index index);
/* False if terrain keeps the NPC from ever striking back, so that the attacker does it no damage.
 */
bool fr_mind_can_answer(const fray_world *world, fr_index npc, fr_index attacker);
/* Whether it is free to start a talk. */
bool fr_mind_will_talk(const fray_world *world, fr_index npc);
/* How long after this NPC's death its spawner replaces it, or FR_NEVER. */
fr_time fr_mind_respawn_time(const fray_world *world, fr_index npc);
/* The game clock, from 0 to under 24. */
fr_fixed fr_hour(const fray_world *world);

/* Commands. */

/* From an effect, an action or the host; for players too. A duration of 0 holds until it changes.
 */
void fr_emotion_impose(fray_world *world, fr_index index, fray_emotion emotion, fr_time duration);

/*
 * The pet orders and FRAY_ORDER_FLEE, whose actor is active. Also FRAY_ORDER_ATTACK (whose target
 * is checked already), STOP, MOVE and WALK_TO when the actor is an NPC: it obeys, then carries on.
 */
fray_refusal fr_mind_order(fray_world *world, fr_index actor, const fray_order *order);

#endif
