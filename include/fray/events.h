/* Events: all that happened in a step. Skip the types that you do not know. */
#ifndef FRAY_EVENTS_H
#define FRAY_EVENTS_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

/*
 * `target` is who it happened to, and `source` is who caused it. Each type's comment lists the
 * other members and flags that are set.
 */
typedef enum fray_event_type {
    FRAY_EVENT_SPAWN = 1,   /* point; source is a pet's owner */
    FRAY_EVENT_DESPAWN = 2, /* point. The target is stale by now */
    FRAY_EVENT_REFUSED = 3, /* target (the actor), order, value (fray_refusal), ability or item;
                               text, if any, says what is lacking */
    /* amount (after resistance and shields), absorbed, value (fray_damage_type), ability or aura,
     * CRITICAL, PERIODIC, UNDEFENDED, sound, graphic */
    FRAY_EVENT_DAMAGE = 4,
    FRAY_EVENT_HEAL = 5,    /* amount (really restored), ability or aura, PERIODIC */
    FRAY_EVENT_RESTORE = 6, /* amount, value (fray_pool), ability */
    FRAY_EVENT_MISS = 7,    /* ability, value (fray_miss) */
    FRAY_EVENT_DEATH = 8,   /* source is who gets the credit */
    FRAY_EVENT_KNOCKOUT = 9,
    FRAY_EVENT_WAKE = 10,
    FRAY_EVENT_RESPAWN = 11,    /* point: it lives again; source is who revived it */
    FRAY_EVENT_CAST_START = 12, /* ability, point, duration; text is the telegraph, if any */
    FRAY_EVENT_CAST = 13,       /* ability, point, item, sound, graphic: it was executed */
    FRAY_EVENT_INTERRUPT = 14,  /* target (the caster), ability: a cast ended early */
    FRAY_EVENT_COOLDOWN = 15,   /* target (the caster), ability, duration */
    FRAY_EVENT_PROJECTILE = 16, /* ability, point (aimed at), duration (of the flight), graphic */
    /* ability, point: an area took effect. With a duration, it is a lasting one that begins, and
     * value is its id; PERIODIC is one of its pulses. A chain raises one for each hop, from point
     * to the target, with the hop's number as value. */
    FRAY_EVENT_AREA = 17,
    FRAY_EVENT_AURA = 18,     /* aura, value (stacks), duration: applied or renewed */
    FRAY_EVENT_AURA_END = 19, /* aura, DISPELLED */
    FRAY_EVENT_COUNTER = 20,  /* ability (the attack), value (the defence that stopped it) */
    FRAY_EVENT_TAUNT = 21,
    FRAY_EVENT_COMBAT = 22,   /* value (the new fray_combat_state) */
    FRAY_EVENT_EMOTION = 23,  /* value (the new fray_emotion) */
    FRAY_EVENT_BEHAVIOR = 24, /* value (an NPC's new fray_behavior) */
    FRAY_EVENT_POSTURE = 25,  /* value (the fray_posture taken up or fallen back to) */
    FRAY_EVENT_AGGRO = 26,    /* the source, an NPC, turned on the target */
    FRAY_EVENT_EVADE = 27,
    FRAY_EVENT_TELEPORT = 28, /* point: a jump, dash or knock-back, not to be interpolated */
    /* value (a zone), point: the target should go there. The host saves the character, despawns it
     * with FRAY_ORDER_TRANSFER and spawns it in that zone's world. */
    FRAY_EVENT_WARP = 29,
    FRAY_EVENT_TILE = 30,         /* point, value (fray_tile) */
    FRAY_EVENT_DROP = 31,         /* item, value (a count): into the target's corpse */
    FRAY_EVENT_ITEM = 32,         /* item, value (a count; negative if lost); source is a corpse */
    FRAY_EVENT_EQUIP = 33,        /* item, value (1 on, 0 off) */
    FRAY_EVENT_FLAG = 34,         /* text (its name), value */
    FRAY_EVENT_STAT = 35,         /* text (its name), amount: a permanent change */
    FRAY_EVENT_LEARN = 36,        /* ability, value (1 learnt, 0 forgotten) */
    FRAY_EVENT_SAY = 37,          /* the source speaks text */
    FRAY_EVENT_DIALOGUE = 38,     /* the source shows text to the target; see fray_talk_get */
    FRAY_EVENT_DIALOGUE_END = 39, /* the source and the target stop talking */
    FRAY_EVENT_ACTION = 40,       /* text: the name of a host action that ran for the target */
    FRAY_EVENT_TELL = 41,         /* text, for the target alone */
    FRAY_EVENT_EXPERIENCE = 42,   /* value (how much was gained) */
    FRAY_EVENT_LEVEL = 43,        /* value (the level reached) */
    FRAY_EVENT_QUEST = 44,        /* quest, value (its new fray_quest_status), text (its name) */
    FRAY_EVENT_OBJECTIVE = 45,    /* quest, text, amount (kills so far), value (kills needed) */
    FRAY_EVENT_SHOP = 46,         /* the source shows its wares to the target */
    FRAY_EVENT_BANK = 47,         /* the source shows the target its bank */
    FRAY_EVENT_TRADE = 48,        /* value (fray_trade_step) */
    /* text (its name), point, value (1 open, 0 closed), amount (its position in the zone's doors)
     */
    FRAY_EVENT_DOOR = 49,
    FRAY_EVENT_ZONE_FLAG = 50 /* text (its name), value */
} fray_event_type;

enum {
    FRAY_EVENT_CRITICAL = 1 << 0,
    FRAY_EVENT_PERIODIC = 1 << 1,
    FRAY_EVENT_UNDEFENDED = 1 << 2, /* a telegraphed attack met no defence */
    FRAY_EVENT_DISPELLED = 1 << 3
};

typedef enum fray_miss {
    FRAY_MISS_ACCURACY,
    FRAY_MISS_IMMUNE,
    FRAY_MISS_EVADING,
    FRAY_MISS_UNREACHABLE, /* the NPC has no way to get at the attacker */
    FRAY_MISS_AVOIDED      /* by an `outcome` that leaves no damage, such as a dodge */
} fray_miss;

typedef struct fray_event {
    fray_event_type type;
    uint32_t flags;
    uint32_t order; /* the id of the order that was refused */
    fray_def ability;
    fray_def aura;
    fray_def item;
    fray_entity source;
    fray_entity target;
    int64_t value;
    double amount;
    double absorbed;
    double duration;
    fray_point point;
    const char *text; /* text, sound and graphic may be null, and live as long as the event */
    const char *sound;
    const char *graphic;
    float height;     /* of `point`, in a host zone */
    uint32_t outcome; /* of DAMAGE or MISS: a row of the attack table from 1, or 0 */
    fray_def quest;
    uint32_t reserved;
} fray_event;

/* The events of the last step, in the order they happened. Valid until the next step or reload. */
FRAY_API const fray_event *fray_world_events(const fray_world *world, size_t *count);

/* "damage"; "immune". Never null. */
FRAY_API const char *fray_event_name(fray_event_type type);
FRAY_API const char *fray_miss_name(fray_miss miss);

FRAY_END_DECLS

#endif
