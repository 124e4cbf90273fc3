/* An emotion is a mood that follows events, unless an effect has imposed another. */
#ifndef FR_MIND_EMOTION_H
#define FR_MIND_EMOTION_H

#include "mind/state.h"

/* A change of mood ends an imposed emotion that has no duration, and waits for one that has. */
void fr_set_mood(fray_world *world, fr_index npc, fray_emotion mood);
void fr_reset_mood(fray_world *world, fr_index npc);
/* At the sight of an enemy, the calm turn alert and the rest stay as they are. */
void fr_become_alert(fray_world *world, fr_index npc);

/* Back to its resting emotion, whatever was imposed. */
void fr_emotion_reset(fray_world *world, fr_index index);
/* Ends an imposed emotion whose time is up. */
void fr_emotion_expire(fray_world *world, fr_index index);

#endif
