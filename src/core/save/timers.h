/*
 * The records of all that runs out with time. Leaving a world must never end any of it sooner than
 * staying would have, nor make a benefit last longer. So it all runs on through an absence, except
 * that debuffs and combat wait for the character to come back.
 */
#ifndef FR_SAVE_TIMERS_H
#define FR_SAVE_TIMERS_H

#include "save/record.h"

void fr_timers_write(const fr_record_subject *subject);

/* Each is given its record's values, and the number of its definition if it has an id. */
typedef void fr_record_reader(const fr_record_subject *subject, fray_def def,
                              const int64_t *values);

fr_record_reader fr_read_cooldown, fr_read_recovery, fr_read_aura, fr_read_trigger,
    fr_read_controls, fr_read_emotion, fr_read_combat;

#endif
