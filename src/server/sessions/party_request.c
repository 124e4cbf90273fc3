/* Deciding and committing changes to parties. */
#include "server/sessions/party_request.h"

#include "memory/heap.h"
#include "server/sessions/chat.h"

#include <stdlib.h>

enum {
    MAX_WAITING = 1024, /* requests */
    MAX_TRIES = 64      /* of one, while other gateways get there first */
};

/* Between searches for guests who have vanished. A lost guest's row is kept for as long. */
static const double guest_count_seconds = 60;

typedef struct request {
    queue_link link;
    party_action action;
    int64_t actor, other;
    int tries;
} request;

/* It writes a change, unless that has no rows, and then reads what is new. */
typedef struct party_job {
    struct job job;
    struct session_table *sessions;
    storage *store;
    party_change change;
    storage_result result;
    party_update update;
} party_job;

/* Deciding. Each leaves the change without rows if it refuses. */

static void add_row(party_change *change, const struct profile *who, int64_t party,
                    int64_t seniority)
{
    change->rows[change->count++] =
        (party_row){who->character, party, seniority, who->is_guest, who->label};
}

/* A version serves as a new party's id. As a seniority it is last, or first if it is negated. */
static void decide_joining(struct session_table *sessions, const request *asked,
                           party_change *change)
{
    const struct profile *invitee = directory_find(sessions, asked->actor);
    const struct profile *inviter = directory_find(sessions, asked->other);
    const struct party *party = party_of(sessions, asked->other);
    int64_t id = party_id_of(sessions, asked->other);
    if (invitee == NULL || inviter == NULL || party_of(sessions, asked->actor) != NULL ||
        (party != NULL && party_leader(sessions, party)->character != asked->other)) {
        chat_notify(sessions, asked->actor, "That invitation has ended.");
    } else if (party != NULL && party->size == PARTY_MAX_SIZE) {
        chat_notify(sessions, asked->actor, "That party is full: the limit is %d.", PARTY_MAX_SIZE);
        chat_notify(sessions, asked->other, "%s cannot join: your party is full.",
                    invitee->label.name);
    } else {
        if (id == 0) {
            id = change->version;
            add_row(change, inviter, id, -change->version);
        }
        add_row(change, invitee, id, change->version);
        change->ended_party = party_id_of(sessions, asked->actor);
    }
}

static void decide_as_leader(struct session_table *sessions, const request *asked,
                             const struct party *party, party_change *change)
{
    const struct party_member *leader = party_leader(sessions, party);
    const struct profile *other = directory_find(sessions, asked->other);
    if (leader->character != asked->actor) {
        chat_notify(sessions, asked->actor, "Only %s, the leader, can do that.", leader->name);
    } else if (party_of(sessions, asked->other) != party || asked->other == asked->actor) {
        chat_notify(sessions, asked->actor, "Name another member of your party.");
    } else if (asked->action == PARTY_REMOVE) {
        change->rows[change->count++] = (party_row){.character = asked->other};
    } else if (other == NULL) {
        chat_notify(sessions, asked->actor, "Only one who is playing can lead.");
    } else {
        add_row(change, other, party->id, -change->version);
    }
}

static party_change decide(struct session_table *sessions, const request *asked)
{
    party_change change = {.version = sessions->parties.version + 1};
    const struct party *party = party_of(sessions, asked->actor);
    if (asked->action == PARTY_JOIN) {
        decide_joining(sessions, asked, &change);
    } else if (asked->action == PARTY_DISCARD) {
        change.rows[0].character = asked->actor;
        change.count = party_id_of(sessions, asked->actor) != 0;
    } else if (party == NULL) {
        chat_notify(sessions, asked->actor, "You are in no party.");
    } else if (asked->action == PARTY_LEAVE) {
        change.rows[change.count++].character = asked->actor;
    } else {
        decide_as_leader(sessions, asked, party, &change);
    }
    return change;
}

/* Those who stay learn of it from the rows. */
static void tell_leaver(struct session_table *sessions, const request *done)
{
    if (done->action == PARTY_LEAVE) {
        chat_notify(sessions, done->actor, "You leave the party.");
    } else if (done->action == PARTY_REMOVE) {
        chat_notify(sessions, done->other, "The leader removes you from the party.");
    }
}

/* Committing, alone. */

static void run_put(struct job *job)
{
    storage_put_parties(((party_job *)job)->store, &((party_job *)job)->change);
}

static void free_job(struct job *job)
{
    buffer_free(&((party_job *)job)->update.rows);
    free(job);
}

