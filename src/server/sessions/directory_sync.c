/* Sending profiles to the other gateways, and reading theirs. */
#include "server/sessions/directory.h"

#include "memory/heap.h"
#include "net/wire.h"
#include "server/base/log.h"
#include "server/bus/bodies.h"
#include "server/sessions/invitation.h"
#include "server/sessions/party.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void send_profile(struct cluster *cluster, node_id to, const struct profile *profile,
                         profile_news news)
{
    arena scratch = {0};
    Fray__Cluster__Profile out = FRAY__CLUSTER__PROFILE__INIT;
    out.login = profile->login;
    out.connection = profile->connection;
    out.has_left = news == PROFILE_LEFT;
    out.is_orphan = news == PROFILE_ORPHANED;
    out.name = wire_text(profile->label.name);
    out.class_id = wire_text(profile->label.class_id);
    out.is_guest = profile->is_guest;
    out.role = profile->role;
    out.zone = wire_text(profile->zone);
    out.copy = profile->copy;
    out.vitals = body_write_vitals(&profile->vitals, &scratch);
    out.last_sequence = profile->last_sequence;
    out.inviter = profile->inviter;
    out.inviter_name = wire_text(profile->inviter_name);
    buffer bytes = {0};
    wire_add_fields(&bytes, &out.base);
    cluster_send(
        cluster, to,
        zone_message_create(ZONE_MESSAGE_PROFILE, profile->character, bytes.data, bytes.size));
    buffer_free(&bytes);
    arena_free(&scratch);
}

static cluster_peer *next_gateway(const struct cluster *cluster, cluster_peer *node)
{
    do {
        node = cluster_next_peer(cluster, node);
    } while (node != NULL && (node->record.roles & NODE_GATEWAY) == 0);
    return node;
}

void directory_publish(struct session_table *sessions, const struct profile *profile,
                       profile_news news)
{
    struct cluster *cluster = sessions->cluster;
    party_touch(sessions, profile->character);
    for (cluster_peer *node = NULL; (node = next_gateway(cluster, node)) != NULL;) {
        send_profile(cluster, node->record.id, profile, news);
    }
}

static bool is_among(node_id node, const node_id nodes[PARTY_MAX_SIZE])
{
    bool is_found = false;
    for (size_t i = 0; i < PARTY_MAX_SIZE; i++) {
        is_found |= nodes[i] == node;
    }
    return is_found;
}

/* A congested gateway is passed over, until a later call. */
static void share_vitals(struct session_table *sessions, struct profile *profile)
{
    struct cluster *cluster = sessions->cluster;
    const struct party *party = party_of(sessions, profile->character);
    node_id up_to_date[PARTY_MAX_SIZE] = {0};
    for (size_t i = 0; party != NULL && i < party->size; i++) {
        const struct profile *member = directory_find(sessions, party->members[i]->character);
        node_id gateway = member != NULL ? member->gateway : 0;
        if (gateway == 0 || gateway == cluster->self.id || is_among(gateway, up_to_date)) {
            continue;
        }
        if (is_among(gateway, profile->vitals_sent_to)) {
            up_to_date[i] = gateway;
        } else if (!cluster_is_congested(cluster, gateway)) {
            send_profile(cluster, gateway, profile, PROFILE_CHANGED);
            up_to_date[i] = gateway;
        }
    }
    memcpy(profile->vitals_sent_to, up_to_date, sizeof up_to_date);
}

void directory_set_vitals(struct session_table *sessions, struct profile *profile,
                          const party_vitals *vitals)
{
    if (memcmp(&profile->vitals, vitals, sizeof *vitals) != 0) {
        profile->vitals = *vitals;
        memset(profile->vitals_sent_to, 0, sizeof profile->vitals_sent_to);
        party_touch(sessions, profile->character);
        share_vitals(sessions, profile);
    }
}

