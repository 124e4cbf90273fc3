/* The two ports, on libwebsockets. */
#include "server/hub/listener.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/base/site.h"
#include "server/hub/connection.h"
#include "server/hub/http.h"

#include <errno.h>
#include <libwebsockets.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_WRITE = 64 << 10,
    /* The kernel would otherwise hide megabytes of stale snapshots. */
    MOST_UNSENT_BYTES = 16 << 10,
    SPARE_SOCKETS = 64, /* for an address's plain requests, and for telling it of its limit */
    HANDSHAKE_SECONDS = 10,
    PROBE_AFTER_SECONDS = 60,
    PROBE_INTERVAL_SECONDS = 10,
    PROBE_COUNT = 6
};

static const char *const own_paths[] = {"/healthz", "/metrics", "/art"};

struct listener {
    hub *center;
    uv_loop_t *loop;
    struct lws_context *context;
    struct lws_vhost *web, *telnet;
    struct lws_http_mount mounts[COUNT_OF(own_paths) + 1];
    struct addrinfo *host;
    char numeric_host[NI_MAXHOST];
};

/* What is kept with every accepted socket, whether or not it becomes a game connection. */
typedef struct visitor {
    address *peer;
    connection *client;
} visitor;

static hub *hub_of(struct lws *socket)
{
    return lws_context_user(lws_get_context(socket));
}

/* False if its address has so many sockets open that this one is not worth an answer. */
static bool admit(struct lws *socket)
{
    hub *center = hub_of(socket);
    struct sockaddr_storage peer = {0};
    socklen_t size = sizeof peer;
    getpeername(lws_get_socket_fd(socket), (struct sockaddr *)&peer, &size);
    visitor *caller = heap_zeroed(1, sizeof *caller);
    caller->peer = addresses_find(&center->peers, &peer);
    lws_set_opaque_user_data(socket, caller);
    bool has_room = ++caller->peer->sockets <= center->options->max_per_address + SPARE_SOCKETS;
    center->counters.refused_connections += !has_room;
    return has_room;
}

static int connect_client(struct lws *socket, const dialect *speech)
{
#ifdef TCP_NOTSENT_LOWAT
    setsockopt(lws_get_socket_fd(socket), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES},
               sizeof(int));
#endif
    visitor *caller = lws_get_opaque_user_data(socket);
    caller->client = connection_open(hub_of(socket), (outlet *)socket, caller->peer, speech);
    return 0;
}

static void forget(struct lws *socket)
{
    visitor *caller = lws_get_opaque_user_data(socket);
    if (caller == NULL) {
        return;
    }
    if (caller->client != NULL) {
        connection_free(caller->client);
    }
    caller->peer->sockets--;
    lws_set_opaque_user_data(socket, NULL);
    free(caller);
}

static void receive_frame(connection *client, struct lws *socket, const void *bytes, size_t size)
{
    if (!lws_frame_is_binary(socket) && !client->is_closing) {
        client->center->counters.dropped_malformed++;
        connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_MALFORMED,
                         "Messages are binary, not text.");
        return;
    }
    connection_receive(client, bytes, size, lws_is_final_fragment(socket) != 0);
}

