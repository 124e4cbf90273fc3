/* Signing in and choosing a character: chains of small steps, on whichever thread each needs. */
#include "server/sessions/login.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/sessions/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_PASSWORD = 8,
    MAX_PASSWORD = 256,
    MAX_WAITING_HASHES = 64,
    TOKEN_BYTES = 32,
    TOKEN_LENGTH = 2 * TOKEN_BYTES,
    SESSIONS_PER_CONNECTION = 2 /* room for those that wait out their grace period */
};

typedef struct login_attempt login_attempt;
typedef void step(login_attempt *login);

struct login_attempt {
    struct job job;
    step *on_worker, *on_hub; /* on a worker's thread, and then on the hub's */
    storage *store;
    struct client *client; /* for the hub's thread only; null once the client is gone */

    character_label label; /* an account's name, or a character's name and class */
    char password[MAX_PASSWORD + 1];
    char token[TOKEN_LENGTH + 1];
    token_hash hash;
    int64_t account_id;
    bool has_class;
    uint64_t end_count; /* the table's `end_count` when the character was asked for */
    step *load;

    storage_result result;
    stored_account account;
    stored_character character;
};

static void discard(login_attempt *login)
{
    if (login->client != NULL) {
        login->client->login = NULL;
    }
    buffer_free(&login->character.state);
    sodium_memzero(login, sizeof *login);
    free(login);
}

static void run_step(struct job *job)
{
    login_attempt *login = (login_attempt *)job;
    login->on_worker(login);
}

static void finish_step(struct job *job)
{
    login_attempt *login = (login_attempt *)job;
    if (login->client == NULL) {
        discard(login);
    } else {
        login->on_hub(login);
    }
}

static login_attempt *begin(struct client *client, const char *name)
{
    login_attempt *login = heap_zeroed(1, sizeof *login);
    login->job = (struct job){.run = run_step, .finish = finish_step};
    login->store = &client->sessions->persistence->store;
    login->client = client;
    login->account_id = client->account;
    snprintf(login->label.name, sizeof login->label.name, "%s", name);
    client->login = login;
    return login;
}

static void submit_step(worker_pool *pool, login_attempt *login, step *on_worker, step *on_hub)
{
    login->on_worker = on_worker;
    login->on_hub = on_hub;
    worker_pool_submit(pool, &login->job);
}

static void ask_storage(login_attempt *login, step *on_worker, step *on_hub)
{
    submit_step(login->client->sessions->persistence->thread, login, on_worker, on_hub);
}

static void refuse(struct client *client, Fray__FailureCode code, const char *text)
{
    client->protocol->fail(client, code, text, false);
}

static void refuse_at_limit(struct client *client, int64_t limit, const char *what)
{
    char text[128];
    snprintf(text, sizeof text, "The limit is %" PRId64 " %s.", limit, what);
    refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT, text);
}

/* Ends the attempt, and returns its connection to be answered. */
static struct client *end_attempt(login_attempt *login)
{
    struct client *client = login->client;
    discard(login);
    return client;
}

static void refuse_as_stored(login_attempt *login)
{
    storage_result result = login->result;
    struct client *client = end_attempt(login);
    if (result == STORAGE_TAKEN) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN, "That name is taken.");
    } else if (result == STORAGE_FULL) {
        refuse_at_limit(client, STORAGE_MAX_CHARACTERS, "characters to an account");
    } else {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE,
               "The server cannot do that just now. Try again shortly.");
    }
}

void login_abandon(struct client *client)
{
    if (client->login != NULL) {
        client->login->client = NULL;
        client->login = NULL;
    }
}

/* Accounts. */

static rate_limit failed_login_rate(const struct client *client)
{
    return (rate_limit){(double)client->sessions->options->max_failed_logins, 10 * 60};
}

static rate_limit new_account_rate(const struct client *client)
{
    return (rate_limit){(double)client->sessions->options->max_new_accounts, 60 * 60};
}

static void find_account(login_attempt *login)
{
    login->result = storage_find_account(login->store, login->label.name, &login->account);
}

static void verify_password(login_attempt *login)
{
    bool matches = password_matches(login->password, login->account.password_hash);
    login->result = matches ? STORAGE_OK : STORAGE_ABSENT;
}

static void hash_password(login_attempt *login)
{
    bool is_hashed = password_hash(login->password, login->account.password_hash);
    login->result = is_hashed ? STORAGE_OK : STORAGE_FAILED;
}

static void add_account(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        login->result =
            storage_add_account(login->store, login->label.name, login->account.password_hash);
    }
    if (login->result == STORAGE_OK) {
        find_account(login);
    }
}

static void welcome(login_attempt *login)
{
    stored_account account = login->account;
    struct client *client = end_attempt(login);
    client->account = account.id;
    connection_extend_deadline(&client->connection);
    client->protocol->signed_in(client, &account);
}

