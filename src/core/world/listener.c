/* Routes each notification to the subsystems that react to it. */
#include "world/world.h"

#include "combat/vitals.h"
#include "dialogue/talk.h"
#include "mind/mind.h"
#include "population/spawner.h"
#include "progress/progress.h"
#include "state/notify.h"

static void notify_npc(fray_world *world, const fr_notification *notification)
{
    fr_index npc = notification->subject;
    switch (notification->type) {
    case FR_NOTIFY_DISTURBED:
        fr_mind_wake(world, npc);
        break;
    case FR_NOTIFY_ATTACKED:
        fr_mind_on_attacked(world, npc, notification->other);
        break;
    case FR_NOTIFY_THREAT_CHANGED:
        fr_mind_on_threat_change(world, npc);
        break;
    case FR_NOTIFY_DISPLACED:
        fr_mind_on_displaced(world, npc, notification->other);
        break;
    case FR_NOTIFY_STATE_CHANGED:
        fr_mind_on_combat_state(world, npc);
        if (world->entities[npc].life == FR_LIFE_DEAD) {
            fr_spawner_on_death(world, npc);
        } else {
            fr_spawner_on_alive(world, npc);
        }
        break;
    case FR_NOTIFY_TELEGRAPHED:
        fr_mind_on_telegraph(world, npc, notification->ability, notification->time);
        break;
    case FR_NOTIFY_OWNER_FIGHTS:
        fr_mind_on_owner_fight(world, npc, notification->other);
        break;
    case FR_NOTIFY_EMPTY_CORPSE:
        fr_spawner_on_empty_corpse(world, npc);
        break;
    default:
        break;
    }
}

void fr_world_listen(fray_world *world, const fr_notification *notification)
{
    fr_index subject = notification->subject;
    switch (notification->type) {
    case FR_NOTIFY_MOVED:
        fr_stand_up(world, subject);
        break;
    case FR_NOTIFY_FLAG_CHANGED:
        fr_vitals_refresh_derived(world, subject);
        break;
    case FR_NOTIFY_KILLED:
        fr_progress_on_kill(world, subject, notification->other);
        break;
    case FR_NOTIFY_READY:
        fr_mind_on_ready(world, subject);
        break;
    case FR_NOTIFY_EMOTION:
        fr_emotion_impose(world, subject, notification->emotion, notification->time);
        break;
    case FR_NOTIFY_INTERRUPTED:
        fr_talk_end_for(world, subject);
        break;
    default:
        if (!world->entities[subject].is_player) {
            notify_npc(world, notification);
        }
    }
}
