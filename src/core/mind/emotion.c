/* Moods, and imposed emotions. */
#include "mind/emotion.h"

#include "combat/vitals.h"
#include "mind/mind.h"
#include "state/events.h"

static void set_emotion(fray_world *world, fr_index index, fray_emotion emotion)
{
    if (world->vitals[index].emotion == emotion) {
        return;
    }
    fr_vitals_set_emotion(world, index, emotion);
    fr_emit(world, FRAY_EVENT_EMOTION, FR_NOBODY, index)->value = emotion;
}

static void apply_mood(fray_world *world, fr_index index)
{
    fr_mind *mind = &world->minds[index];
    mind->emotion_ends = FR_NEVER;
    set_emotion(world, index, (fray_emotion)mind->mood);
}

void fr_set_mood(fray_world *world, fr_index npc, fray_emotion mood)
{
    fr_mind *mind = &world->minds[npc];
    if (mind->mood == mood) {
        return;
    }
    mind->mood = (uint8_t)mood;
    if (mind->emotion_ends == FR_NEVER) {
        apply_mood(world, npc);
    }
}

void fr_reset_mood(fray_world *world, fr_index npc)
{
    fr_set_mood(world, npc, fr_def_of(world, npc)->emotion);
}

void fr_become_alert(fray_world *world, fr_index npc)
{
    if (world->minds[npc].mood == FRAY_EMOTION_CALM) {
        fr_set_mood(world, npc, FRAY_EMOTION_ALERT);
    }
}

void fr_emotion_reset(fray_world *world, fr_index index)
{
    world->minds[index].mood = (uint8_t)fr_def_of(world, index)->emotion;
    apply_mood(world, index);
}

void fr_emotion_expire(fray_world *world, fr_index index)
{
    if (fr_timer_expired(world, index, world->minds[index].emotion_ends)) {
        apply_mood(world, index);
    }
}

void fr_emotion_impose(fray_world *world, fr_index index, fray_emotion emotion, fr_time duration)
{
    fr_mind_wake(world, index);
    world->minds[index].emotion_ends = duration > 0 ? world->begin + duration : FR_NEVER;
    set_emotion(world, index, emotion);
    fr_think_soon(world, index);
}

bool fr_emotion_is_imposed(const fray_world *world, fr_index index, fr_time *ends)
{
    *ends = world->minds[index].emotion_ends;
    return *ends != FR_NEVER || world->vitals[index].emotion != world->minds[index].mood;
}
