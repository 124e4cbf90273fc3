/* The two ports, on libwebsockets. */
#include "server/listener/listener.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/clients/protocols.h"
#include "server/listener/http.h"
#include "server/listener/proxy.h"
#include "server/listener/site.h"

#include <errno.h>
#include <libwebsockets.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LARGEST_WRITE = 64 << 10,
    /* Without this cap, the kernel would buffer megabytes of stale snapshots. */
    MAX_UNSENT_BYTES = 16 << 10,
    SPARE_SOCKETS = 64, /* for an address's HTTP requests, and to tell it of its limit */
    HANDSHAKE_SECONDS = 10,
    PROBE_AFTER_SECONDS = 60,
    PROBE_INTERVAL_SECONDS = 10,
    PROBE_COUNT = 6
};

static const char *const own_paths[] = {"/healthz", "/metrics", "/art"};

struct listener {
    struct hub *hub;
    uv_loop_t *loop;
    struct lws_context *context;
    struct lws_vhost *web, *telnet;
    struct lws_http_mount mounts[COUNT_OF(own_paths) + 1];
    struct addrinfo *host;
    char numeric_host[NI_MAXHOST];
};

/* What is kept with every accepted socket, whether or not it becomes a game connection. */
typedef struct socket_data {
    address *peer;
    struct connection *connection;
    bool is_drained; /* it is closing, and has sent its last message */
} socket_data;

static struct hub *hub_of(struct lws *socket)
{
    return lws_context_user(lws_get_context(socket));
}

static struct sockaddr_storage peer_of(struct lws *socket)
{
    struct sockaddr_storage peer = {0};
    socklen_t size = sizeof peer;
    getpeername(lws_get_socket_fd(socket), (struct sockaddr *)&peer, &size);
    return peer;
}

/* Counts it against this address. False if that has so many that it is not worth an answer. */
static bool count_socket(struct lws *socket, const struct sockaddr_storage *peer)
{
    struct hub *hub = hub_of(socket);
    socket_data *data = lws_get_opaque_user_data(socket);
    data->peer = addresses_find(&hub->connections.peers, peer);
    bool has_room = ++data->peer->sockets <= hub->options->max_per_address + SPARE_SOCKETS ||
                    proxy_is_trusted(hub->options, peer);
    hub->connections.counters.refused_connections += !has_room;
    return has_room;
}

static bool admit(struct lws *socket)
{
    struct sockaddr_storage peer = peer_of(socket);
    lws_set_opaque_user_data(socket, heap_zeroed(1, sizeof(socket_data)));
    return count_socket(socket, &peer);
}

/* A WebSocket that comes through a trusted proxy counts against its client's address. */
static bool admit_forwarded(struct lws *socket)
{
    struct sockaddr_storage peer = peer_of(socket);
    int size = lws_hdr_total_length(socket, WSI_TOKEN_X_FORWARDED_FOR) + 2;
    char *header = heap_zeroed((size_t)size, 1);
    if (lws_hdr_copy(socket, header, size, WSI_TOKEN_X_FORWARDED_FOR) > 0) {
        proxy_find_client(hub_of(socket)->options, header, &peer);
    }
    free(header);
    ((socket_data *)lws_get_opaque_user_data(socket))->peer->sockets--;
    return count_socket(socket, &peer);
}

/* On the web port, the library would turn a CONNECT request into a raw socket too. */
static bool admit_telnet(struct lws *socket)
{
    return lws_get_opaque_user_data(socket) == NULL && admit(socket);
}

static int connect_client(struct lws *socket, const client_protocol *protocol)
{
#ifdef TCP_NOTSENT_LOWAT
    setsockopt(lws_get_socket_fd(socket), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MAX_UNSENT_BYTES},
               sizeof(int));
#endif
    socket_data *data = lws_get_opaque_user_data(socket);
    data->connection =
        client_open(&hub_of(socket)->sessions, (client_socket *)socket, data->peer, protocol);
    return 0;
}

static void forget(struct lws *socket)
{
    socket_data *data = lws_get_opaque_user_data(socket);
    if (data == NULL) {
        return;
    }
    if (data->connection != NULL) {
        connection_destroy(data->connection);
    }
    data->peer->sockets--;
    lws_set_opaque_user_data(socket, NULL);
    free(data);
}

static void receive_frame(struct connection *connection, struct lws *socket, const void *bytes,
                          size_t size)
{
    if (!lws_frame_is_binary(socket) && !connection->is_closing) {
        connection->list->counters.dropped_malformed++;
        connection_reject(connection, FRAY__FAILURE_CODE__FAILURE_CODE_MALFORMED,
                          "Messages are binary, not text.");
        return;
    }
    connection_receive(connection, bytes, size, lws_is_final_fragment(socket) != 0);
}

/*
 * The close itself is left to on_timer. After any other callback, Debian's build of the library
 * closes the socket twice, and the second time drops the Close frame.
 */
