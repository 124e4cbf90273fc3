/* Sessions, and the table of them. */
#include "server/sessions/session.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/base/prose.h"
#include "server/sessions/invitation.h"
#include "server/sessions/party.h"
#include "server/sessions/party_request.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/*
 * In a cluster, hosts can die holding a session's last message. So each is repeated this often, and
 * whoever gets it either has the character, finds it, or says that it is absent.
 */
static const double refresh_seconds = 4;

static const double max_welcome_delay = 1; /* seconds */

struct session *session_begin(struct client *client, const stored_character *character)
{
    struct session_table *sessions = client->sessions;
    struct session *session = heap_zeroed(1, sizeof *session);
    session->sessions = sessions;
    session->character = character->id != 0 ? character->id : INT64_MIN + ++sessions->guests;
    session->account = character->account;
    session->label = character->label;
    session->profile = directory_add(sessions, session->character, &character->label);
    session->profile->is_guest = character->account == 0;
    session->origin = client->connection.peer;
    session->origin->sessions++;
    session->info.gateway = sessions->cluster->self.id;
    session->info.login = ++sessions->last_login;
    session->info.role = character->role;
    session->host = character->owner;
    id_map_put(&sessions->by_character, session->character, session);
    return session;
}

static void free_session(struct session *session)
{
    session->origin->sessions--;
    id_map_remove(&session->sessions->by_character, session->character);
    free(session);
}

/* A guest that has left can never come back, so it leaves its party too. */
static void announce_departure(struct session_table *sessions, struct profile *profile)
{
    int64_t character = profile->character;
    bool is_guest = profile->is_guest;
    directory_publish(sessions, profile, PROFILE_LEFT);
    directory_remove(sessions, profile);
    if (is_guest) {
        party_request(sessions, PARTY_DISCARD, character, character);
    }
}

static void dismiss_client(struct session *session, Fray__FailureCode code, const char *reason)
{
    struct client *client = session->client;
    if (client != NULL) {
        client->session = NULL;
        session->client = NULL;
        connection_reject(&client->connection, code, "%s", reason);
    }
}

void session_close(struct session *session, Fray__FailureCode code, const char *reason)
{
    struct session_table *sessions = session->sessions;
    struct profile *profile = session->profile;
    dismiss_client(session, code, reason);
    free_session(session);
    if (code == FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED ||
        code == FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN) {
        directory_publish(sessions, profile, PROFILE_ORPHANED); /* it goes on at another gateway */
        directory_orphan(sessions, profile);
    } else {
        announce_departure(sessions, profile);
    }
}

/* Orders that could only arrive late are better dropped. */
void session_send(const struct session *session, zone_message *message)
{
    struct cluster *cluster = session->sessions->cluster;
    message->login = session->info.login;
    if (message->type == ZONE_MESSAGE_ORDERS && cluster_is_congested(cluster, session->host)) {
        zone_message_free(message);
    } else {
        cluster_send_to_host(cluster, session->host, message);
    }
}

static void update_info(struct session *session)
{
    const struct client *client = session->client;
    session->info.revision++;
    session->info.last_sequence = session->profile->last_sequence;
    session->info.party = party_id_of(session->sessions, session->character);
    session->info.client = client == NULL ? CLIENT_NONE : client->protocol->kind;
    if (client != NULL) {
        session->info.predicts = client->predicts;
        session->info.has_separate_inventory = client->has_separate_inventory;
        session->info.reads_repeated_moves = client->reads_repeated_moves;
        session->info.is_behind = client->connection.is_behind;
        session->info.columns = client->columns;
        session->info.rows = client->rows;
        session->info.has_mapper = client->has_mapper;
    }
}

static void send_presence(const struct session *session)
{
    zone_message *message = zone_message_create(ZONE_MESSAGE_PRESENCE, session->character, NULL, 0);
    message->info = session->info;
    session_send(session, message);
}

