/* Creating an account, signing in and out, and the changes that take its password. */
#include "server/sessions/account.h"

#include "server/base/log.h"
#include "server/sessions/login_attempt.h"
#include "server/sessions/party_request.h"
#include "server/sessions/relay.h"

#include <errno.h>
#include <string.h>

static rate_limit failed_login_rate(const struct client *client)
{
    return (rate_limit){(double)client->sessions->options->max_failed_logins, 10 * 60};
}

static rate_limit new_account_rate(const struct client *client)
{
    return (rate_limit){(double)client->sessions->options->max_new_accounts, 60 * 60};
}

static void find_by_name(login_attempt *login)
{
    login->result = storage_find_account(login->store, login->name, &login->account);
}

static void find_own(login_attempt *login)
{
    login->result = storage_read_account(login->store, login->account_id, &login->account);
}

static bool is_outdated(const struct client *client)
{
    account_status status =
        persistence_account_status(client->sessions->persistence, client->account);
    return status.password_version > client->password_version;
}

/* The last step of every request. */
static void show_account(login_attempt *login)
{
    if (login->result != STORAGE_OK) {
        attempt_fail(login);
        return;
    }
    stored_account account = login->account;
    struct client *client = attempt_end(login);
    client->account = account.id;
    client->password_version = account.password_version;
    if (is_outdated(client)) {
        account_reject_outdated(client); /* it was changed while this one was being checked */
        return;
    }
    connection_extend_deadline(&client->connection);
    client->protocol->signed_in(client, &account);
}

/* For an account that was read anew with no password: the client must not gain a newer one's
 * rights. */
static void show_account_again(login_attempt *login)
{
    if (login->result == STORAGE_OK &&
        login->account.password_version != login->client->password_version) {
        account_reject_outdated(attempt_end(login));
    } else {
        show_account(login);
    }
}

/* Checking a password. */

static void verify_password(login_attempt *login)
{
    login->verdict = password_verify(login->password, login->account.password_hash);
    login->hash_error = login->verdict == PASSWORD_UNCHECKED ? errno : 0;
    login->result = login->verdict == PASSWORD_UNCHECKED ? STORAGE_FAILED : STORAGE_OK;
}

static void refuse_as_wrong(login_attempt *login)
{
    /* The name is not logged: people type their passwords there by mistake. */
    log_line(LOG_LEVEL_WARNING, "failed login from %s", login->client->connection.peer->name);
    login->client->sessions->failed_logins++;
    login->refusal =
        (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS,
                        login->on_verified == show_account ? "The name or the password is wrong."
                                                           : "The password is wrong."};
    attempt_fail(login);
}

static void after_verifying(login_attempt *login)
{
    struct client *client = login->client;
    if (login->result != STORAGE_FAILED && login->verdict != PASSWORD_RIGHT) {
        refuse_as_wrong(login);
        return;
    }
    rate_limiter_refund(&client->connection.peer->failed_logins, failed_login_rate(client));
    (login->result == STORAGE_OK ? login->on_verified : attempt_fail)(login);
}

static void after_finding(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        attempt_ask_hashers(login, verify_password, after_verifying);
    } else {
        after_verifying(login);
    }
}

/* It counts as a failed login until it succeeds, so that parallel guesses cannot pass the limit. */
static void check_password(login_attempt *login, const char *password, login_step *find,
                           login_step *on_verified)
{
    struct client *client = login->client;
    if (!rate_limiter_take(&client->connection.peer->failed_logins, failed_login_rate(client),
                           clock_now())) {
        login_refuse_at_limit(attempt_end(login), client->sessions->options->max_failed_logins,
                              "failed logins in ten minutes from one address");
        return;
    }
    /* One that is too long must not match once it is cut short. */
    snprintf(login->password, sizeof login->password, "%s",
             password_problem(password) == NULL ? password : "");
    login->on_verified = on_verified;
    attempt_ask_storage(login, find, after_finding);
}