static void start_closing_handshake(const struct connection *connection, struct lws *socket)
{
    bool is_stopping = connection->list->is_stopping;
    lws_close_reason(socket, is_stopping ? LWS_CLOSE_STATUS_GOINGAWAY : LWS_CLOSE_STATUS_NORMAL,
                     NULL, 0);
    ((socket_data *)lws_get_opaque_user_data(socket))->is_drained = true;
    lws_set_timer_usecs(socket, 0);
}

static int on_connection(struct connection *connection, struct lws *socket,
                         enum lws_callback_reasons reason, const void *bytes, size_t size)
{
    if (reason == LWS_CALLBACK_RECEIVE) {
        receive_frame(connection, socket, bytes, size);
    } else if (reason == LWS_CALLBACK_RECEIVE_PONG) {
        connection_hear(connection);
    } else if (reason == LWS_CALLBACK_RAW_RX) {
        connection_receive(connection, bytes, size, true);
    } else if (reason == LWS_CALLBACK_RAW_WRITEABLE) {
        return connection_drain(connection) ? 0 : -1;
    } else if (reason == LWS_CALLBACK_SERVER_WRITEABLE && !connection_drain(connection)) {
        start_closing_handshake(connection, socket);
    }
    return 0;
}

static int on_timer(struct lws *socket)
{
    const socket_data *data = lws_get_opaque_user_data(socket);
    if (data != NULL && data->is_drained) {
        return -1;
    }
    lws_callback_on_writable(socket);
    return 0;
}

