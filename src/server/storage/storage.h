/* Accounts, characters and zones' flags. Calls block, so the server makes them all on one thread of
 * their own. */
#ifndef SERVER_STORAGE_STORAGE_H
#define SERVER_STORAGE_STORAGE_H

#include "server/base/password.h"
#include "server/base/role.h"
#include "server/base/zone_flags.h"
#include "server/storage/database.h"
#include "text/text.h"

enum {
    STORAGE_MAX_CHARACTERS = 8, /* of one account */
    STORAGE_CLASS_SIZE = 256,
    STORAGE_TOKEN_SECONDS = 24 * 60 * 60 /* from when its character was last played */
};

typedef enum storage_result {
    STORAGE_OK,
    STORAGE_ABSENT,
    STORAGE_TAKEN,     /* the name is another's */
    STORAGE_LOOKALIKE, /* the name could pass for another's */
    STORAGE_FULL,      /* the account has all the characters that it may */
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
    int64_t account, password_version;
    enum role role;
    character_label label;
    /* From fray_character_save, and empty until it has been played. The caller frees it. */
    buffer state;
    double absence; /* seconds since `state` was stored, or a little less */
} stored_character;

/* What a server must know of an account that is signed in, and another program may change. */
typedef struct account_status {
    int64_t account, password_version;
    enum role role;
} account_status;

typedef struct storage {
    database db;
    /* What is waiting to be written, by rising id: only the newest of each character. */
    struct unsaved *unsaved;
    size_t unsaved_count, unsaved_capacity;
    zone_flag_list unsaved_flags;
    bool has_changed_password; /* set by storage_set_password; the owner clears it */
} storage;

/* Close it whether or not it opens. Closing does not flush. */
bool storage_open(storage *store, const char *path, database_use use);
void storage_close(storage *store);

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

/* Calls back with each builder and admin, in order of name. */
bool storage_each_privileged(storage *store,
                             void (*visit)(void *context, int64_t account, const char *name,
                                           enum role role),
                             void *context);

/* Both see what has been put, even if it has not been written yet. */
storage_result storage_find_character(storage *store, const char *name, stored_character *found);
storage_result storage_find_by_token(storage *store, const token_hash *token,
                                     stored_character *found);

storage_result storage_add_character(storage *store, int64_t account, const char *name,
                                     const char *class_id);
storage_result storage_delete_character(storage *store, int64_t character);

/* Ends the tokens of its characters at once, and in the file with the next flush. */
bool storage_end_tokens(storage *store, int64_t account);

/* Queues a character for the next flush. With no bytes, its state stays as it was. */
void storage_put(storage *store, int64_t character, const token_hash *token, const void *state,
                 size_t size);

/* Adds every zone's flags that are in the file to the list. */
bool storage_read_flags(storage *store, zone_flag_list *flags);

/* Queues a zone's flag for the next flush. */
void storage_put_flag(storage *store, const char *zone, const char *name, int64_t value);

/*
 * Writes all that was put in one transaction, raising each revision. If that fails, all of it is
 * kept for the next try. With nothing to write, it still finds out whether the file is locked.
 */
bool storage_flush(storage *store);

#endif