void account_sign_in(struct client *client, const char *name, const char *password)
{
    check_password(attempt_begin(client, name), password, find_by_name, show_account);
}

/* Creating an account. */

static void hash_new_password(login_attempt *login)
{
    bool is_hashed = password_hash(login->new_password, login->account.password_hash);
    login->hash_error = is_hashed ? 0 : errno;
    login->result = is_hashed ? STORAGE_OK : STORAGE_FAILED;
}

static void check_name(login_attempt *login)
{
    login->result = storage_check_account_name(login->store, login->name);
}

static void add_account(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        login->result =
            storage_add_account(login->store, login->name, login->account.password_hash);
    }
    if (login->result == STORAGE_OK) {
        find_by_name(login);
    }
}

static void after_adding(login_attempt *login)
{
    address *peer = login->client->connection.peer;
    if (login->result == STORAGE_OK) {
        log_line(LOG_LEVEL_INFO, "new account %s from %s", login->account.name, peer->name);
    } else {
        rate_limiter_refund(&peer->new_accounts, new_account_rate(login->client));
    }
    show_account(login);
}

static void after_hashing(login_attempt *login)
{
    attempt_ask_storage(login, add_account, after_adding);
}

/* A name that is taken costs no hashing. */
static void after_checking_name(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        attempt_ask_hashers(login, hash_new_password, after_hashing);
    } else {
        after_adding(login);
    }
}

static const char *account_problem(const char *name, const char *password)
{
    if (name_is_same(name, "new") || name_is_same(name, "guest")) {
        /* The first prompt of a MUD client takes these as commands. */
        return "That word cannot name an account.";
    }
    const char *problem = name_problem(name);
    return problem != NULL ? problem : password_problem(password);
}

void account_create(struct client *client, const char *name, const char *password)
{
    const char *problem = account_problem(name, password);
    if (problem != NULL) {
        login_refuse(client, login_invalid(problem));
    } else if (!rate_limiter_take(&client->connection.peer->new_accounts, new_account_rate(client),
                                  clock_now())) {
        login_refuse_at_limit(client, client->sessions->options->max_new_accounts,
                              "new accounts an hour from one address");
    } else {
        login_attempt *login = attempt_begin(client, name);
        snprintf(login->new_password, sizeof login->new_password, "%s", password);
        attempt_ask_storage(login, check_name, after_checking_name);
    }
}

/* Changing the password. account_apply_changes then signs the other clients out. */

static bool require_account(struct client *client)
{
    if (client->account == 0) {
        login_refuse(client, login_invalid(client->session != NULL ? "A guest has no account."
                                                                   : "Sign in first."));
    }
    return client->account != 0;
}

static void store_password(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        login->result = storage_set_password(login->store, &login->account);
    }
}

static void after_storing_password(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        log_line(LOG_LEVEL_INFO, "the password of %s was changed from %s", login->account.name,
                 login->client->connection.peer->name);
    }
    show_account(login);
}

static void after_rehashing(login_attempt *login)
{
    attempt_ask_storage(login, store_password, after_storing_password);
}

static void replace_password(login_attempt *login)
{
    attempt_ask_hashers(login, hash_new_password, after_rehashing);
}

void account_change_password(struct client *client, const char *password, const char *new_password)
{
    if (password_problem(new_password) != NULL) {
        login_refuse(client, login_invalid(password_problem(new_password)));
    } else if (require_account(client)) {
        login_attempt *login = attempt_begin(client, "");
        snprintf(login->new_password, sizeof login->new_password, "%s", new_password);
        check_password(login, password, find_own, replace_password);
    }
}

/* Deleting a character. */

static const login_refusal still_in_world = {FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE,
                                             "That character is still in the world."};

static void find_character_to_delete(login_attempt *login)
{
    login->result = storage_find_character(login->store, login->name, &login->character);
    if (login->result != STORAGE_FAILED) {
        find_own(login);
    }
}

