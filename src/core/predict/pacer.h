/*
 * Decides when inputs are due. The client's clock runs a little fast or slow to keep one spare in
 * the server's queue: none, and jitter makes the body stutter; more, and every input waits longer.
 */
#ifndef FR_PREDICT_PACER_H
#define FR_PREDICT_PACER_H

#include "fray/base.h"

typedef struct fr_pacer {
    double tick_rate;
    double clock; /* in ticks, as are the next two */
    double next_due;
    double ticks_since_ack; /* since the server last took an input, or the last try in a stall */
    double speed;           /* of the clock; 1 is real time */
    double average_queue;
} fr_pacer;

fr_pacer fr_pacer_start(int32_t tick_rate);
void fr_pacer_advance(fr_pacer *pacer, double seconds);

/* A capture reports the server's queue, and whether it took an input since the capture before. */
void fr_pacer_note_capture(fr_pacer *pacer, uint32_t queued, bool is_ack);

/* Brings the next input forward to now. The queue that this lengthens is worked off later. */
void fr_pacer_send_early(fr_pacer *pacer);

/* Whether an input is due, and then the time at which it fell due. */
bool fr_pacer_take(fr_pacer *pacer, double *due);

#endif