static void greet_new_gateways(struct session_table *sessions)
{
    struct cluster *cluster = sessions->cluster;
    id_map *informed = &sessions->directory.informed;
    for (size_t i = informed->count; i-- > 0;) {
        if (cluster_has_left(cluster, informed->entries[i].id)) {
            id_map_remove(informed, informed->entries[i].id);
        }
    }
    for (cluster_peer *node = NULL; (node = next_gateway(cluster, node)) != NULL;) {
        node_id id = node->record.id;
        if (id_map_find(informed, id) != NULL || cluster_is_congested(cluster, id)) {
            continue;
        }
        id_map_put(informed, id, cluster);
        for (struct session *each = NULL; (each = session_next(sessions, each)) != NULL;) {
            send_profile(cluster, id, each->profile, PROFILE_CHANGED);
        }
    }
}

void directory_inform_peers(struct session_table *sessions)
{
    greet_new_gateways(sessions);
    for (struct session *each = NULL; (each = session_next(sessions, each)) != NULL;) {
        share_vitals(sessions, each->profile);
    }
}

/* The others take it for a new node, and send their profiles again. */
void directory_start_over(struct session_table *sessions)
{
    for (struct profile *each = NULL; (each = directory_next(sessions, each)) != NULL;) {
        directory_orphan(sessions, each);
    }
}

static bool is_line(const char *text, size_t room)
{
    return strlen(text) < room && body_is_text(text, strlen(text), false);
}

static bool is_well_formed(const Fray__Cluster__Profile *in)
{
    return in != NULL && in->login > 0 && in->name[0] != '\0' &&
           is_line(in->name, TEXT_NAME_SIZE) && is_line(in->class_id, STORAGE_CLASS_SIZE) &&
           in->role <= ROLE_ADMIN && is_line(in->zone, SIZE_MAX) && in->copy >= 0 &&
           in->vitals != NULL && in->inviter >= 0 && is_line(in->inviter_name, TEXT_NAME_SIZE);
}

static void take_profile(struct session_table *sessions, const zone_message *message,
                         const Fray__Cluster__Profile *in)
{
    character_label label;
    snprintf(label.name, sizeof label.name, "%s", in->name);
    snprintf(label.class_id, sizeof label.class_id, "%s", in->class_id);
    struct profile *profile = directory_add(sessions, message->character, &label);
    profile->login = in->login;
    profile->is_guest = in->is_guest != 0;
    profile->role = (enum role)in->role;
    free(profile->zone);
    profile->zone = heap_text(in->zone);
    profile->copy = in->copy;
    profile->vitals = body_read_vitals(in->vitals);
    profile->last_sequence = in->last_sequence;
    if (in->inviter != profile->inviter) {
        invitation_record(profile, in->inviter, in->inviter_name);
    }
    if (in->has_left) {
        directory_remove(sessions, profile);
    } else if (in->is_orphan) {
        directory_orphan(sessions, profile);
    } else {
        directory_set_connection(sessions, profile, message->node, in->connection);
        party_touch(sessions, profile->character);
    }
}

/* News from two gateways can arrive in either order. The later has the higher login. */
void directory_read(struct session_table *sessions, const zone_message *message)
{
    arena scratch = {0};
    ProtobufCAllocator allocator = arena_allocator(&scratch);
    const Fray__Cluster__Profile *in =
        fray__cluster__profile__unpack(&allocator, message->size, message->bytes);
    const struct profile *known = directory_find(sessions, message->character);
    struct session *session = session_of_character(sessions, message->character);
    if (!is_well_formed(in)) {
        log_line(LOG_LEVEL_WARNING, "dropped a malformed profile from node %" PRId64,
                 message->node);
    } else if (session != NULL && in->login > session->info.login) {
        session_close(session, FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED, SESSION_IS_REPLACED);
        take_profile(sessions, message, in);
    } else if (session == NULL && (known == NULL || in->login >= known->login)) {
        take_profile(sessions, message, in);
    }
    arena_free(&scratch);
}
