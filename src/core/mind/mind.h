/* NPC minds, as the layers above see them. */
#ifndef FR_MIND_MIND_H
#define FR_MIND_MIND_H

#include "state/spawn_queue.h"

/* Everything that minds keep is in the world's store, so there is nothing to destroy. */
bool fr_mind_create(fray_world *world);

/* Also called for players, who have an emotion. The body and vitals must exist already. */
void fr_mind_spawn(fray_world *world, fr_index index, const fr_spawn_request *request);
void fr_mind_despawn(fray_world *world, fr_index index);

void fr_mind_archive_creature(fr_archive *archive, fray_world *world, fr_index index);
/* After loading: rebuilds groups and the lists of sleepers. */
void fr_mind_loaded(fray_world *world);

/* The Minds phase: every NPC whose wake-up time has come makes a decision. */
void fr_mind_think(fray_world *world);

/* Handlers of the notifications that state/notify.h describes. */

void fr_mind_wake(fray_world *world, fr_index npc);
void fr_mind_on_attacked(fray_world *world, fr_index npc, fr_index source);
void fr_mind_on_threat_change(fray_world *world, fr_index npc);
void fr_mind_on_ready(fray_world *world, fr_index index); /* for players too */
void fr_mind_on_displaced(fray_world *world, fr_index npc, fr_index source);
void fr_mind_on_combat_state(fray_world *world, fr_index npc);
void fr_mind_on_telegraph(fray_world *world, fr_index npc, fray_def ability, fr_time impact);
void fr_mind_on_owner_fight(fray_world *world, fr_index pet, fr_index enemy);

/* The first conversation with it began, or the last one ended. */
void fr_mind_on_talk(fray_world *world, fr_index npc, bool is_talking);
/* Whether it is free to start a conversation. */
bool fr_mind_will_talk(const fray_world *world, fr_index npc);

/* A player's is derived from what it does, for animation. */
fray_behavior fr_behavior_of(const fray_world *world, fr_index index);
fray_stance fr_stance_of(const fray_world *world, fr_index npc);

/* Also for players. With a duration of 0, it lasts until the mood next changes. */
void fr_emotion_impose(fray_world *world, fr_index index, fray_emotion emotion, fr_time duration);

/* Whether its emotion was imposed. If so, `ends` is when that is over, or FR_NEVER. */
bool fr_emotion_is_imposed(const fray_world *world, fr_index index, fr_time *ends);

/* The `attack` order and action: a player chases and swings, and an NPC's mind takes over. */
fray_refusal fr_command_attack(fray_world *world, fr_index index, fr_index target, bool sprint);

/*
 * The pet orders and FRAY_ORDER_FLEE, whose actor is active. Also FRAY_ORDER_STOP, MOVE and WALK_TO
 * when the actor is an NPC: it obeys, and then goes back to its routine.
 */
fray_refusal fr_mind_order(fray_world *world, fr_index actor, const fray_order *order);

#endif