static void update_profile(const struct session *session)
{
    const session_info *info = &session->info;
    struct profile *profile = session->profile;
    uint32_t connection = session_listener(session) != NULL ? info->connection_serial : 0;
    if (profile->gateway != info->gateway || profile->login != info->login ||
        profile->role != info->role || profile->connection != connection) {
        profile->login = info->login;
        profile->role = info->role;
        directory_set_connection(session->sessions, profile, info->gateway, connection);
        directory_publish(session->sessions, profile, PROFILE_CHANGED);
    }
}

void session_sync(struct session *session)
{
    update_info(session);
    send_presence(session);
    update_profile(session);
}

/* Any host will do: one that does not own the character claims it, or passes this on. */
static void enter(struct session *session)
{
    struct cluster *cluster = session->sessions->cluster;
    if (cluster_has_left(cluster, session->host)) {
        session->host = cluster_pick_host(cluster);
    }
    zone_message *message =
        zone_message_create_text(ZONE_MESSAGE_ENTER, session->character, session->label.class_id);
    message->transfer.info = session->info;
    message->transfer.is_login = session->profile->zone[0] == '\0';
    memcpy(message->transfer.name, session->label.name, sizeof message->transfer.name);
    session->next_refresh = clock_now() + refresh_seconds;
    session_send(session, message);
}

void session_recover(struct session *session)
{
    if (session->client != NULL && session->character > 0) {
        enter(session);
    } else {
        session_close(session, FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN, SESSION_HAS_ENDED);
    }
}

void session_attach(struct session *session, struct client *client, const token_hash *hash,
                    const char *token, int64_t login, bool asks_host)
{
    bool is_new = session->info.connection_serial == 0;
    dismiss_client(session, FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED, SESSION_IS_REPLACED);
    log_line(LOG_LEVEL_INFO, "%s %s from %s", session->label.name, is_new ? "joined" : "came back",
             client->connection.peer->name);
    session->client = client;
    client->session = session;
    client->account = session->account;
    client->password_version = hash->password_version;
    client->connection.deadline = INFINITY;
    session->info.connection_serial = ++session->sessions->last_connection;
    session->info.must_leave = false;
    session->info.login = login != 0 ? login : session->info.login;
    session->token = *hash;
    if (cluster_is_alone(session->sessions->cluster) && session->character > 0) {
        /* In a cluster, the database has it already. */
        persistence_save_token(session->sessions->persistence, session->character, hash);
    }
    snprintf(session->unsent_token, sizeof session->unsent_token, "%s", token);
    session->is_welcome_due = true;
    session->welcome_by = clock_now() + max_welcome_delay;
    update_info(session);
    (is_new || session->character > 0 ? enter : session_sync)(session);
    if (asks_host) {
        update_profile(session);
    } else {
        session_welcome(session);
    }
}

void session_welcome(struct session *session)
{
    struct client *client = session->client;
    if (client == NULL || !session->is_welcome_due) {
        return;
    }
    session->is_welcome_due = false;
    client->protocol->joined(client, session->unsent_token);
    sodium_memzero(session->unsent_token, sizeof session->unsent_token);
    update_profile(session);
    party_show(session);
    invitation_announce(session);
}

/* In a cluster the number goes ahead of the line, so that it is never run twice. */
void session_count_line(struct session *session, uint32_t sequence)
{
    if (sequence == 0) {
        return;
    }
    session->profile->last_sequence = sequence;
    if (!cluster_is_alone(session->sessions->cluster)) {
        directory_publish(session->sessions, session->profile, PROFILE_CHANGED);
        session_sync(session);
    }
}

void session_detach(struct session *session)
{
    /* A MUD client has no token, so its guest cannot come back. */
    session->info.must_leave |= session->account == 0 && session->info.client == CLIENT_MUD;
    session->client->session = NULL;
    session->client = NULL;
    session_sync(session);
}

void session_release(struct session *session)
{
    if (session->character > 0 &&
        !sodium_is_zero(session->token.bytes, sizeof session->token.bytes)) {
        persistence_end_token(session->sessions->persistence, session->character, &session->token);
    }
    session->token = (token_hash){0};
    session->info.must_leave = true;
    (session->client != NULL ? session_detach : session_sync)(session);
}

