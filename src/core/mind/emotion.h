/* A creature's emotion is its mood, which events change, unless an effect has imposed another. */
#ifndef FR_MIND_EMOTION_H
#define FR_MIND_EMOTION_H

#include "mind/state.h"

/* This ends an imposed emotion that has no duration. One that has a duration runs its course. */
void fr_set_mood(fray_world *world, fr_index npc, fray_emotion mood);
void fr_reset_mood(fray_world *world, fr_index npc);
/* For seeing an enemy: a calm NPC becomes alert, and any other stays as it is. */
void fr_become_alert(fray_world *world, fr_index npc);

/* Back to its resting emotion, whatever was imposed. */
void fr_emotion_reset(fray_world *world, fr_index index);
/* Ends an imposed emotion whose time is up. */
void fr_emotion_expire(fray_world *world, fr_index index);

#endif
