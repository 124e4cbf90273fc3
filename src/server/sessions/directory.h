/*
 * The directory has a profile of each player in the world, at whichever gateway. Gateways send each
 * other those of their own sessions, so finding a player needs neither a wait nor the database.
 */
#ifndef SERVER_SESSIONS_DIRECTORY_H
#define SERVER_SESSIONS_DIRECTORY_H

#include "server/base/id_map.h"
#include "server/base/zone_message.h"
#include "server/sessions/party_table.h"
#include "server/storage/storage.h"

struct session_table;

/* It lasts from session to session, when a player comes back through another gateway. */
struct profile {
    int64_t character;
    character_label label;
    buffer name_key, name_skeleton; /* see text/name.h */
    bool is_guest;
    enum role role;

    node_id gateway; /* 0 for an orphan: one that has lost its session, but may get another */
    double orphan_ends;
    int64_t login;
    uint32_t connection; /* its serial; 0 while there is no client to hear */

    char *zone; /* an id; empty until it has first arrived */
    int64_t copy;
    party_vitals vitals;
    node_id vitals_sent_to[PARTY_MAX_SIZE]; /* gateways that have them as they now are */
    uint32_t last_sequence; /* of the chat and commands that its clients have numbered */

    int64_t inviter; /* a character, or 0 if it has no invitation to a party */
    char inviter_name[TEXT_NAME_SIZE];
    double invitation_ends;

    struct whisper *whispers; /* from this gateway to it, and not yet confirmed; the oldest first */
};

struct directory {
    id_map profiles;            /* by character */
    id_map by_key, by_skeleton; /* indexes of the same, by the digests of those */
    id_map informed; /* the gateways that have all of this one's profiles; no value matters */
};

/* Each is null if there is none. `directory_next` starts from null. */
struct profile *directory_find(const struct session_table *sessions, int64_t character);
struct profile *directory_next(const struct session_table *sessions,
                               const struct profile *previous);
struct profile *directory_named(const struct session_table *sessions, const char *name);
struct profile *directory_resembling(const struct session_table *sessions, const char *name);

/* Returns the one that is there already, if there is one. */
struct profile *directory_add(struct session_table *sessions, int64_t character,
                              const character_label *label);

/* A new connection is sent the whispers that wait for it. */
void directory_set_connection(struct session_table *sessions, struct profile *profile,
                              node_id gateway, uint32_t connection);

/* It is kept for the grace period, for which its host keeps the character. */
void directory_orphan(struct session_table *sessions, struct profile *profile);

/* Its character has left the world. */
void directory_remove(struct session_table *sessions, struct profile *profile);

/* Orphans the profiles of gateways that have gone, and removes the orphans that are overdue. */
void directory_sweep(struct session_table *sessions, double now);

void directory_close(struct directory *directory);

/* Between gateways: directory_sync.c. */

typedef enum profile_news {
    PROFILE_CHANGED,
    PROFILE_ORPHANED,
    PROFILE_LEFT
} profile_news;

/* Tells the other gateways, and the player's party, about one of this gateway's profiles. */
void directory_publish(struct session_table *sessions, const struct profile *profile,
                       profile_news news);

/* For one of this gateway's profiles. Vitals change often, so only its party's gateways hear. */
void directory_set_vitals(struct session_table *sessions, struct profile *profile,
                          const party_vitals *vitals);

/* Reads a ZONE_MESSAGE_PROFILE. A later login ends any session that the character has here. */
void directory_read(struct session_table *sessions, const zone_message *message);

/* Sends this gateway's profiles to new gateways, and vitals to those that lack and need them. */
void directory_inform_peers(struct session_table *sessions);

/* This node is joining the cluster again, and will miss news until it has. */
void directory_start_over(struct session_table *sessions);

#endif