static void after_verifying(login_attempt *login)
{
    struct client *client = login->client;
    if (login->result == STORAGE_ABSENT) {
        /* The name is not logged: people type their passwords there by mistake. */
        log_line(LOG_LEVEL_WARNING, "failed login from %s", client->connection.peer->name);
        client->sessions->failed_logins++;
        refuse(end_attempt(login), FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS,
               "The name or the password is wrong.");
        return;
    }
    rate_limiter_refund(&client->connection.peer->failed_logins, failed_login_rate(client));
    (login->result == STORAGE_OK ? welcome : refuse_as_stored)(login);
}

static void ask_hashers(login_attempt *login, step *on_worker, step *on_hub)
{
    worker_pool *hashers = login->client->sessions->hashers;
    if (worker_pool_backlog(hashers) < MAX_WAITING_HASHES) {
        submit_step(hashers, login, on_worker, on_hub);
    } else {
        login->result = STORAGE_FAILED;
        on_hub(login);
    }
}

static void after_finding(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        ask_hashers(login, verify_password, after_verifying);
    } else {
        after_verifying(login);
    }
}

static void after_adding(login_attempt *login)
{
    struct client *client = login->client;
    if (login->result != STORAGE_OK) {
        rate_limiter_refund(&client->connection.peer->new_accounts, new_account_rate(client));
        refuse_as_stored(login);
        return;
    }
    log_line(LOG_LEVEL_INFO, "new account %s from %s", login->account.name,
             client->connection.peer->name);
    welcome(login);
}

static void after_hashing(login_attempt *login)
{
    ask_storage(login, add_account, after_adding);
}

/* A name that is taken costs no hashing. */
static void after_checking_name(login_attempt *login)
{
    if (login->result == STORAGE_ABSENT) {
        ask_hashers(login, hash_password, after_hashing);
    } else {
        login->result = login->result == STORAGE_OK ? STORAGE_TAKEN : login->result;
        after_adding(login);
    }
}

const char *login_password_problem(const char *password)
{
    size_t length = strlen(password);
    bool fits = length >= MIN_PASSWORD && length <= MAX_PASSWORD;
    return fits ? NULL : "A password has 8 to 256 bytes.";
}

static const char *account_problem(const char *name, const char *password)
{
    if (text_is_same_name(name, "new") || text_is_same_name(name, "guest")) {
        /* The first prompt of a MUD client takes these as commands. */
        return "That word cannot name an account.";
    }
    return text_name_problem(name) != NULL ? text_name_problem(name)
                                           : login_password_problem(password);
}

void login_sign_in(struct client *client, const char *name, const char *password, bool creates)
{
    const server_options *options = client->sessions->options;
    const char *problem = account_problem(name, password);
    address *peer = client->connection.peer;
    /*
     * A login counts as failed until it succeeds, so that parallel guesses cannot pass the limit.
     */
    if (creates && problem != NULL) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_INVALID, problem);
    } else if (creates &&
               !rate_limiter_take(&peer->new_accounts, new_account_rate(client), clock_now())) {
        refuse_at_limit(client, options->max_new_accounts, "new accounts an hour from one address");
    } else if (!creates &&
               !rate_limiter_take(&peer->failed_logins, failed_login_rate(client), clock_now())) {
        refuse_at_limit(client, options->max_failed_logins,
                        "failed logins in ten minutes from one address");
    } else {
        login_attempt *login = begin(client, problem == NULL ? name : "");
        snprintf(login->password, sizeof login->password, "%s", password);
        ask_storage(login, find_account, creates ? after_checking_name : after_finding);
    }
}

/* Characters. */

static void hash_token(login_attempt *login)
{
    crypto_generichash(login->hash.bytes, sizeof login->hash.bytes, (const uint8_t *)login->token,
                       strlen(login->token), NULL, 0);
}

static void take_over(login_attempt *login, struct session *session)
{
    char token[sizeof login->token];
    token_hash hash = login->hash;
    memcpy(token, login->token, sizeof token);
    session_attach(session, end_attempt(login), &hash, token);
}

static void enter(login_attempt *login)
{
    const struct session_table *sessions = login->client->sessions;
    int64_t max = SESSIONS_PER_CONNECTION * sessions->options->max_connections;
    int64_t most_here = SESSIONS_PER_CONNECTION * sessions->options->max_per_address;
    if ((int64_t)sessions->count >= max) {
        refuse_at_limit(end_attempt(login), max, "characters in the world");
    } else if (login->client->connection.peer->sessions >= most_here) {
        refuse_at_limit(end_attempt(login), most_here, "characters in the world from one address");
    } else {
        take_over(login, session_begin(login->client, &login->character));
    }
}

