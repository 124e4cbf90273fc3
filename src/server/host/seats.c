/* Renewing and reviewing seats. */
#include "server/host/seats.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/host/copies.h"
#include "server/host/jobs.h"
#include "server/host/lockouts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In seconds. */
static const double renewal_interval = STORAGE_SEAT_SECONDS / 3.0;
static const double warning_time = 30;
static const double retry_after = 2;

typedef struct put_seat_job {
    struct job job;
    storage *store;
    int64_t copy, character;
    bool is_held;
    double keep_empty;
    char zone[];
} put_seat_job;

typedef struct review_job {
    host_job base;
    char *zone;
    copy_request request;
    copy_choice choice;
} review_job;

static void run_put(struct job *job)
{
    const put_seat_job *put = (put_seat_job *)job;
    storage_put_seat(put->store, put->zone, put->copy, put->character, put->is_held,
                     put->keep_empty);
}

static void save(struct host *host, const struct resident *resident, bool is_held)
{
    const struct seat *seat = &resident->seat;
    size_t size = strlen(seat->zone) + 1;
    put_seat_job *put = heap_zeroed(1, sizeof *put + size);
    *put = (put_seat_job){
        .job = {.run = run_put, .finish = job_free},
        .store = &host->persistence->store,
        .copy = seat->copy,
        .character = resident->character,
        .is_held = is_held,
        .keep_empty = copies_request(host, resident, seat->zone).keep_empty,
    };
    memcpy(put->zone, seat->zone, size);
    persistence_put(host->persistence, &put->job);
}

bool seat_is_in(const struct resident *resident, const char *zone)
{
    const struct seat *seat = &resident->seat;
    return seat->zone != NULL && fray_id_compare(seat->zone, zone) == 0;
}

void seat_give_up(struct host *host, struct resident *resident, const char *zone, int64_t copy)
{
    bool is_same = zone != NULL && seat_is_in(resident, zone) && resident->seat.copy == copy;
    if (resident->seat.zone != NULL && !is_same) {
        save(host, resident, false);
    }
    resident_forget_seat(resident);
}

static void accept_choice(struct resident *resident, const copy_choice *choice, int64_t party)
{
    struct seat *seat = &resident->seat;
    seat->party = party;
    seat->is_warned = false;
    seat->is_bound = choice->lockout_left > 0;
    /* A lockout that has ended gives it no more right to be here. */
    seat->review_at = seat->is_bound ? clock_now() + (double)choice->lockout_left : INFINITY;
}

void seat_take(struct host *host, struct resident *resident, const copy_choice *choice,
               int64_t party)
{
    const char *zone = zone_id(resident->zone);
    int64_t copy = zone_row_of(resident->zone)->copy;
    seat_give_up(host, resident, zone, copy);
    if (copy == 0) {
        return;
    }
    resident->seat = (struct seat){.zone = heap_text(zone), .copy = copy};
    if (choice != NULL) {
        accept_choice(resident, choice, party);
        lockouts_remind(host, resident, choice);
    }
}

/* Reviewing. */

static void warn(struct host *host, struct resident *resident, int64_t party)
{
    struct seat *seat = &resident->seat;
    if (!seat->is_warned) {
        resident_notify(
            host, resident,
            "This copy of %s is no longer yours. You will be moved out in %.0f seconds.",
            zone_list_name(host->zones, seat->zone), warning_time);
        seat->is_warned = true;
        seat->leave_at = clock_now() + warning_time;
    }
    seat->party = party;
    seat->review_at = seat->leave_at;
}

static void move_out(struct resident *resident)
{
    resident->seat.is_moved_out = true;
    zone_post(resident->zone,
              zone_message_create(ZONE_MESSAGE_EXPEL, resident->character, NULL, 0));
}

static void run_review(host_job *job, storage *store)
{
    review_job *review = (review_job *)job;
    review->choice = storage_choose_copy(store, &review->request);
}

static bool finish_review(host_job *job, struct host *host)
{
    const review_job *review = (review_job *)job;
    struct resident *resident = resident_awaiting(job, review->request.character);
    if (resident == NULL) {
        return true;
    }
    struct seat *seat = &resident->seat;
    resident->job = NULL;
    if (review->choice.verdict == COPY_FAILED || review->request.party != resident->info.party) {
        seat->party = resident->info.party;
        seat->review_at = clock_now() + retry_after;
    } else if (review->choice.verdict == COPY_GRANTED) {
        if (seat->is_warned) {
            resident_notify(host, resident, "You may stay in this copy after all.");
        }
        accept_choice(resident, &review->choice, review->request.party);
    } else if (seat->is_warned && clock_now() >= seat->leave_at) {
        move_out(resident);
    } else {
        warn(host, resident, review->request.party);
    }
    return true;
}

static void release_review(host_job *job)
{
    free(((review_job *)job)->zone);
}

static void review(struct host *host, struct resident *resident)
{
    static const host_job_type type = {sizeof(review_job), run_review, finish_review,
                                       release_review};
    review_job *job = host_job_add(host, &type);
    job->zone = heap_text(resident->seat.zone);
    job->request = copies_request(host, resident, job->zone);
    job->request.inside = resident->seat.copy;
    resident->job = &job->base;
}

void seat_review_if_due(struct host *host, struct resident *resident)
{
    const struct seat *seat = &resident->seat;
    if (seat->zone != NULL && resident->state == RESIDENT_PLAYING && resident->job == NULL &&
        !seat->is_moved_out &&
        (clock_now() >= seat->review_at || seat->party != resident->info.party)) {
        review(host, resident);
    }
}

void seat_sweep(struct host *host, struct resident *resident, double now)
{
    struct seat *seat = &resident->seat;
    if (resident->zone != NULL) {
        copies_note_occupied(resident->zone);
    }
    if (seat->zone == NULL) {
        return;
    }
    if (now >= seat->renew_at) {
        seat->renew_at = now + renewal_interval;
        save(host, resident, true);
    }
    seat_review_if_due(host, resident);
}
