/* Conversations between players and NPCs. */
#ifndef FR_DIALOGUE_TALK_H
#define FR_DIALOGUE_TALK_H

#include "state/world.h"

/* Its lists live in the world's store, so there is nothing to destroy. */
bool fr_talks_create(fray_world *world);
void fr_talks_archive(fr_archive *archive, fray_world *world);

/* The checks that do not depend on distance, made before the player walks over. */
fray_refusal fr_talk_check(const fray_world *world, fr_index player, fr_index npc);
/* Starts a conversation, and ends any other that the player is in. */
fray_refusal fr_talk_begin(fray_world *world, fr_index player, fr_index npc);
/* Choice 0 leaves. Turn 0 is whichever is current. */
fray_refusal fr_talk_reply(fray_world *world, fr_index player, int64_t choice, uint32_t turn);
/* Ends every conversation that it is in, on either side. It is cheap if there is none. */
void fr_talk_end_for(fray_world *world, fr_index index);
/* For a reload. */
void fr_talk_end_all(fray_world *world);
/* Ends those whose two sides are too far apart, or that have timed out. */
void fr_talk_upkeep(fray_world *world);

/* Whether it is in a conversation, on either side. */
bool fr_is_talking(const fray_world *world, fr_index index);
/* What a player is being shown, or null. */
const fr_node *fr_talk_node(const fray_world *world, fr_index player);

/* After everything else has been loaded and rebuilt. */
void fr_talks_loaded(fray_world *world);

#endif
