/* Signing in and choosing a character: chains of small steps, on whichever thread each needs. */
#include "server/hub/login.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/hub/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_PASSWORD = 8,
    LONGEST_PASSWORD = 256,
    MOST_WAITING_HASHES = 64,
    TOKEN_BYTES = 32,
    TOKEN_LENGTH = 2 * TOKEN_BYTES,
    SESSIONS_PER_CONNECTION = 2 /* room for those that wait out their grace period */
};

typedef struct attempt attempt;
typedef void step(attempt *login);

struct attempt {
    job work;
    step *there, *back; /* on a worker's thread, and then on the hub's */
    storage *store;
    connection *client; /* the hub's alone; null once it is gone */

    character_label label; /* an account's name, or a character's name and class */
    char password[LONGEST_PASSWORD + 1];
    char token[TOKEN_LENGTH + 1];
    token_hash hash;
    int64_t account_id;
    bool has_class;
    uint64_t endings; /* the hub's count, when the character was asked for */
    step *load;

    storage_result result;
    stored_account account;
    stored_character character;
};

static void discard(attempt *login)
{
    if (login->client != NULL) {
        login->client->attempt = NULL;
    }
    buffer_free(&login->character.state);
    sodium_memzero(login, sizeof *login);
    free(login);
}

static void run_step(job *work)
{
    attempt *login = (attempt *)work;
    login->there(login);
}

static void finish_step(job *work)
{
    attempt *login = (attempt *)work;
    if (login->client == NULL) {
        discard(login);
    } else {
        login->back(login);
    }
}

static attempt *begin(connection *client, const char *name)
{
    attempt *login = heap_zeroed(1, sizeof *login);
    login->work = (job){.run = run_step, .finish = finish_step};
    login->store = &client->center->store;
    login->client = client;
    login->account_id = client->account;
    snprintf(login->label.name, sizeof login->label.name, "%s", name);
    client->attempt = login;
    return login;
}

static void hand_to(worker *crew, attempt *login, step *there, step *back)
{
    login->there = there;
    login->back = back;
    worker_give(crew, &login->work);
}

static void ask_storage(attempt *login, step *there, step *back)
{
    hand_to(login->client->center->storekeeper, login, there, back);
}

static void refuse(connection *client, Fray__FailureCode code, const char *text)
{
    client->speech->fail(client, code, text, false);
}

static void refuse_at_limit(connection *client, int64_t limit, const char *what)
{
    char text[128];
    snprintf(text, sizeof text, "The limit is %" PRId64 " %s.", limit, what);
    refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT, text);
}

/* Ends the attempt, and returns its connection to be answered. */
static connection *conclude(attempt *login)
{
    connection *client = login->client;
    discard(login);
    return client;
}

static void refuse_as_stored(attempt *login)
{
    storage_result result = login->result;
    connection *client = conclude(login);
    if (result == STORAGE_TAKEN) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN, "That name is taken.");
    } else if (result == STORAGE_FULL) {
        refuse_at_limit(client, STORAGE_MAX_CHARACTERS, "characters to an account");
    } else {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE,
               "The server cannot do that just now. Try again shortly.");
    }
}

void login_abandon(connection *client)
{
    if (client->attempt != NULL) {
        client->attempt->client = NULL;
        client->attempt = NULL;
    }
}

/* Accounts. */

static rate failed_login_rate(const connection *client)
{
    return (rate){(double)client->center->options->max_failed_logins, 10 * 60};
}

static rate new_account_rate(const connection *client)
{
    return (rate){(double)client->center->options->max_new_accounts, 60 * 60};
}

static void find_account(attempt *login)
{
    login->result = storage_find_account(login->store, login->label.name, &login->account);
}

static void verify_password(attempt *login)
{
    bool matches = password_matches(login->password, login->account.password_hash);
    login->result = matches ? STORAGE_OK : STORAGE_ABSENT;
}

static void hash_password(attempt *login)
{
    bool is_hashed = password_hash(login->password, login->account.password_hash);
    login->result = is_hashed ? STORAGE_OK : STORAGE_FAILED;
}

static void add_account(attempt *login)
{
    if (login->result == STORAGE_OK) {
        login->result =
            storage_add_account(login->store, login->label.name, login->account.password_hash);
    }
    if (login->result == STORAGE_OK) {
        find_account(login);
    }
}

