/*
 * What the database holds: accounts, characters, zones' flags, and which node owns what. Calls
 * block, so the server makes them all on one thread of their own.
 */
#ifndef SERVER_STORAGE_STORAGE_H
#define SERVER_STORAGE_STORAGE_H

#include "server/base/node.h"
#include "server/base/password.h"
#include "server/base/role.h"
#include "server/base/zone_flags.h"
#include "server/storage/database.h"
#include "text/text.h"

enum {
    STORAGE_MAX_CHARACTERS = 8, /* of one account */
    STORAGE_CLASS_SIZE = 256,
    /* A host's load is its players, and this for each zone: for the NPCs, and those yet to come. */
    STORAGE_ZONE_WEIGHT = 50,
    /* A node renews its lease twice a second, so one that has not for this long has probably died.
     */
    STORAGE_SILENT_SECONDS = 3,
    STORAGE_TOKEN_SECONDS = 24 * 60 * 60 /* from when its character was last played */
};

typedef enum storage_result {
    STORAGE_OK,
    STORAGE_ABSENT,
    STORAGE_TAKEN,     /* the name, the character or the zone is another's */
    STORAGE_LOOKALIKE, /* the name could pass for another's */
    STORAGE_FULL,      /* the account has all the characters that it may */
    STORAGE_EVICTED,   /* this node's row is gone, and with it all that it owned */
    STORAGE_FAILED     /* see db.error */
} storage_result;

/* The hash of a token. All zeros is no token. */
typedef struct token_hash {
    uint8_t bytes[32];
    int64_t password_version; /* its account's when it was issued: it ends when that changes */
} token_hash;

typedef struct character_label {
    char name[TEXT_NAME_SIZE];
    char class_id[STORAGE_CLASS_SIZE];
} character_label;

typedef struct stored_account {
    int64_t id;
    char name[TEXT_NAME_SIZE];
    char password_hash[PASSWORD_HASH_SIZE];
    int64_t password_version; /* rises with each change of the password */
    enum role role;
    character_label characters[STORAGE_MAX_CHARACTERS];
    size_t character_count;
} stored_account;

typedef struct stored_character {
    int64_t id;
    int64_t account, password_version; /* a guest's account is 0 */
    enum role role;
    character_label label;
    node_id owner;    /* 0 if it has none, or that node is gone */
    int64_t epoch;    /* rises when another node takes it */
    int64_t revision; /* rises with each save */
    int64_t login;    /* from the latest storage_begin_login */
    int64_t copy;     /* of the zone that it was saved in */
    /* From fray_character_save, and empty until it has been played. The caller frees it. */
    buffer state;
    double absence; /* seconds since `state` was stored, or a little less */
} stored_character;

/* What a server must know of an account that is signed in, and another program may change. */
typedef struct account_status {
    int64_t account, password_version;
    enum role role;
} account_status;

/* It applies only if the row has this epoch and a lower revision, so a retry is harmless. */
typedef struct character_save {
    int64_t character, epoch, revision;
    /* This node; or another, which also raises the epoch (a handover); or 0, which releases the
     * character and deletes a guest. */
    node_id owner;
    const char *zone;
    int64_t copy;
    bool is_away;
    const void *state; /* with no bytes, it stays as it was */
    size_t size;
} character_save;

/* A character that is in the world, as `who` lists it. */
typedef struct online_character {
    character_label label;
    const char *zone; /* an id */
    enum role role;
    bool is_guest, is_away;
} online_character;

typedef struct zone_place {
    node_id host;
    int64_t epoch;
} zone_place;

typedef struct storage {
    database db;
    bool is_shared;      /* with other nodes; otherwise this one is alone */
    node_record self;    /* fill it in before joining, which gives it an id */
    char cluster_id[33]; /* random, and made with the database */
    sql_batch *unsaved;  /* what waits for the next flush, each batch's rows by rising key */
    size_t unsaved_count, unsaved_capacity;
    buffer lost; /* what the next storage_flush will report */
} storage;

/* Close it whether or not it opens. Closing does not flush. */
bool storage_open(storage *store, const char *location, database_use use);
void storage_close(storage *store);

/*
 * Writes all that was put, or none of it, provided that this node's row exists. That renews its
 * lease. After STORAGE_FAILED all is kept for the next try, though it may have landed; it cannot
 * land after a later flush has. Alone and with nothing to write, it only tries the database.
 *
 * It appends to `lost`, unless that is null, the int64_t id of each character that was put as this
 * node's but whose row is gone or has another epoch.
 */
storage_result storage_flush(storage *store, buffer *lost);

/* Accounts: accounts.c and names.c. */

/* Names are as they were typed, and match as text/name.h says. */
storage_result storage_find_account(storage *store, const char *name, stored_account *account);
storage_result storage_read_account(storage *store, int64_t id, stored_account *account);
storage_result storage_add_account(storage *store, const char *name, const char *hash);
storage_result storage_set_role(storage *store, const char *name, enum role role);

/*
 * Stores the account's `password_hash`, raises its `password_version`, and ends its tokens. It is
 * STORAGE_ABSENT if the password has been changed since the account was read.
 */
storage_result storage_set_password(storage *store, stored_account *account);

/* STORAGE_OK if the name is free. */
storage_result storage_check_account_name(storage *store, const char *name);
storage_result storage_check_character_name(storage *store, const char *name);

