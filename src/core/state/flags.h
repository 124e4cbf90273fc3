/* Named whole numbers: a character's flags, or a zone's. */
#ifndef FR_STATE_FLAGS_H
#define FR_STATE_FLAGS_H

#include "base/lookup.h"
#include "fray/creature.h"
#include "state/world.h"

/* Counts and flags saturate here, so that a condition can read them as amounts. */
#define FR_COUNT_MAX INT64_C(1000000000)

typedef struct fr_flag {
    fr_name name;
    int64_t value;
} fr_flag;

/* An FR_LIST, oldest first. */
typedef struct fr_flags {
    fr_flag *items;
    uint32_t count, capacity;
    fr_lookup lookup;
} fr_flags;

/* Null if it has never been set. */
const fr_flag *fr_flags_find(const fray_world *world, const fr_flags *flags, const char *name);
/* Null without memory. */
const fr_flag *fr_flags_put(fray_world *world, fr_flags *flags, const char *name, int64_t value);
/* Makes sure that this flag, and `more` others whose names are known, can be put. */
bool fr_flags_reserve(fray_world *world, fr_flags *flags, const char *name, size_t more);
void fr_flags_free(fray_world *world, fr_flags *flags);

/* For fray_creature_flags and fray_world_flags. */
size_t fr_flags_list(const fray_world *world, const fr_flags *flags, fray_flag_state *states,
                     size_t capacity);

#endif
