/* Choosing, creating or resuming a character, and putting it into the world. */
#include "server/sessions/login.h"

#include "fray/defs.h"
#include "server/sessions/account.h"
#include "server/sessions/login_attempt.h"
#include "server/sessions/session.h"

#include <string.h>

enum {
    SESSIONS_PER_CONNECTION = 2 /* room for those that wait out their grace period */
};

/* On the storage thread. Each loads `character`, or sets `result` or `refusal` to say why not. */

static void create_character(login_attempt *login)
{
    login->refusal = login->creation_refusal;
    if (login->refusal.text == NULL) {
        login->result =
            storage_add_character(login->store, login->account_id, login->name, login->class_id);
    }
    if (login->result == STORAGE_OK) {
        login->mode = FRAY__PLAY_MODE__PLAY_MODE_EXISTING; /* in case it has to be read again */
        login->result = storage_find_character(login->store, login->name, &login->character);
    }
}

static void load_own_character(login_attempt *login)
{
    login->result = storage_find_character(login->store, login->name, &login->character);
    bool is_own = login->result == STORAGE_OK && login->character.account == login->account_id;
    if (login->result == STORAGE_FAILED) {
        return;
    }
    if (is_own && login->mode == FRAY__PLAY_MODE__PLAY_MODE_CREATE) {
        login->refusal = (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN,
                                         "You have a character of that name already."};
    } else if (!is_own && login->mode == FRAY__PLAY_MODE__PLAY_MODE_EXISTING) {
        login->refusal = login_invalid("You have no character of that name.");
    } else if (login->result == STORAGE_ABSENT) {
        create_character(login);
    } else if (!is_own) {
        login->result = STORAGE_TAKEN;
    }
}

/* A guest may not pass for somebody's character. */
static void load_guest(login_attempt *login)
{
    character_label *label = &login->character.label;
    buffer name = {0};
    name_add_normalized(&name, login->name);
    snprintf(label->name, sizeof label->name, "%s", buffer_text(&name));
    memcpy(label->class_id, login->class_id, sizeof label->class_id);
    buffer_free(&name);
    login->character.role = ROLE_PLAYER;
    login->result =
        login->store->is_shared
            ? storage_add_guest(login->store, login->name, login->class_id, &login->character)
            : storage_check_character_name(login->store, login->name);
}

static void load_by_token(login_attempt *login)
{
    login->result = storage_find_by_token(login->store, &login->hash, &login->character);
    if (login->result == STORAGE_ABSENT) {
        login->refusal = (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN, SESSION_HAS_ENDED};
    }
}

/*
 * In a cluster, other gateways must know of the token before the client does. And this one must
 * know the character's party before its host chooses a copy of a zone for it.
 */
static void begin_login(login_attempt *login)
{
    login->hash.password_version = login->character.password_version;
    login->result =
        storage_read_parties(login->store, login->parties.version, &login->parties)
            ? storage_begin_login(login->store, login->character.id, &login->hash, &login->number)
            : STORAGE_FAILED;
}

/* On the hub's thread. */

static void take_over(login_attempt *login, struct session *session, int64_t password_version)
{
    char token[sizeof login->token];
    token_hash hash = login->hash;
    hash.password_version = password_version;
    memcpy(token, login->token, sizeof token);
    int64_t number = login->number;
    bool asks_host = number != 0 && login->load == load_by_token;
    session_attach(session, attempt_end(login), &hash, token, number, asks_host);
}

static void enter(login_attempt *login)
{
    const struct session_table *sessions = login->client->sessions;
    int64_t max = SESSIONS_PER_CONNECTION * sessions->options->max_connections;
    int64_t max_here = SESSIONS_PER_CONNECTION * sessions->options->max_per_address;
    if (sessions->cluster->self.id == 0) {
        login_refuse(attempt_end(login), login_refusal_for(STORAGE_FAILED));
    } else if ((int64_t)sessions->by_character.count >= max) {
        login_refuse_at_limit(attempt_end(login), max, "characters in the world");
    } else if (login->client->connection.peer->sessions >= max_here) {
        login_refuse_at_limit(attempt_end(login), max_here,
                              "characters in the world from one address");
    } else {
        take_over(login, session_begin(login->client, &login->character),
                  login->character.password_version);
    }
}

/* Guests are not stored, so storage cannot tell that a name is one's. */
static login_refusal refusal_by_guests(const struct session_table *sessions, const char *name)
{
    const struct profile *namesake = directory_named(sessions, name);
    if (namesake != NULL && namesake->is_guest) {
        return (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN,
                               "A guest has that name just now."};
    }
    bool has_lookalike = namesake == NULL && directory_resembling(sessions, name) != NULL;
    return has_lookalike ? login_refusal_for(STORAGE_LOOKALIKE) : (login_refusal){0};
}