void session_quit(struct session *session)
{
    struct client *client = session->client;
    session_release(session);
    if (client != NULL) {
        connection_close(&client->connection);
    }
}

void session_kick(struct session *session)
{
    if (session->client != NULL) {
        connection_reject(&session->client->connection, FRAY__FAILURE_CODE__FAILURE_CODE_KICKED,
                          "An admin has closed your connection.");
    }
    session_quit(session);
}

void session_table_drop_all(struct session_table *sessions)
{
    while (sessions->by_character.count > 0) {
        session_close(session_next(sessions, NULL), FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN,
                      "This gateway has lost touch with the world. Connect again.");
    }
    directory_start_over(sessions);
}

void session_table_close(struct session_table *sessions)
{
    while (sessions->by_character.count > 0) {
        free_session(session_next(sessions, NULL));
    }
    id_map_free(&sessions->by_character);
    directory_close(&sessions->directory);
    party_table_close(&sessions->parties);
}

void session_table_tell_builders(const struct session_table *sessions, const char *prose)
{
    for (struct session *session = NULL; (session = session_next(sessions, session)) != NULL;) {
        if (session->info.role >= ROLE_BUILDER) {
            session_show_prose(session, prose);
        }
    }
}

/* Otherwise the player would only see the world stand still. */
static void report_pause(struct session *session)
{
    bool is_paused =
        session->host == 0 || cluster_is_out_of_touch(session->sessions->cluster, session->host);
    if (is_paused && !session->is_paused) {
        session_notify(session, "The world has paused. Stay connected, and it will go on.");
    }
    session->is_paused = is_paused;
}

/* One whose client is away for a moment has not left the world, and may yet resume from its row. */
static void recover_from_lost_host(struct session *session)
{
    if (session->client == NULL && !session->info.must_leave) {
        session_close(session, FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN, SESSION_HAS_ENDED);
    } else {
        session_recover(session);
    }
}

static void refresh(struct session *session, double now)
{
    struct cluster *cluster = session->sessions->cluster;
    if (now >= session->welcome_by) {
        session_welcome(session);
    }
    report_pause(session);
    if (cluster_has_left(cluster, session->host)) {
        recover_from_lost_host(session);
    } else if (now >= session->next_refresh && !cluster_is_congested(cluster, session->host)) {
        session->next_refresh = now + refresh_seconds;
        if (session->client != NULL) {
            enter(session);
        } else {
            send_presence(session);
        }
    }
}

void session_table_sweep(struct session_table *sessions, double now)
{
    const struct cluster *cluster = sessions->cluster;
    for (struct session *session = session_next(sessions, NULL), *next = NULL; session != NULL;
         session = next) {
        next = session_next(sessions, session);
        invitation_end_if_lapsed(session, now);
        if (!cluster_is_alone(cluster)) {
            refresh(session, now);
        }
    }
    directory_sweep(sessions, now);
    party_sweep(sessions);
    if (!cluster_is_alone(cluster) && cluster->self.id != 0 &&
        (sessions->options->roles & NODE_GATEWAY) != 0) {
        directory_inform_peers(sessions);
        party_request_sweep(sessions, now);
    }
}

struct session *session_next(const struct session_table *sessions, const struct session *previous)
{
    return id_map_after(&sessions->by_character,
                        previous == NULL ? INT64_MIN : previous->character);
}

struct session *session_of_character(const struct session_table *sessions, int64_t character)
{
    return id_map_find(&sessions->by_character, character);
}

struct client *session_listener(const struct session *session)
{
    return session->is_welcome_due ? NULL : session->client;
}

void session_show_prose(const struct session *session, const char *prose)
{
    struct client *client = session_listener(session);
    if (client != NULL) {
        client->protocol->prose(client, prose);
    }
}

void session_notify(const struct session *session, const char *format, ...)
{
    buffer prose = {0};
    va_list arguments;
    va_start(arguments, format);
    prose_line_list(&prose, PROSE_WARNING, format, arguments);
    va_end(arguments);
    session_show_prose(session, buffer_text(&prose));
    buffer_free(&prose);
}
