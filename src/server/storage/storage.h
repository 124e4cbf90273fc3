/* Accounts and characters. Calls block, so the server makes them all on one thread of their own. */
#ifndef SERVER_STORAGE_STORAGE_H
#define SERVER_STORAGE_STORAGE_H

#include "server/base/password.h"
#include "server/base/role.h"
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
    STORAGE_TAKEN, /* the name is another's */
    STORAGE_FULL,  /* the account has all the characters that it may */
    STORAGE_FAILED /* see db.error */
} storage_result;

/* The hash of a token. All zeros is no token. */
typedef struct token_hash {
    uint8_t bytes[32];
} token_hash;

typedef struct character_label {
    char name[TEXT_NAME_SIZE];
    char class_id[STORAGE_CLASS_SIZE];
} character_label;

typedef struct stored_account {
    int64_t id;
    char name[TEXT_NAME_SIZE];
    char password_hash[PASSWORD_HASH_SIZE];
    enum role role;
    character_label characters[STORAGE_MAX_CHARACTERS];
    size_t character_count;
} stored_account;

typedef struct stored_character {
    int64_t id;
    int64_t account;
    enum role role;
    character_label label;
    /* From fray_character_save, and empty until it has been played. The caller frees it. */
    buffer state;
} stored_character;

typedef struct storage {
    database db;
    /* What is waiting to be written, by rising id: only the newest of each character. */
    struct unsaved *unsaved;
    size_t unsaved_count, unsaved_capacity;
} storage;

/* Close it whether or not it opens. Closing does not flush. */
bool storage_open(storage *store, const char *path, database_use use);
void storage_close(storage *store);

/* Names match in any letter case. */
storage_result storage_find_account(storage *store, const char *name, stored_account *account);
storage_result storage_add_account(storage *store, const char *name, const char *hash);
storage_result storage_set_role(storage *store, const char *name, enum role role);

/* Calls back with each builder and admin, in order of name. */
bool storage_each_privileged(storage *store,
                             void (*visit)(void *context, int64_t account, const char *name,
                                           enum role role),
                             void *context);

/* Both see what has been put, even if it has not been written yet. */
storage_result storage_find_character(storage *store, const char *name, stored_character *found);
storage_result storage_find_by_token(storage *store, const token_hash *token,
                                     stored_character *found);

storage_result storage_add_character(storage *store, int64_t account, const character_label *label);

/* Queues a character for the next flush. With no bytes, its state stays as it was. */
void storage_put(storage *store, int64_t character, const token_hash *token, const void *state,
                 size_t size);

/*
 * Writes all that was put in one transaction, raising each revision. If that fails, all of it is
 * kept for the next try. With nothing to write, it still finds out whether the file is locked.
 */
bool storage_flush(storage *store);

#endif
