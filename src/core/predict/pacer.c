/* Corrects drift gently and a backlog quickly, and holds inputs back during a stall. */
#include "predict/pacer.h"

#define SPARE_INPUTS 1
#define BACKLOG 3 /* inputs; fewer can be mere jitter */
#define DRIFT_GAIN 0.04
#define MIN_SPEED 0.5

/* In seconds. */
#define QUEUE_MEMORY 0.5
#define BACKLOG_DRAIN_TIME 0.6
#define MAX_CATCH_UP 0.5
#define STALL_AFTER 0.7 /* under the 1 s of inputs that a server queues */
#define STALL_RETRY 1.0

fr_pacer fr_pacer_start(int32_t tick_rate)
{
    return (fr_pacer){.tick_rate = tick_rate,
                      .next_due = -SPARE_INPUTS,
                      .speed = 1,
                      .average_queue = SPARE_INPUTS};
}

void fr_pacer_advance(fr_pacer *pacer, double seconds)
{
    pacer->clock += seconds * pacer->tick_rate * pacer->speed;
    pacer->ticks_since_ack += seconds * pacer->tick_rate;
    double earliest = pacer->clock - MAX_CATCH_UP * pacer->tick_rate;
    if (pacer->next_due < earliest) {
        pacer->next_due = earliest;
    }
}

void fr_pacer_note_capture(fr_pacer *pacer, uint32_t queued, bool is_ack)
{
    if (is_ack) {
        pacer->ticks_since_ack = 0;
    }
    if (queued >= BACKLOG) {
        double speed = 1 - (queued - SPARE_INPUTS) / (BACKLOG_DRAIN_TIME * pacer->tick_rate);
        pacer->speed = speed > MIN_SPEED ? speed : MIN_SPEED;
    } else {
        pacer->average_queue += (queued - pacer->average_queue) / (QUEUE_MEMORY * pacer->tick_rate);
        pacer->speed = 1 + DRIFT_GAIN * (SPARE_INPUTS - pacer->average_queue);
    }
}

void fr_pacer_send_early(fr_pacer *pacer)
{
    if (pacer->next_due > pacer->clock) {
        pacer->next_due = pacer->clock;
    }
}

/* Running on would only carry the player further from where the server will have it. */
static bool is_stalled(fr_pacer *pacer)
{
    double stalled_for = pacer->ticks_since_ack / pacer->tick_rate - STALL_AFTER;
    if (stalled_for <= 0) {
        return false;
    }
    pacer->next_due = pacer->clock;
    if (stalled_for < STALL_RETRY) {
        return true;
    }
    pacer->ticks_since_ack = STALL_AFTER * pacer->tick_rate;
    return false;
}

bool fr_pacer_take(fr_pacer *pacer, double *due)
{
    if (pacer->next_due > pacer->clock || is_stalled(pacer)) {
        return false;
    }
    *due = pacer->next_due++;
    return true;
}