static void welcome(attempt *login)
{
    stored_account account = login->account;
    connection *client = conclude(login);
    client->account = account.id;
    connection_extend_deadline(client);
    client->speech->signed_in(client, &account);
}

static void after_verifying(attempt *login)
{
    connection *client = login->client;
    if (login->result == STORAGE_ABSENT) {
        /* Not the name: people type their passwords there by mistake. */
        log_line(LOG_LEVEL_WARNING, "failed login from %s", client->peer->name);
        client->center->counters.failed_logins++;
        refuse(conclude(login), FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS,
               "The name or the password is wrong.");
        return;
    }
    allowance_give_back(&client->peer->failed_logins, failed_login_rate(client));
    (login->result == STORAGE_OK ? welcome : refuse_as_stored)(login);
}

static void ask_hashers(attempt *login, step *there, step *back)
{
    worker *hashers = login->client->center->hashers;
    if (worker_backlog(hashers) < MOST_WAITING_HASHES) {
        hand_to(hashers, login, there, back);
    } else {
        login->result = STORAGE_FAILED;
        back(login);
    }
}

static void after_finding(attempt *login)
{
    if (login->result == STORAGE_OK) {
        ask_hashers(login, verify_password, after_verifying);
    } else {
        after_verifying(login);
    }
}

static void after_adding(attempt *login)
{
    connection *client = login->client;
    if (login->result != STORAGE_OK) {
        allowance_give_back(&client->peer->new_accounts, new_account_rate(client));
        refuse_as_stored(login);
        return;
    }
    log_line(LOG_LEVEL_INFO, "new account %s from %s", login->account.name, client->peer->name);
    welcome(login);
}

static void after_hashing(attempt *login)
{
    ask_storage(login, add_account, after_adding);
}

/* A name that is taken costs no hashing. */
static void after_checking_name(attempt *login)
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
    bool fits = length >= SHORTEST_PASSWORD && length <= LONGEST_PASSWORD;
    return fits ? NULL : "A password has 8 to 256 bytes.";
}

static const char *account_problem(const char *name, const char *password)
{
    if (text_is_same_name(name, "new") || text_is_same_name(name, "guest")) {
        return "That word cannot name an account."; /* a MUD's first prompt takes them as commands
                                                     */
    }
    return text_name_problem(name) != NULL ? text_name_problem(name)
                                           : login_password_problem(password);
}

void login_sign_in(connection *client, const char *name, const char *password, bool creates)
{
    const server_options *options = client->center->options;
    const char *problem = account_problem(name, password);
    address *peer = client->peer;
    /* It counts as failed until it succeeds, so that many at once gain nothing. */
    if (creates && problem != NULL) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_INVALID, problem);
    } else if (creates &&
               !allowance_take(&peer->new_accounts, new_account_rate(client), clock_now())) {
        refuse_at_limit(client, options->max_new_accounts, "new accounts an hour from one address");
    } else if (!creates &&
               !allowance_take(&peer->failed_logins, failed_login_rate(client), clock_now())) {
        refuse_at_limit(client, options->max_failed_logins,
                        "failed logins in ten minutes from one address");
    } else {
        attempt *login = begin(client, problem == NULL ? name : "");
        snprintf(login->password, sizeof login->password, "%s", password);
        ask_storage(login, find_account, creates ? after_checking_name : after_finding);
    }
}

/* Characters. */

static void hash_token(attempt *login)
{
    crypto_generichash(login->hash.bytes, sizeof login->hash.bytes, (const uint8_t *)login->token,
                       strlen(login->token), NULL, 0);
}

static void take_over(attempt *login, session *stay)
{
    char token[sizeof login->token];
    token_hash hash = login->hash;
    memcpy(token, login->token, sizeof token);
    session_attach(stay, conclude(login), &hash, token);
}

static void enter(attempt *login)
{
    const hub *center = login->client->center;
    int64_t most = SESSIONS_PER_CONNECTION * center->options->max_connections;
    int64_t most_here = SESSIONS_PER_CONNECTION * center->options->max_per_address;
    if ((int64_t)center->session_count >= most) {
        refuse_at_limit(conclude(login), most, "characters in the world");
    } else if (login->client->peer->sessions >= most_here) {
        refuse_at_limit(conclude(login), most_here, "characters in the world from one address");
    } else {
        take_over(login, session_begin(login->client, &login->character));
    }
}