static int on_connection(connection *client, struct lws *socket, enum lws_callback_reasons reason,
                         const void *bytes, size_t size)
{
    if (reason == LWS_CALLBACK_RECEIVE) {
        receive_frame(client, socket, bytes, size);
    } else if (reason == LWS_CALLBACK_RAW_RX) {
        connection_receive(client, bytes, size, true);
    } else if (reason == LWS_CALLBACK_RAW_WRITEABLE) {
        return connection_drain(client) ? 0 : -1;
    } else if (reason == LWS_CALLBACK_SERVER_WRITEABLE && !connection_drain(client)) {
        lws_close_reason(socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return -1;
    }
    return 0;
}

static int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
                     size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return http_answer(hub_of(socket), socket);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_confirm_upgrade(hub_of(socket), socket);
    case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
        return admit(socket) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
        return connect_client(socket, &web_dialect);
    case LWS_CALLBACK_RAW_ADOPT:
        return admit(socket) ? connect_client(socket, &mud_dialect) : -1;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_RAW_CLOSE:
    case LWS_CALLBACK_WSI_DESTROY:
        forget(socket);
        return 0;
    case LWS_CALLBACK_TIMER:
        lws_callback_on_writable(socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_RAW_RX:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_RAW_WRITEABLE: {
        const visitor *caller = lws_get_opaque_user_data(socket);
        bool is_client = caller != NULL && caller->client != NULL;
        return is_client ? on_connection(caller->client, socket, reason, bytes, size) : 0;
    }
    default:
        return lws_callback_http_dummy(socket, reason, user, bytes, size);
    }
}

static const struct lws_protocols protocols[] = {
    {.name = "fray", .callback = on_socket, .tx_packet_size = LARGEST_WRITE},
    {0},
};

static void log_from_library(int level, const char *line)
{
    (void)level;
    log_line(LOG_LEVEL_WARNING, "libwebsockets: %s", line);
}

static const struct lws_http_mount *lay_mounts(listener *ports, const char *web_folder)
{
    struct lws_http_mount *mount = ports->mounts;
    for (size_t i = 0; i < COUNT_OF(own_paths); i++, mount++) {
        *mount = site_mount_answers(own_paths[i], protocols[0].name, mount + 1);
    }
    *mount = site_mount_files(web_folder);
    return web_folder == NULL ? NULL : ports->mounts;
}

static bool resolve_host(listener *ports, const char *host)
{
    /* "localhost" has two addresses, and clients that know only one know the older. */
    struct addrinfo hints = {.ai_family = strchr(host, ':') == NULL ? AF_INET : AF_INET6,
                             .ai_socktype = SOCK_STREAM};
    int error = getaddrinfo(host, NULL, &hints, &ports->host);
    if (error == 0) {
        error = getnameinfo(ports->host->ai_addr, ports->host->ai_addrlen, ports->numeric_host,
                            sizeof ports->numeric_host, NULL, 0, NI_NUMERICHOST);
    }
    if (error != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot listen on %s: %s", host, gai_strerror(error));
    }
    return error == 0;
}

