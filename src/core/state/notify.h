/*
 * How a lower layer tells the layers above it that something happened to a creature. Movement and
 * combat raise notifications without knowing who listens; world/listener.c routes them.
 *
 * A notification arrives in the middle of its sender's work. So a listener only records it, and
 * sets the NPC's wake-up time; the NPC reacts in the next Minds phase.
 */
#ifndef FR_STATE_NOTIFY_H
#define FR_STATE_NOTIFY_H

#include "state/world.h"

typedef enum fr_notification_type {
    FR_NOTIFY_MOVED,          /* it moved by its own will while resting or asleep */
    FR_NOTIFY_DISTURBED,      /* something is about to affect an NPC that is not being simulated */
    FR_NOTIFY_FLAG_CHANGED,   /* a stat's formula may read it */
    FR_NOTIFY_DISPLACED,      /* `other` knocked it back or pulled it */
    FR_NOTIFY_ATTACKED,       /* `other`, who may be FR_NOBODY, harmed it or tried to */
    FR_NOTIFY_THREAT_CHANGED, /* its threat list gained or lost an entry, or it was taunted */
    FR_NOTIFY_READY,          /* its cast ended, or a stun or a root did */
    FR_NOTIFY_STATE_CHANGED,  /* its combat state changed, or it was knocked out or woke */
    FR_NOTIFY_TELEGRAPHED,    /* `other` is winding up `ability` at it, to land at `time` */
    FR_NOTIFY_OWNER_FIGHTS,   /* its owner is fighting `other` */
    FR_NOTIFY_EMOTION,        /* an effect imposes `emotion` on it, for `time` */
    FR_NOTIFY_INTERRUPTED,    /* it was hurt, fell or began to fight, and cannot go on talking */
    FR_NOTIFY_KILLED,         /* it is dying, and `other` has the credit */
    FR_NOTIFY_EMPTY_CORPSE    /* it died, and dropped no loot */
} fr_notification_type;

struct fr_notification {
    fr_notification_type type;
    fr_index subject; /* whom it happened to */
    fr_index other;
    fray_def ability;
    fray_emotion emotion;
    fr_time time;
};

static inline void fr_notify_with(fray_world *world, fr_notification notification)
{
    world->listener(world, &notification);
}

static inline void fr_notify(fray_world *world, fr_notification_type type, fr_index subject)
{
    fr_notify_with(world, (fr_notification){.type = type, .subject = subject, .other = FR_NOBODY});
}

/* Call before affecting a creature: an NPC that sleeps far from the players is simulated again. */
static inline void fr_wake(fray_world *world, fr_index index)
{
    if (!fr_bits_has(world->awake, index)) {
        fr_notify(world, FR_NOTIFY_DISTURBED, index);
    }
}

#endif
