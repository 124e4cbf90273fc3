/* A gentle correction for drift and a hard one for a backlog, and a halt while the link stalls. */
#include "predict/pacer.h"

#define SPARE_INPUTS 1
#define BACKLOG 3 /* inputs; fewer can be the work of jitter */
#define DRIFT_GAIN 0.04
#define SLOWEST 0.5

/* In seconds. */
#define QUEUE_MEMORY 0.5
#define BACKLOG_DRAIN_TIME 0.6
#define LONGEST_CATCH_UP 0.5
#define STALL_AFTER 0.7 /* short of the second's worth of inputs that a server keeps */
#define STALL_RETRY 1.0

fr_pacer fr_pacer_start(int32_t tick_rate)
{
    return (fr_pacer){
        .tick_rate = tick_rate, .next_due = -SPARE_INPUTS, .speed = 1, .usual_queue = SPARE_INPUTS};
}

void fr_pacer_advance(fr_pacer *pacer, double seconds)
{
    pacer->clock += seconds * pacer->tick_rate * pacer->speed;
    pacer->unanswered_for += seconds * pacer->tick_rate;
    double earliest = pacer->clock - LONGEST_CATCH_UP * pacer->tick_rate;
    if (pacer->next_due < earliest) {
        pacer->next_due = earliest;
    }
}

void fr_pacer_hear(fr_pacer *pacer, uint32_t queued, bool is_answer)
{
    if (is_answer) {
        pacer->unanswered_for = 0;
    }
    if (queued >= BACKLOG) {
        double speed = 1 - (queued - SPARE_INPUTS) / (BACKLOG_DRAIN_TIME * pacer->tick_rate);
        pacer->speed = speed > SLOWEST ? speed : SLOWEST;
    } else {
        pacer->usual_queue += (queued - pacer->usual_queue) / (QUEUE_MEMORY * pacer->tick_rate);
        pacer->speed = 1 + DRIFT_GAIN * (SPARE_INPUTS - pacer->usual_queue);
    }
}

void fr_pacer_hurry(fr_pacer *pacer)
{
    if (pacer->next_due > pacer->clock) {
        pacer->next_due = pacer->clock;
    }
}

/* Running on would only carry the player further from where the server will have it. */
static bool holds_back(fr_pacer *pacer)
{
    double stalled_for = pacer->unanswered_for / pacer->tick_rate - STALL_AFTER;
    if (stalled_for <= 0) {
        return false;
    }
    pacer->next_due = pacer->clock;
    if (stalled_for < STALL_RETRY) {
        return true;
    }
    pacer->unanswered_for = STALL_AFTER * pacer->tick_rate;
    return false;
}

bool fr_pacer_take(fr_pacer *pacer, double *due)
{
    if (pacer->next_due > pacer->clock || holds_back(pacer)) {
        return false;
    }
    *due = pacer->next_due++;
    return true;
}