static int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
                     size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return http_answer(hub_of(socket), socket);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return site_ignore_upgrade(bytes) ? 0 : http_confirm_upgrade(hub_of(socket), socket);
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return admit_forwarded(socket) ? 0 : -1;
    case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
        return admit(socket) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
        return connect_client(socket, &web_protocol);
    case LWS_CALLBACK_RAW_ADOPT:
        return admit_telnet(socket) ? connect_client(socket, &telnet_protocol) : -1;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_RAW_CLOSE:
    case LWS_CALLBACK_WSI_DESTROY:
        forget(socket);
        return 0;
    case LWS_CALLBACK_TIMER:
        return on_timer(socket);
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_RECEIVE_PONG:
    case LWS_CALLBACK_RAW_RX:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_RAW_WRITEABLE: {
        const socket_data *data = lws_get_opaque_user_data(socket);
        bool is_client = data != NULL && data->connection != NULL;
        return is_client ? on_connection(data->connection, socket, reason, bytes, size) : 0;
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

static const struct lws_http_mount *lay_mounts(struct listener *listener, const char *web_folder)
{
    struct lws_http_mount *mount = listener->mounts;
    for (size_t i = 0; i < COUNT_OF(own_paths); i++, mount++) {
        *mount = site_mount_callback(own_paths[i], protocols[0].name, mount + 1);
    }
    *mount = site_mount_files(web_folder);
    return web_folder == NULL ? NULL : listener->mounts;
}

static bool resolve_host(struct listener *listener, const char *host)
{
    /* "localhost" has an IPv4 and an IPv6 address, and some clients only try IPv4. */
    struct addrinfo hints = {.ai_family = strchr(host, ':') == NULL ? AF_INET : AF_INET6,
                             .ai_socktype = SOCK_STREAM};
    int error = getaddrinfo(host, NULL, &hints, &listener->host);
    if (error == 0) {
        error =
            getnameinfo(listener->host->ai_addr, listener->host->ai_addrlen, listener->numeric_host,
                        sizeof listener->numeric_host, NULL, 0, NI_NUMERICHOST);
    }
    if (error != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot listen on %s: %s", host, gai_strerror(error));
    }
    return error == 0;
}

/* libwebsockets would wait for an address to appear, and gives no reason for a port in use. */
static bool can_bind(const struct listener *listener, int64_t port, const char *option)
{
    struct sockaddr_storage local;
    memcpy(&local, listener->host->ai_addr, listener->host->ai_addrlen);
    *(local.ss_family == AF_INET ? &((struct sockaddr_in *)&local)->sin_port
                                 : &((struct sockaddr_in6 *)&local)->sin6_port) =
        htons((uint16_t)port);
    int trial = socket(local.ss_family, SOCK_STREAM, 0);
    setsockopt(trial, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    bool is_bound =
        trial >= 0 && bind(trial, (struct sockaddr *)&local, listener->host->ai_addrlen) == 0;
    if (!is_bound) {
        log_line(LOG_LEVEL_ERROR, "cannot listen on %s port %d: %s; see --host and %s",
                 listener->numeric_host, (int)port, strerror(errno), option);
    }
    close(trial);
    return is_bound;
}

static struct lws_vhost *open_port(const struct listener *listener,
                                   struct lws_context_creation_info info, bool has_tls)
{
    const server_options *options = listener->hub->options;
    const char *host = listener->numeric_host;
    if (!can_bind(listener, info.port, info.vhost_name)) {
        return NULL;
    }
    info.iface = strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0 ? NULL : host;
    info.protocols = protocols;
    info.options |= LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                    (listener->host->ai_family == AF_INET ? LWS_SERVER_OPTION_DISABLE_IPV6 : 0);
    info.ka_time = PROBE_AFTER_SECONDS;
    info.ka_interval = PROBE_INTERVAL_SECONDS;
    info.ka_probes = PROBE_COUNT;
    if (has_tls) {
        info.options |= LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
        info.ssl_cert_filepath = options->tls_certificate;
        info.ssl_private_key_filepath = options->tls_key;
        info.alpn = "http/1.1"; /* a WebSocket inside HTTP/2 would not have a socket to itself */
    }
    struct lws_vhost *port = lws_create_vhost(listener->context, &info);
    if (port == NULL) {
        log_line(LOG_LEVEL_ERROR, "cannot listen on %s port %d%s", host, info.port,
                 has_tls ? "; are the certificate and its key in PEM form, and a pair?" : "");
    }
    return port;
}

static bool open_ports(struct listener *listener)
{
    /* Turns off the library's own pings, whose cut-off would close a client without a word. */
    static const lws_retry_bo_t no_pings = {0};
    const server_options *options = listener->hub->options;
    const struct lws_context_creation_info web = {
        .vhost_name = "--port",
        .port = (int)options->port,
        .mounts = lay_mounts(listener, options->web_folder),
        .headers = site_headers,
        .retry_and_idle_policy = &no_pings,
    };
    const struct lws_context_creation_info telnet = {
        .vhost_name = "--telnet-port",
        .port = (int)options->telnet_port,
        .options = LWS_SERVER_OPTION_ADOPT_APPLY_LISTEN_ACCEPT_CONFIG,
        .listen_accept_role = "raw-skt",
        .listen_accept_protocol = protocols[0].name,
    };
    listener->web = open_port(listener, web, options->tls_certificate != NULL);
    if (listener->web == NULL || options->no_telnet) {
        return listener->web != NULL;
    }
    listener->telnet = open_port(listener, telnet, options->telnet_tls);
    return listener->telnet != NULL;
}

bool listener_open(struct listener **opened, struct hub *hub, uv_loop_t *loop)
{
    struct listener *listener = heap_zeroed(1, sizeof *listener);
    listener->hub = hub;
    listener->loop = loop;
    *opened = listener;
    if (!resolve_host(listener, hub->options->host)) {
        return false;
    }
    void *loops[] = {loop};
    const struct lws_context_creation_info info = {
        .options =
            LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
            LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME |
            (hub->options->tls_certificate != NULL ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = loops,
        .pcontext = &listener->context,
        .user = hub,
        .timeout_secs = HANDSHAKE_SECONDS,
        .max_http_header_data = SITE_MAX_HEADERS,
    };
    /* The library's log is on only while starting. After that, any client could flood it. */
    lws_set_log_level(LLL_ERR, log_from_library);
    listener->context = lws_create_context(&info);
    if (listener->context == NULL) {
        log_line(LOG_LEVEL_ERROR,
                 "cannot start libwebsockets; is libwebsockets-evlib-uv installed?");
    }
    bool is_open = listener->context != NULL && open_ports(listener);
    lws_set_log_level(0, NULL);
    return is_open;
}

void listener_print_addresses(const struct listener *listener)
{
    const struct hub *hub = listener->hub;
    bool is_long = listener->host->ai_family == AF_INET6;
    char host[NI_MAXHOST + 2];
    snprintf(host, sizeof host, "%s%s%s", is_long ? "[" : "", listener->numeric_host,
             is_long ? "]" : "");
    bool is_gateway = (hub->options->roles & NODE_GATEWAY) != 0;
    printf("%s at %s://%s:%d/%s\n", is_gateway ? "Play" : "Metrics",
           hub->options->tls_certificate == NULL ? "http" : "https", host,
           lws_get_vhost_listen_port(listener->web), is_gateway ? "" : "metrics");
    if (listener->telnet != NULL) {
        printf("Telnet at %s:%d%s\n", host, lws_get_vhost_listen_port(listener->telnet),
               hub->options->telnet_tls ? " (TLS)" : "");
    }
    fflush(stdout);
}

void listener_close(struct listener *listener)
{
    if (listener == NULL) {
        return;
    }
    /*
     * On a foreign loop this takes two calls: one to close the handles, and one after they have
     * closed.
     */
    lws_context_destroy(listener->context);
    uv_run(listener->loop, UV_RUN_DEFAULT);
    lws_context_destroy(listener->context);
    if (listener->host != NULL) {
        freeaddrinfo(listener->host);
    }
    free(listener);
}