/* Appends, by rising id, the status of each account that has a role or has changed its password. */
bool storage_list_statuses(storage *store, buffer *statuses);

/* Whether those may have changed since `*version`, which starts as 0 and is brought up to date. */
bool storage_statuses_changed(storage *store, int64_t *version);

/* Calls back with each builder and admin, in order of name. */
bool storage_each_privileged(storage *store,
                             void (*visit)(void *context, int64_t account, const char *name,
                                           enum role role),
                             void *context);

/* Characters: characters.c. What reads one sees what has been put, written or not. */

storage_result storage_find_character(storage *store, const char *name, stored_character *found);
storage_result storage_read_character(storage *store, int64_t character, stored_character *found);

/* With an account of 0 it is a guest. */
storage_result storage_add_character(storage *store, int64_t account, const char *name,
                                     const char *class_id);

/* Shared only. It is deleted when it is released, or a minute after its owner has gone. */
storage_result storage_add_guest(storage *store, const char *name, const char *class_id,
                                 stored_character *added);

/* When shared, it is STORAGE_TAKEN while a node owns the character. */
storage_result storage_delete_character(storage *store, int64_t character);

/* Tokens: logins.c. */

storage_result storage_find_by_token(storage *store, const token_hash *token,
                                     stored_character *found);

/* Queues a token for the next flush, whoever owns the character. */
void storage_put_token(storage *store, int64_t character, const token_hash *token);

/* Queues the end of a token. One that another gateway has put in its place is let be. */
void storage_end_token(storage *store, int64_t character, const token_hash *token);

/* Shared only. Stores the token at once, and gives a number that orders the character's logins. */
storage_result storage_begin_login(storage *store, int64_t character, const token_hash *token,
                                   int64_t *login);

/* Ends the tokens of its characters at once, and in the database with the next flush. */
bool storage_end_tokens(storage *store, int64_t account);

/* Who owns a character: ownership.c. */

/*
 * Makes this node the owner, with a higher epoch, and reads the character. It is STORAGE_TAKEN if
 * a node that still has its row is the owner: found->owner. Claiming one's own changes nothing.
 *
 * Shared, it first flushes if the character has an unsaved put. Alone, it writes nothing, so that
 * logins work on a full disk.
 */
storage_result storage_claim(storage *store, int64_t character, stored_character *found);

/*
 * Takes, in one write, those of these characters that no node has, so that storage_claim need only
 * read each. It is only for speed: storage_claim works as well without it, or after it has failed.
 */
void storage_claim_ahead(storage *store, const int64_t *characters, size_t count);

/* Appends, by rising id, the character_save that would release each row that this node owns. */
bool storage_list_owned(storage *store, buffer *releases);

/* Queues a save for the next flush. Only the newest of each character is kept. */
void storage_put_character(storage *store, const character_save *save);
size_t storage_count_unsaved_characters(const storage *store);

/*
 * Shared only. Calls back with the first `limit` characters whose owner still has its row, and
 * returns how many there are in all, or -1 if it fails.
 */
int64_t storage_each_online(storage *store, int64_t limit,
                            void (*visit)(void *context, const online_character *character),
                            void *context);

/* Nodes: nodes.c. */

/*
 * Gives `self` a new id and row, and the other nodes' clock_origin if there are any. Alone, it
 * deletes all other nodes, their zones and their guests. It drops whatever is unsaved.
 */
bool storage_join(storage *store);
bool storage_leave(storage *store);

/* Appends a node_record for each, by rising id. */
bool storage_list_nodes(storage *store, buffer *node_records);

/* Deletes a node's row, unless its lease has been renewed since it stood at `renewals`. */
bool storage_evict(storage *store, node_id node, int64_t renewals);

/* A draining node is given no zones, and moves its own away. */
storage_result storage_drain(storage *store, node_id node, bool is_draining);

/* Which node runs a zone: placement.c. Zones' ids match as they do in content. */

/*
 * Shared only. Finds the zone's host. If it has none, it gives the zone, with a higher epoch, to
 * the least loaded host that is on the bus and not draining; STORAGE_ABSENT if there is none.
 */
storage_result storage_place_zone(storage *store, const char *zone, int64_t copy,
                                  zone_place *place);

/* Queues for the next flush a zone's load, or its release. Ignored at another epoch. */
void storage_put_zone(storage *store, const char *zone, int64_t copy, int64_t epoch,
                      int64_t players, bool is_released);

/* Gives up all of this node's zones at once. */
bool storage_release_zones(storage *store);

/*
 * Takes a zone that `from` hosts at `epoch`, with those of the characters that `from` owns, and
 * raises each one's epoch by one. It is STORAGE_OK also if an earlier try has landed, and
 * STORAGE_TAKEN if none ever can: either node is gone, or the zone is another's.
 */
storage_result storage_adopt_zone(storage *store, const char *zone, int64_t copy, int64_t epoch,
                                  node_id from, const int64_t *characters, size_t count);

/* Zones' flags: flags.c. */

/* Both add to the list, and see what has been put. */
bool storage_read_flags(storage *store, zone_flag_list *flags);
bool storage_read_zone_flags(storage *store, const char *zone, zone_flag_list *flags);

/* Queues a zone's flag for the next flush. */
void storage_put_flag(storage *store, const char *zone, const char *name, int64_t value);

#endif
