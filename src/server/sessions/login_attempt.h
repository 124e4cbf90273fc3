/*
 * A client's request that needs the database or a password hash. It runs as a chain of small steps
 * that alternate between a worker's thread and the hub's. A client has at most one at a time.
 */
#ifndef SERVER_SESSIONS_LOGIN_ATTEMPT_H
#define SERVER_SESSIONS_LOGIN_ATTEMPT_H

#include "server/base/worker_pool.h"
#include "server/sessions/session.h"
#include "text/name.h"

/* A request that is turned down, with the reason for the player. Null text is no refusal. */
typedef struct login_refusal {
    Fray__FailureCode code;
    const char *text;
} login_refusal;

typedef struct login_attempt login_attempt;
typedef void login_step(login_attempt *login);

struct login_attempt {
    struct job job;
    login_step *on_worker, *on_hub;
    storage *store;
    struct client *client; /* for the hub's thread only; null once the client is gone */
    int64_t account_id;    /* the client's, or 0 */

    char name[NAME_MAX_TYPED + 1]; /* of an account or a character, as it was typed */
    storage_result result;         /* of the last step */
    login_refusal refusal;         /* if set, it is reported in place of `result` */
    stored_account account;
    stored_character character;

    /* For a request with a password. */
    char password[PASSWORD_MAX_LENGTH + 1], new_password[PASSWORD_MAX_LENGTH + 1];
    password_verdict verdict;
    int hash_error; /* an errno, if a hash could not be computed */
    login_step *on_verified;

    /* For a request to play. */
    login_step *load;
    Fray__PlayMode mode;
    char class_id[STORAGE_CLASS_SIZE];
    login_refusal creation_refusal; /* why the character could not be created, were it new */
    char token[TOKEN_LENGTH + 1];
    token_hash hash;
    uint64_t sign_outs;   /* the session table's, when the character was asked for */
    int64_t number;       /* from storage_begin_login */
    party_update parties; /* read with it, since the version that this starts with */
};

login_attempt *attempt_begin(struct client *client, const char *name);

/* Each runs `on_worker` on a worker's thread, and then `on_hub` unless the client has gone. */
void attempt_ask_storage(login_attempt *login, login_step *on_worker, login_step *on_hub);
void attempt_ask_hashers(login_attempt *login, login_step *on_worker, login_step *on_hub);

/* Frees the attempt, and returns its client to be answered. */
struct client *attempt_end(login_attempt *login);

/* Ends it with its `refusal`, or else with what its `result` means. */
void attempt_fail(login_attempt *login);

/* The client's connection is closing, so any answer is dropped. */
void attempt_abandon(struct client *client);

login_refusal login_refusal_for(storage_result result);
login_refusal login_invalid(const char *text);

void login_refuse(struct client *client, login_refusal refusal);
void login_refuse_at_limit(struct client *client, int64_t limit, const char *what);

#endif
