/* A character as its host sees it: on its way in, in one of the host's zones, or on its way out. */
#ifndef SERVER_HOST_RESIDENT_H
#define SERVER_HOST_RESIDENT_H

#include "server/host/jobs.h"

typedef enum resident_state {
    RESIDENT_ENTERING, /* `job` is claiming its row, finding its zone, or handing it over */
    RESIDENT_PLAYING,  /* in `zone` */
    RESIDENT_MOVING,   /* in a zone that is moving between hosts */
    RESIDENT_SENT,     /* to `next_host`, which has until `deadline` to acknowledge it */
    RESIDENT_GONE      /* its messages are forwarded to `next_host` until `deadline` */
} resident_state;

/* Its place in a copy of an instanced zone. See seats.h. */
struct seat {
    char *zone; /* null if it has none */
    int64_t copy;
    int64_t party; /* its own, when its right to the seat was last reviewed */
    double renew_at, review_at;
    bool is_bound;     /* to this copy, by a lockout */
    bool is_warned;    /* that it must go at `leave_at` */
    bool is_moved_out; /* its zone has been told to expel it */
    double leave_at;
};

struct resident {
    int64_t character;
    int64_t epoch, revision; /* of its row, counting the saves that are not written yet */
    char name[TEXT_NAME_SIZE];
    char *class_id;
    resident_state state;
    double since; /* when that last changed */

    session_info info; /* as its gateway last sent it */
    double grace_ends; /* while it has no client */
    bool is_overdue;   /* its grace period is over */
    bool is_congested; /* the link to its gateway is */
    bool is_lost;      /* its row is no longer this host's */

    struct zone *zone;
    struct host_job *job; /* the one whose result still matters, or null */
    node_id next_host;
    double deadline;
    queue held; /* what its player has sent while it is in no running zone */
    struct seat seat;
    bool is_listing_lockouts;

    /* While it is between zones. */
    zone_message *arrival; /* a ZONE_MESSAGE_ARRIVE */
    char *saved_zone;      /* where it was last saved */
    int64_t saved_copy;
    bool cannot_go_back; /* that zone has refused it, or moved it out */
};

struct resident *resident_find(const struct host *host, int64_t character);

/* Null if the character has gone, or has been given another job since. */
struct resident *resident_awaiting(const struct host_job *job, int64_t character);

/* By rising id. Pass INT64_MIN for the first; null after the last. */
struct resident *resident_after(const struct host *host, int64_t character);

struct resident *resident_add(struct host *host, int64_t character, const char *name,
                              const char *class_id);
void resident_remove(struct host *host, struct resident *resident);

/* Leaves the seat's row as it is. */
void resident_forget_seat(struct resident *resident);

void resident_set_state(struct resident *resident, resident_state state);

/* Takes ownership of the message, which may be null. */
void resident_set_arrival(struct resident *resident, zone_message *arrival);

/* Stores the info unless it is out of date. The gateway of a replaced login is told. */
void resident_set_info(struct host *host, struct resident *resident, const session_info *info);

/* Its session has been replaced by a login of which nothing more is known yet. */
void resident_note_login(struct host *host, struct resident *resident, int64_t login);

/* Its session's info, with what the host knows besides. */
session_info resident_zone_info(const struct resident *resident);

/* Notices a gateway that is gone or slow, and a grace period that is over. */
void resident_sweep(struct host *host, struct resident *resident, double now);

/* Takes ownership of a message from its player, and passes it on or holds it. */
void resident_deliver(struct host *host, struct resident *resident, zone_message *message);

/* Posts its arrival to the zone, tells its gateway, and passes on what was held. */
void resident_admit(struct host *host, struct resident *resident, struct zone *zone);

/* It is now another host's. Passes on what was held. */
void resident_forward(struct host *host, struct resident *resident, node_id next_host);

/* Queues a save, which may have no bytes. Another owner hands it over, and 0 releases it. */
void resident_save(struct host *host, struct resident *resident, node_id owner, const void *state,
                   size_t size);

/* Each sends to its gateway. */
void resident_tell_place(struct host *host, const struct resident *resident);
void resident_tell(struct host *host, const struct resident *resident, zone_message_type type,
                   const char *text);
__attribute__((format(printf, 3, 4))) void
resident_notify(struct host *host, const struct resident *resident, const char *format, ...);

#endif
