/* Passes a request between the hub's thread and the workers'. */
#include "server/sessions/login_attempt.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/sessions/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WAITING_HASHES = 64
};

struct client *attempt_end(login_attempt *login)
{
    struct client *client = login->client;
    if (client != NULL) {
        client->login = NULL;
    }
    buffer_free(&login->character.state);
    buffer_free(&login->parties.rows);
    sodium_memzero(login, sizeof *login);
    free(login);
    return client;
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
        attempt_end(login);
    } else {
        login->on_hub(login);
    }
}

login_attempt *attempt_begin(struct client *client, const char *name)
{
    login_attempt *login = heap_zeroed(1, sizeof *login);
    login->job = (struct job){.run = run_step, .finish = finish_step};
    login->store = &client->sessions->persistence->store;
    login->client = client;
    login->account_id = client->account;
    snprintf(login->name, sizeof login->name, "%s", strlen(name) <= NAME_MAX_TYPED ? name : "");
    client->login = login;
    return login;
}

static void submit(worker_pool *pool, login_attempt *login, login_step *on_worker,
                   login_step *on_hub)
{
    login->on_worker = on_worker;
    login->on_hub = on_hub;
    worker_pool_submit(pool, &login->job);
}

void attempt_ask_storage(login_attempt *login, login_step *on_worker, login_step *on_hub)
{
    submit(login->client->sessions->persistence->thread, login, on_worker, on_hub);
}

void attempt_ask_hashers(login_attempt *login, login_step *on_worker, login_step *on_hub)
{
    worker_pool *hashers = login->client->sessions->hashers;
    if (worker_pool_backlog(hashers) < MAX_WAITING_HASHES) {
        submit(hashers, login, on_worker, on_hub);
    } else {
        login->result = STORAGE_FAILED;
        on_hub(login);
    }
}

void attempt_abandon(struct client *client)
{
    if (client->login != NULL) {
        client->login->client = NULL;
        client->login = NULL;
    }
}

login_refusal login_refusal_for(storage_result result)
{
    if (result == STORAGE_TAKEN) {
        return (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN, "That name is taken."};
    }
    if (result == STORAGE_LOOKALIKE) {
        return (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN,
                               "That name looks too much like one that is taken."};
    }
    return (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE,
                           "The server cannot do that just now. Try again shortly."};
}

login_refusal login_invalid(const char *text)
{
    return (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_INVALID, text};
}

void attempt_fail(login_attempt *login)
{
    login_refusal refusal =
        login->refusal.text != NULL ? login->refusal : login_refusal_for(login->result);
    if (login->hash_error != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot hash a password: %s", strerror(login->hash_error));
    }
    if (login->result == STORAGE_FULL) {
        login_refuse_at_limit(attempt_end(login), STORAGE_MAX_CHARACTERS,
                              "characters to an account");
    } else {
        login_refuse(attempt_end(login), refusal);
    }
}

void login_refuse(struct client *client, login_refusal refusal)
{
    client->protocol->fail(client, refusal.code, refusal.text, false);
}

void login_refuse_at_limit(struct client *client, int64_t limit, const char *what)
{
    char text[128];
    snprintf(text, sizeof text, "The limit is %" PRId64 " %s.", limit, what);
    login_refuse(client, (login_refusal){FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT, text});
}