static void after_loading(login_attempt *login);

static void ask_for_character(login_attempt *login, login_step *load)
{
    login->load = load;
    login->sign_outs = login->client->sessions->sign_outs;
    attempt_ask_storage(login, load, after_loading);
}

static void after_loading(login_attempt *login)
{
    struct session_table *sessions = login->client->sessions;
    const stored_character *character = &login->character;
    struct session *live = session_of_character(sessions, character->id);
    const struct profile *known = directory_find(sessions, character->id);
    party_table_update(sessions, &login->parties);
    bool is_loaded = login->result == STORAGE_OK && login->refusal.text == NULL;
    /* A guest may have arrived meanwhile. Stored names that look alike are let be. */
    if (is_loaded && known == NULL && cluster_is_alone(sessions->cluster) &&
        (character->id == 0 || directory_named(sessions, character->label.name))) {
        login->refusal = refusal_by_guests(sessions, character->label.name);
    }
    if (!is_loaded || login->refusal.text != NULL) {
        attempt_fail(login);
    } else if (login->load == load_own_character &&
               character->password_version != login->client->password_version) {
        account_reject_outdated(attempt_end(login));
    } else if (login->load == load_by_token && sessions->sign_outs > login->sign_outs) {
        ask_for_character(login, login->load);
    } else if (!cluster_is_alone(sessions->cluster) && login->number == 0) {
        login->parties.version = sessions->parties.version;
        attempt_ask_storage(login, begin_login, after_loading);
    } else if (known != NULL && known->login > login->number && login->number != 0) {
        login_refuse(attempt_end(login),
                     login_refusal_for(STORAGE_FAILED)); /* a later one has won */
    } else if (live != NULL) {
        live->info.role = character->role;
        take_over(login, live, character->password_version);
    } else {
        enter(login);
    }
}

/* False if there is no such class. With none wanted, it is the first, if the world has any. */
static bool choose_class(login_attempt *login, const char *wanted)
{
    const fray_defs *defs = login->client->sessions->zones->content->defs;
    fray_def def = wanted[0] == '\0' ? 1 : fray_defs_find(defs, FRAY_KIND_CLASS, wanted);
    bool exists = def != 0 && def <= fray_defs_count(defs, FRAY_KIND_CLASS);
    snprintf(login->class_id, sizeof login->class_id, "%s",
             exists ? fray_defs_id(defs, FRAY_KIND_CLASS, def) : "");
    return def != 0;
}

static login_refusal check_creation(login_attempt *login, const char *class_id)
{
    const struct session_table *sessions = login->client->sessions;
    const char *problem = name_problem(login->name);
    if (login->account_id == 0 && sessions->options->no_guests) {
        return (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS,
                               "This server has no guests."};
    }
    if (problem != NULL) {
        return login_invalid(problem);
    }
    if (!choose_class(login, class_id)) {
        return login_invalid("There is no such class.");
    }
    return refusal_by_guests(sessions, login->name);
}

static void invent_name(login_attempt *login)
{
    do {
        snprintf(login->name, sizeof login->name, "Guest%u", 10000 + randombytes_uniform(990000));
    } while (directory_named(login->client->sessions, login->name) != NULL);
}

static void hash_token(login_attempt *login)
{
    crypto_generichash(login->hash.bytes, sizeof login->hash.bytes, (const uint8_t *)login->token,
                       strlen(login->token), NULL, 0);
}

static void invent_token(login_attempt *login)
{
    uint8_t secret[TOKEN_BYTES];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(login->token, sizeof login->token, secret, sizeof secret);
    hash_token(login);
}

void login_play(struct client *client, const char *name, const char *class_id, Fray__PlayMode mode)
{
    bool is_guest = client->account == 0;
    login_attempt *login = attempt_begin(client, name);
    if (is_guest && name[0] == '\0') {
        invent_name(login);
    }
    invent_token(login);
    login->mode = mode;
    login->creation_refusal = check_creation(login, class_id);
    if (is_guest && login->creation_refusal.text != NULL) {
        login->refusal = login->creation_refusal;
        attempt_fail(login);
    } else {
        ask_for_character(login, is_guest ? load_guest : load_own_character);
    }
}

void login_resume(struct client *client, const char *token)
{
    const struct session_table *sessions = client->sessions;
    login_attempt *login = attempt_begin(client, "");
    snprintf(login->token, sizeof login->token, "%s", strlen(token) == TOKEN_LENGTH ? token : "");
    hash_token(login);
    struct session *session = session_next(sessions, NULL);
    while (session != NULL &&
           memcmp(session->token.bytes, login->hash.bytes, sizeof login->hash.bytes) != 0) {
        session = session_next(sessions, session);
    }
    if (session != NULL) {
        take_over(login, session, session->token.password_version);
    } else {
        ask_for_character(login, load_by_token);
    }
}