static void delete_character(login_attempt *login)
{
    login->result = storage_delete_character(login->store, login->character.id);
    if (login->result == STORAGE_OK) {
        find_own(login);
    } else if (login->result == STORAGE_TAKEN) {
        login->refusal = still_in_world;
    }
}

static void after_deleting(login_attempt *login)
{
    if (login->result == STORAGE_OK) {
        log_line(LOG_LEVEL_INFO, "%s was deleted from %s", login->character.label.name,
                 login->client->connection.peer->name);
        party_request(login->client->sessions, PARTY_DISCARD, login->character.id,
                      login->character.id);
    }
    show_account_again(login);
}

static void delete_if_allowed(login_attempt *login)
{
    struct session_table *sessions = login->client->sessions;
    if (login->character.account != login->account_id) {
        login->refusal = login_invalid("You have no character of that name.");
        attempt_fail(login);
    } else if (session_of_character(sessions, login->character.id) != NULL) {
        login->refusal = still_in_world;
        attempt_fail(login);
    } else {
        attempt_ask_storage(login, delete_character, after_deleting);
    }
}

void account_delete_character(struct client *client, const char *name, const char *password)
{
    if (require_account(client)) {
        check_password(attempt_begin(client, name), password, find_character_to_delete,
                       delete_if_allowed);
    }
}

/* Leaving. */

void account_reject_outdated(struct client *client)
{
    connection_reject(&client->connection, FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN,
                      "The password has been changed. Sign in again.");
}

void account_switch_character(struct client *client)
{
    if (!require_account(client)) {
        return;
    }
    if (client->session != NULL) {
        session_release(client->session);
        connection_extend_deadline(&client->connection);
    }
    attempt_ask_storage(attempt_begin(client, ""), find_own, show_account_again);
}

static struct client *next_client(const struct session_table *sessions, const struct client *last)
{
    return (struct client *)(last == NULL ? sessions->connections->first : last->connection.next);
}

static void reject_as_signed_out(struct client *client)
{
    connection_reject(&client->connection, FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN,
                      "You have signed out.");
}

void account_read_sign_out(struct session_table *sessions, int64_t account)
{
    for (struct client *client = NULL; (client = next_client(sessions, client)) != NULL;) {
        if (client->account == account) {
            reject_as_signed_out(client);
        }
    }
    for (struct session *session = NULL; (session = session_next(sessions, session)) != NULL;) {
        if (session->account == account) {
            session_release(session);
        }
    }
    sessions->sign_outs++;
    persistence_end_tokens(sessions->persistence, account);
}

void account_sign_out(struct client *client)
{
    if (client->account != 0) {
        relay_broadcast(client->sessions, relay_message(ZONE_MESSAGE_SIGN_OUT, 0, client->account));
        return;
    }
    if (client->session != NULL) {
        session_release(client->session);
    }
    reject_as_signed_out(client);
}

static void apply_role(struct session *session, enum role role)
{
    if (role == session->info.role) {
        return;
    }
    session->info.role = role;
    session_sync(session);
    if (session_listener(session) != NULL) {
        session->client->protocol->role_changed(session->client);
    }
    session_notify(session, "Your role is now %s.", role_name(role));
}

void account_apply_changes(struct session_table *sessions)
{
    const struct persistence *persistence = sessions->persistence;
    if (sessions->connections->is_stopping) {
        return;
    }
    for (struct client *client = NULL; (client = next_client(sessions, client)) != NULL;) {
        if (is_outdated(client)) {
            account_reject_outdated(client);
        }
    }
    for (struct session *session = NULL; (session = session_next(sessions, session)) != NULL;) {
        account_status status = persistence_account_status(persistence, session->account);
        apply_role(session, status.role);
        if (status.password_version > session->token.password_version) {
            session_release(session);
        }
    }
}