static struct job *create_job(struct session_table *sessions, struct job steps,
                              const party_change *change)
{
    party_job *job = heap_zeroed(1, sizeof *job);
    *job = (party_job){.job = steps,
                       .sessions = sessions,
                       .store = &sessions->persistence->store,
                       .change = *change};
    return &job->job;
}

static void commit_alone(struct session_table *sessions, const request *asked)
{
    party_change change = decide(sessions, asked);
    if (change.count > 0) {
        persistence_put(
            sessions->persistence,
            create_job(sessions, (struct job){.run = run_put, .finish = free_job}, &change));
        party_table_apply(sessions, change.version, change.rows, change.count);
        tell_leaver(sessions, asked);
    }
}

/* Committing, in a cluster. A job under way that has rows is for the first of the requests. */

static void advance(struct session_table *sessions);

static void run_exchange(struct job *base)
{
    party_job *job = (party_job *)base;
    if (job->change.count > 0) {
        job->result = storage_change_parties(job->store, &job->change);
    }
    if (job->result != STORAGE_FAILED) {
        storage_read_parties(job->store, job->change.version - 1, &job->update);
    }
}

static void refuse_for_now(struct session_table *sessions, int64_t actor)
{
    chat_notify(sessions, actor, "Parties cannot be changed just now. Try again shortly.");
}

/* After a failure the others would each wait for their own, so all are refused. */
static void conclude(struct session_table *sessions, storage_result result)
{
    queue *requests = &sessions->parties.requests;
    request *first = (request *)requests->first;
    if (result == STORAGE_OK) {
        zone_message *news = zone_message_create(ZONE_MESSAGE_PARTIES_CHANGED, 0, NULL, 0);
        cluster_send_to_peers(sessions->cluster, NODE_GATEWAY, news);
        zone_message_free(news);
        tell_leaver(sessions, first);
        free(queue_pop(requests));
    } else if (result == STORAGE_FAILED || ++first->tries == MAX_TRIES) {
        for (request *each = NULL; (each = queue_pop(requests)) != NULL; free(each)) {
            refuse_for_now(sessions, each->actor);
        }
    }
}

static void finish_exchange(struct job *base)
{
    party_job *job = (party_job *)base;
    struct session_table *sessions = job->sessions;
    if (!sessions->connections->is_stopping) {
        party_table_update(sessions, &job->update);
        if (job->change.count > 0) {
            conclude(sessions, job->result);
        }
        sessions->parties.is_busy = false;
        advance(sessions);
    }
    free_job(base);
}

static void advance(struct session_table *sessions)
{
    struct party_table *table = &sessions->parties;
    if (table->is_busy || sessions->connections->is_stopping) {
        return;
    }
    party_change change = {.version = table->version + 1};
    while (change.count == 0 && table->requests.count > 0) {
        change = decide(sessions, (request *)table->requests.first);
        if (change.count == 0) {
            free(queue_pop(&table->requests));
        }
    }
    if (change.count > 0 || table->must_read) {
        table->is_busy = true;
        table->must_read = false;
        struct job steps = {.run = run_exchange, .finish = finish_exchange};
        worker_pool_submit(sessions->persistence->thread, create_job(sessions, steps, &change));
    }
}

void party_request(struct session_table *sessions, party_action action, int64_t actor,
                   int64_t other)
{
    request asked = {.action = action, .actor = actor, .other = other};
    if (cluster_is_alone(sessions->cluster)) {
        commit_alone(sessions, &asked);
    } else if (sessions->parties.requests.count == MAX_WAITING) {
        refuse_for_now(sessions, actor);
    } else {
        request *waiting = heap_zeroed(1, sizeof *waiting);
        *waiting = asked;
        queue_push(&sessions->parties.requests, &waiting->link);
        advance(sessions);
    }
}

/* While the database is out of reach, a reading would only hold up the flush that finds it back. */
void party_request_reading(struct session_table *sessions)
{
    if (!sessions->persistence->is_failing) {
        sessions->parties.must_read = true;
        advance(sessions);
    }
}

/* A guest whose gateway has died leaves the world with nobody to take it out of its party. */
static void count_guests(struct session_table *sessions)
{
    const id_map *members = &sessions->parties.members;
    for (size_t i = 0; i < members->count; i++) {
        struct party_member *member = members->entries[i].value;
        bool is_missing = member->is_guest && directory_find(sessions, member->character) == NULL;
        if (is_missing && member->was_missing) {
            party_request(sessions, PARTY_DISCARD, member->character, member->character);
        }
        member->was_missing = is_missing;
    }
}

void party_request_sweep(struct session_table *sessions, double now)
{
    party_request_reading(sessions);
    if (now >= sessions->parties.next_guest_count) {
        sessions->parties.next_guest_count = now + guest_count_seconds;
        count_guests(sessions);
    }
}