/* libwebsockets would wait for an address to appear, and gives no reason for a port in use. */
static bool can_bind(const listener *ports, int64_t port, const char *option)
{
    struct sockaddr_storage place;
    memcpy(&place, ports->host->ai_addr, ports->host->ai_addrlen);
    *(place.ss_family == AF_INET ? &((struct sockaddr_in *)&place)->sin_port
                                 : &((struct sockaddr_in6 *)&place)->sin6_port) =
        htons((uint16_t)port);
    int trial = socket(place.ss_family, SOCK_STREAM, 0);
    setsockopt(trial, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    bool is_bound =
        trial >= 0 && bind(trial, (struct sockaddr *)&place, ports->host->ai_addrlen) == 0;
    if (!is_bound) {
        log_line(LOG_LEVEL_ERROR, "cannot listen on %s port %d: %s; see --host and %s",
                 ports->numeric_host, (int)port, strerror(errno), option);
    }
    close(trial);
    return is_bound;
}

static struct lws_vhost *open_port(const listener *ports, struct lws_context_creation_info info,
                                   bool has_tls)
{
    const server_options *options = ports->center->options;
    const char *host = ports->numeric_host;
    if (!can_bind(ports, info.port, info.vhost_name)) {
        return NULL;
    }
    info.iface = strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0 ? NULL : host;
    info.protocols = protocols;
    info.options |= LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                    (ports->host->ai_family == AF_INET ? LWS_SERVER_OPTION_DISABLE_IPV6 : 0);
    info.ka_time = PROBE_AFTER_SECONDS;
    info.ka_interval = PROBE_INTERVAL_SECONDS;
    info.ka_probes = PROBE_COUNT;
    if (has_tls) {
        info.options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
        info.ssl_cert_filepath = options->tls_certificate;
        info.ssl_private_key_filepath = options->tls_key;
        info.alpn = "http/1.1"; /* a WebSocket inside HTTP/2 would not have a socket to itself */
    }
    struct lws_vhost *port = lws_create_vhost(ports->context, &info);
    if (port == NULL) {
        log_line(LOG_LEVEL_ERROR, "cannot listen on %s port %d%s", host, info.port,
                 has_tls ? "; are the certificate and its key in PEM form, and a pair?" : "");
    }
    return port;
}

static bool open_ports(listener *ports)
{
    const server_options *options = ports->center->options;
    const struct lws_context_creation_info web = {
        .vhost_name = "--port",
        .port = (int)options->port,
        .mounts = lay_mounts(ports, options->web_folder),
        .headers = site_headers,
    };
    const struct lws_context_creation_info telnet = {
        .vhost_name = "--telnet-port",
        .port = (int)options->telnet_port,
        .options = LWS_SERVER_OPTION_ADOPT_APPLY_LISTEN_ACCEPT_CONFIG,
        .listen_accept_role = "raw-skt",
        .listen_accept_protocol = protocols[0].name,
    };
    ports->web = open_port(ports, web, options->tls_certificate != NULL);
    if (ports->web == NULL || options->no_telnet) {
        return ports->web != NULL;
    }
    ports->telnet = open_port(ports, telnet, options->telnet_tls);
    return ports->telnet != NULL;
}

bool listener_open(listener **opened, hub *center, uv_loop_t *loop)
{
    listener *ports = heap_zeroed(1, sizeof *ports);
    ports->center = center;
    ports->loop = loop;
    *opened = ports;
    if (!resolve_host(ports, center->options->host)) {
        return false;
    }
    void *loops[] = {loop};
    const struct lws_context_creation_info info = {
        .options =
            LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
            LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME |
            (center->options->tls_certificate != NULL ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = loops,
        .pcontext = &ports->context,
        .user = center,
        .timeout_secs = HANDSHAKE_SECONDS,
        .gid = -1,
        .uid = -1,
    };
    /* Later it would mostly report strangers' mistakes, as fast as they cared to make them. */
    lws_set_log_level(LLL_ERR, log_from_library);
    ports->context = lws_create_context(&info);
    if (ports->context == NULL) {
        log_line(LOG_LEVEL_ERROR,
                 "cannot start libwebsockets; is libwebsockets-evlib-uv installed?");
    }
    bool is_open = ports->context != NULL && open_ports(ports);
    lws_set_log_level(0, NULL);
    return is_open;
}

void listener_print_addresses(const listener *ports)
{
    const hub *center = ports->center;
    bool is_long = ports->host->ai_family == AF_INET6;
    char host[NI_MAXHOST + 2];
    snprintf(host, sizeof host, "%s%s%s", is_long ? "[" : "", ports->numeric_host,
             is_long ? "]" : "");
    printf("Play at %s://%s:%d/\n", center->options->tls_certificate == NULL ? "http" : "https",
           host, lws_get_vhost_listen_port(ports->web));
    if (ports->telnet != NULL) {
        printf("Telnet at %s:%d%s\n", host, lws_get_vhost_listen_port(ports->telnet),
               center->options->telnet_tls ? " (TLS)" : "");
    }
    fflush(stdout);
}

void listener_close(listener *ports)
{
    if (ports == NULL) {
        return;
    }
    /* On another's loop it takes two calls: one to close its handles, and one when they are. */
    lws_context_destroy(ports->context);
    uv_run(ports->loop, UV_RUN_DEFAULT);
    lws_context_destroy(ports->context);
    if (ports->host != NULL) {
        freeaddrinfo(ports->host);
    }
    free(ports);
}
