/*
 * The copies of instanced zones: who has a seat in which, and who is bound to which.
 *
 * A copy has a number, which its zone never uses again. A character takes a seat before it enters,
 * and its host renews that for as long as it stays. A copy is *kept* until `keep_empty` after its
 * last seat has ended, so one whose host has died ends by itself. All times are the database's.
 */
#ifndef SERVER_STORAGE_INSTANCES_H
#define SERVER_STORAGE_INSTANCES_H

#include "fray/world_defs.h"
#include "server/storage/storage.h"

enum {
    STORAGE_SEAT_SECONDS = 30,  /* for which a seat lasts unless it is renewed */
    STORAGE_MAX_OWN_COPIES = 10 /* kept copies of one zone that one character has been in */
};

/* A character that wants to be in an instanced zone. */
typedef struct copy_request {
    const char *zone;
    fray_instance instance; /* these three are the zone's keys */
    int64_t max_players;
    double keep_empty;
    int64_t max_copies; /* of all zones together */
    int64_t character, party;
    int64_t inside; /* if not 0, the copy that it is in, and the only one that may be granted */
} copy_request;

typedef enum copy_verdict {
    COPY_FAILED, /* see db.error */
    COPY_GRANTED,
    COPY_FULL,
    COPY_NOT_ENTITLED, /* to the one that it is inside */
    COPY_OVER_SERVER_LIMIT,
    COPY_OVER_OWN_LIMIT
} copy_verdict;

typedef struct copy_choice {
    copy_verdict verdict;
    int64_t copy;
    int64_t lockout_left; /* seconds, if it is bound to that copy; or 0 */
    bool is_apart;        /* its lockout keeps it from its party, which has another copy */
} copy_choice;

/*
 * Chooses a copy, opening one if need be, and takes a seat in it. However many nodes ask at once,
 * a party gets one copy, and no more seats than it has. Asking again gives the same answer.
 * The seat may be an earlier one with only seconds left, so renew it at once.
 */
copy_choice storage_choose_copy(storage *store, const copy_request *request);

/* Queues for the next flush the renewal of a seat, or its end. */
void storage_put_seat(storage *store, const char *zone, int64_t copy, int64_t character,
                      bool is_held, double keep_empty);

/* Seconds for which a copy is still kept. It is negative once nobody can be sent there. */
bool storage_read_time_kept(storage *store, const char *zone, int64_t copy, int64_t *seconds);

/* lockouts.c. A defeat is a zone flag that counts a boss's deaths. */

/* Both queue a row for the next flush. */
void storage_put_defeat(storage *store, const char *zone, int64_t copy, const char *flag,
                        int64_t deaths, double lockout);
void storage_put_lockout(storage *store, const char *zone, int64_t copy, int64_t character,
                         double lockout);

/* Adds a copy's defeats to the list. */
bool storage_read_defeats(storage *store, const char *zone, int64_t copy, zone_flag_list *flags);

/* Adds the defeats that a character is bound to, by zone. Each one's value is the seconds left. */
bool storage_read_lockouts(storage *store, int64_t character, zone_flag_list *flags);

#endif
