/* One record of a saved character: a tag, an id and some numbers. */
#ifndef FR_SAVE_RECORD_H
#define FR_SAVE_RECORD_H

#include "archive/stream.h"
#include "combat/aura_values.h"

/* Stored: never renumber. Times are milliseconds unless noted, and amounts millionths. */
typedef enum fr_tag {
    FR_TAG_END = 0,
    FR_TAG_ITEM = 1,     /* instance, count, how many are equipped */
    FR_TAG_FLAG = 2,     /* value */
    FR_TAG_STAT = 3,     /* amount */
    FR_TAG_ABILITY = 4,  /* known */
    FR_TAG_COOLDOWN = 5, /* time left; then, with a charge ready, the time since that was so */
    /* stacks, fr_aura_origin, its own, age, then from its start: expiry and end of control (0 for
     * none, -1 for never); then its amounts */
    FR_TAG_AURA = 6,
    FR_TAG_PET = 7, /* summoned, time left (0 for no end), HP, stance, whether its records follow,
                       no rewards */
    FR_TAG_AURA_TRIGGER = 8, /* which of the aura's triggers, microseconds left, spent */
    /* These have no id. */
    FR_TAG_OWN_TRIGGER = 9, /* likewise, for one of its mob or class */
    FR_TAG_RECOVERY = 10,   /* time left of the global cooldown, and of recovery from a defence */
    FR_TAG_CONTROLS = 11, /* stuns and roots in a row, time until the last ends (or since it did) */
    FR_TAG_EMOTION = 12,  /* an imposed fray_emotion, time left (0 for no end) */
    FR_TAG_COMBAT = 13,   /* fray_combat_state, time left */
    FR_TAG_POOLS = 14,    /* after a pet's timers: its HP, MP and EP */

    FR_TAG_HP_DEBT = 15, /* see fr_pool_resize */
    /* These have an id again. */
    FR_TAG_RESOURCE = 16,     /* value */
    FR_TAG_SPENT_SHIELD = 17, /* how much of an equipment aura's shield is spent */

    FR_TAG_BANKED = 24,     /* instance, count */
    FR_TAG_PROTECTION = 25, /* no id; time left of its respawn protection */

    FR_TAG_OF_PET = 64 /* added to a tag: the record describes the pet before it */
} fr_tag;

enum {
    FR_AURA_FIELDS = 6,
    FR_MAX_RECORD_VALUES = FR_AURA_FIELDS + FR_MAX_AURA_VALUES,
    FR_MILLISECOND = 1000
};

typedef struct fr_record {
    uint32_t tag;
    const char *id;
    uint32_t count;
    int64_t values[FR_MAX_RECORD_VALUES]; /* zero past `count` */
} fr_record;

/* The creature whose records are being written or read. */
typedef struct fr_record_subject {
    fr_archive *archive;
    fray_world *world;
    fr_index index;
    bool is_pet;
    fr_time absence; /* reading: how long ago it was saved */
} fr_record_subject;

/* A newer release may append values, which this one skips. */
void fr_record_archive(fr_archive *archive, fr_record *record);
void fr_record_write(const fr_record_subject *subject, fr_record record);

/* Rounds to the nearest, since a tick's `begin` is one microsecond past the last tick's end. */
static inline int64_t fr_record_milliseconds(fr_time time)
{
    return (time + FR_MILLISECOND / 2) / FR_MILLISECOND;
}

static inline fr_time fr_record_duration(int64_t milliseconds)
{
    return fr_clamp(milliseconds, 0, FR_FIXED_MAX / FR_MILLISECOND) * FR_MILLISECOND;
}

#endif
