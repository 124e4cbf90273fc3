/* Where NATS is, how to sign in to it, and how soon to give a connection up. */
#include "server/bus/nats_options.h"

#include "memory/heap.h"
#include "server/base/log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CONNECT_TIMEOUT_MS = 2000,
    WRITE_DEADLINE_MS = 2000,
    PING_INTERVAL_MS = 1000,
    MAX_UNANSWERED_PINGS = 3,
    IO_BUFFER_SIZE = 128 * 1024
};

const char *nats_explain(natsStatus status, buffer *out)
{
    /* libnats puts its own source file and line first: "(conn.c:123): ". */
    natsStatus last = NATS_OK;
    const char *detail = nats_GetLastError(&last);
    const char *words = detail != NULL && last == status ? strstr(detail, "): ") : NULL;
    out->size = 0;
    if (status == NATS_NO_SERVER) {
        buffer_add_text(out, "nothing accepts connections there");
    } else if (status == NATS_TIMEOUT) {
        buffer_add_text(out, "it does not answer");
    } else if (status == NATS_CONNECTION_CLOSED ||
               (words != NULL && (strstr(words, "got ''") || strstr(words, "error: (null)")))) {
        buffer_add_text(out, "it hung up, as it does if it wants a certificate (--nats-cert)");
    } else {
        buffer_add_text(out, words != NULL ? words + strlen("): ") : natsStatus_GetText(status));
    }
    return buffer_text(out);
}

/* For the calls that can only fail for want of memory. */
static void require(natsStatus status)
{
    heap_required(status == NATS_OK ? &status : NULL);
}

static void set_servers(natsOptions *made, nats_address *address)
{
    char *list = heap_text(buffer_text(&address->servers));
    const char **servers = heap_zeroed(address->servers.size, sizeof(const char *));
    int count = 0;
    for (char *rest = list; rest != NULL;) {
        servers[count++] = strsep(&rest, ",");
    }
    require(natsOptions_SetServers(made, servers, count));
    free((void *)servers);
    free(list);
}

static const char *given_or_variable(buffer *given, const char *variable)
{
    const char *value = given->size > 0 ? buffer_text(given) : getenv(variable);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

static void set_secrets(natsOptions *made, nats_address *address)
{
    const char *user = given_or_variable(&address->user, "NATS_USER");
    const char *password = given_or_variable(&address->password, "NATS_PASSWORD");
    const char *token = given_or_variable(&address->user, "NATS_TOKEN");
    if (user != NULL && password != NULL) {
        require(natsOptions_SetUserInfo(made, user, password));
    } else if (token != NULL) {
        require(natsOptions_SetToken(made, token));
    }
}

static bool is_readable(const char *flag, const char *path)
{
    if (path != NULL && access(path, R_OK) != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot read %s, which %s names for NATS: %s", path, flag,
                 strerror(errno));
        return false;
    }
    return true;
}

static bool set_files(natsOptions *made, const server_options *options)
{
    if ((options->nats_cert == NULL) != (options->nats_key == NULL)) {
        log_line(LOG_LEVEL_ERROR, "a certificate for NATS needs both --nats-cert and --nats-key");
        return false;
    }
    if (!is_readable("--nats-creds", options->nats_credentials) ||
        !is_readable("--nats-ca", options->nats_ca) ||
        !is_readable("--nats-cert", options->nats_cert) ||
        !is_readable("--nats-key", options->nats_key)) {
        return false;
    }
    natsStatus status = NATS_OK;
    if (options->nats_credentials != NULL) {
        status = natsOptions_SetUserCredentialsFromFiles(made, options->nats_credentials, NULL);
    }
    if (status == NATS_OK && options->nats_ca != NULL) {
        status = natsOptions_LoadCATrustedCertificates(made, options->nats_ca);
    }
    if (status == NATS_OK && options->nats_cert != NULL) {
        status = natsOptions_LoadCertificatesChain(made, options->nats_cert, options->nats_key);
    }
    if (status != NATS_OK) {
        buffer reason = {0};
        log_line(LOG_LEVEL_ERROR, "cannot use the files given for NATS: %s",
                 nats_explain(status, &reason));
        buffer_free(&reason);
    }
    return status == NATS_OK;
}

natsOptions *nats_options_create(const server_options *options, nats_address *address)
{
    natsOptions *made = NULL;
    require(natsOptions_Create(&made));
    set_servers(made, address);
    set_secrets(made, address);
    require(natsOptions_SetName(made, options->node_name != NULL ? options->node_name : "fray"));
    require(natsOptions_SetTimeout(made, CONNECT_TIMEOUT_MS));
    require(natsOptions_SetWriteDeadline(made, WRITE_DEADLINE_MS));
    require(natsOptions_SetPingInterval(made, PING_INTERVAL_MS));
    require(natsOptions_SetMaxPingsOut(made, MAX_UNANSWERED_PINGS));
    require(natsOptions_SetIOBufSize(made, IO_BUFFER_SIZE));
    /* The links have batched already, so the library's flusher would only add a millisecond. */
    require(natsOptions_SetSendAsap(made, true));
    /* Its own reconnecting gives up after some errors, and says nothing of why a try failed. */
    require(natsOptions_SetAllowReconnect(made, false));
    if (address->needs_tls || options->nats_ca != NULL || options->nats_cert != NULL) {
        require(natsOptions_SetSecure(made, true));
    }
    if (!set_files(made, options)) {
        natsOptions_Destroy(made);
        return NULL;
    }
    return made;
}