static void after_loading(login_attempt *login);

static void ask_for_character(login_attempt *login, step *load)
{
    login->load = load;
    login->end_count = login->client->sessions->end_count;
    ask_storage(login, load, after_loading);
}

static void load_own_character(login_attempt *login)
{
    stored_character *found = &login->character;
    login->result = storage_find_character(login->store, login->label.name, found);
    if (login->result == STORAGE_ABSENT && login->has_class) {
        login->result = storage_add_character(login->store, login->account_id, &login->label);
        if (login->result == STORAGE_OK) {
            login->result = storage_find_character(login->store, login->label.name, found);
        }
    }
    if (login->result == STORAGE_OK && found->account != login->account_id) {
        login->result = STORAGE_TAKEN;
    }
}

/* A guest may not pass for somebody's character. */
static void load_guest(login_attempt *login)
{
    storage_result result =
        storage_find_character(login->store, login->label.name, &login->character);
    login->result = result == STORAGE_OK ? STORAGE_TAKEN : result;
    if (result == STORAGE_ABSENT && login->has_class) {
        login->character = (stored_character){.role = ROLE_PLAYER, .label = login->label};
        login->result = STORAGE_OK;
    }
}

static void load_by_token(login_attempt *login)
{
    login->result = storage_find_by_token(login->store, &login->hash, &login->character);
}

static void after_loading(login_attempt *login)
{
    const struct session_table *sessions = login->client->sessions;
    int64_t id = login->character.id;
    struct session *live = session_named(sessions, login->character.label.name);
    if (login->result == STORAGE_ABSENT && login->load == load_by_token) {
        refuse(end_attempt(login), FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN,
               "That session has ended. Sign in again.");
    } else if (login->result == STORAGE_ABSENT) {
        refuse(end_attempt(login), FRAY__FAILURE_CODE__FAILURE_CODE_INVALID,
               "There is no such class.");
    } else if (login->result != STORAGE_OK) {
        refuse_as_stored(login);
    } else if (live != NULL && (id == 0 || live->character != id)) {
        login->result = STORAGE_TAKEN;
        refuse_as_stored(login);
    } else if (live != NULL) {
        live->info.role = login->character.role;
        take_over(login, live);
    } else if (id != 0 && sessions->end_stamps[id % SESSION_END_STAMPS] > login->end_count) {
        ask_for_character(login, login->load); /* it may have been saved since it was read */
    } else {
        enter(login);
    }
}

static void choose_class(login_attempt *login, const char *wanted)
{
    const fray_defs *defs = login->client->sessions->zones->content->defs;
    fray_def def = wanted[0] == '\0' ? 1 : fray_defs_find(defs, FRAY_KIND_CLASS, wanted);
    bool exists = def != 0 && def <= fray_defs_count(defs, FRAY_KIND_CLASS);
    login->has_class = def != 0;
    snprintf(login->label.class_id, sizeof login->label.class_id, "%s",
             exists ? fray_defs_id(defs, FRAY_KIND_CLASS, def) : "");
}

void login_play(struct client *client, const char *name, const char *class_id)
{
    bool is_guest = client->account == 0;
    char invented[TEXT_NAME_SIZE];
    while (is_guest &&
           (name[0] == '\0' || (name == invented && session_named(client->sessions, name)))) {
        snprintf(invented, sizeof invented, "Guest%u", 10000 + randombytes_uniform(990000));
        name = invented;
    }
    const struct session *namesake = session_named(client->sessions, name);
    if (is_guest && client->sessions->options->no_guests) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS, "This server has no guests.");
    } else if (text_name_problem(name) != NULL) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_INVALID, text_name_problem(name));
    } else if (namesake != NULL && namesake->character == 0) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN,
               "A guest has that name just now.");
    } else {
        login_attempt *login = begin(client, name);
        uint8_t secret[TOKEN_BYTES];
        randombytes_buf(secret, sizeof secret);
        sodium_bin2hex(login->token, sizeof login->token, secret, sizeof secret);
        hash_token(login);
        choose_class(login, class_id);
        ask_for_character(login, is_guest ? load_guest : load_own_character);
    }
}

void login_resume(struct client *client, const char *token)
{
    const struct session_table *sessions = client->sessions;
    login_attempt *login = begin(client, "");
    snprintf(login->token, sizeof login->token, "%s", strlen(token) == TOKEN_LENGTH ? token : "");
    hash_token(login);
    struct session *session = session_next(sessions, NULL);
    while (session != NULL && memcmp(&session->token, &login->hash, sizeof login->hash) != 0) {
        session = session_next(sessions, session);
    }
    if (session != NULL) {
        take_over(login, session);
    } else {
        ask_for_character(login, load_by_token);
    }
}