static void after_loading(attempt *login);

static void ask_for_character(attempt *login, step *load)
{
    login->load = load;
    login->endings = login->client->center->endings;
    ask_storage(login, load, after_loading);
}

static void load_own_character(attempt *login)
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
static void load_guest(attempt *login)
{
    storage_result result =
        storage_find_character(login->store, login->label.name, &login->character);
    login->result = result == STORAGE_OK ? STORAGE_TAKEN : result;
    if (result == STORAGE_ABSENT && login->has_class) {
        login->character = (stored_character){.rank = ROLE_PLAYER, .label = login->label};
        login->result = STORAGE_OK;
    }
}

static void load_by_token(attempt *login)
{
    login->result = storage_redeem(login->store, &login->hash, &login->character);
}

static void after_loading(attempt *login)
{
    const hub *center = login->client->center;
    int64_t id = login->character.id;
    session *live = session_named(center, login->character.label.name);
    if (login->result == STORAGE_ABSENT && login->load == load_by_token) {
        refuse(conclude(login), FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN,
               "That session has ended. Sign in again.");
    } else if (login->result == STORAGE_ABSENT) {
        refuse(conclude(login), FRAY__FAILURE_CODE__FAILURE_CODE_INVALID,
               "There is no such class.");
    } else if (login->result != STORAGE_OK) {
        refuse_as_stored(login);
    } else if (live != NULL && (id == 0 || live->character != id)) {
        login->result = STORAGE_TAKEN;
        refuse_as_stored(login);
    } else if (live != NULL) {
        live->who.rank = login->character.rank;
        take_over(login, live);
    } else if (id != 0 && center->ending_stamps[id % HUB_ENDING_STAMPS] > login->endings) {
        ask_for_character(login, login->load); /* it may have been saved since it was read */
    } else {
        enter(login);
    }
}

static void choose_class(attempt *login, const char *wanted)
{
    const fray_defs *defs = login->client->center->content->defs;
    fray_def def = wanted[0] == '\0' ? 1 : fray_defs_find(defs, FRAY_KIND_CLASS, wanted);
    bool exists = def != 0 && def <= fray_defs_count(defs, FRAY_KIND_CLASS);
    login->has_class = def != 0;
    snprintf(login->label.class_id, sizeof login->label.class_id, "%s",
             exists ? fray_defs_id(defs, FRAY_KIND_CLASS, def) : "");
}

void login_play(connection *client, const char *name, const char *class_id)
{
    bool is_guest = client->account == 0;
    char invented[TEXT_NAME_SIZE];
    while (is_guest &&
           (name[0] == '\0' || (name == invented && session_named(client->center, name)))) {
        snprintf(invented, sizeof invented, "Guest%u", 10000 + randombytes_uniform(990000));
        name = invented;
    }
    const session *namesake = session_named(client->center, name);
    if (is_guest && client->center->options->no_guests) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS, "This server has no guests.");
    } else if (text_name_problem(name) != NULL) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_INVALID, text_name_problem(name));
    } else if (namesake != NULL && namesake->character == 0) {
        refuse(client, FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN,
               "A guest has that name just now.");
    } else {
        attempt *login = begin(client, name);
        uint8_t secret[TOKEN_BYTES];
        randombytes_buf(secret, sizeof secret);
        sodium_bin2hex(login->token, sizeof login->token, secret, sizeof secret);
        hash_token(login);
        choose_class(login, class_id);
        ask_for_character(login, is_guest ? load_guest : load_own_character);
    }
}

void login_resume(connection *client, const char *token)
{
    const hub *center = client->center;
    attempt *login = begin(client, "");
    snprintf(login->token, sizeof login->token, "%s", strlen(token) == TOKEN_LENGTH ? token : "");
    hash_token(login);
    session *stay = session_next(center, NULL);
    while (stay != NULL && memcmp(&stay->token, &login->hash, sizeof login->hash) != 0) {
        stay = session_next(center, stay);
    }
    if (stay != NULL) {
        take_over(login, stay);
    } else {
        ask_for_character(login, load_by_token);
    }
}
