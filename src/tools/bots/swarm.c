/*
 * The bots' sockets and clock, on libwebsockets and libuv. Without TLS a socket is raw, and carries
 * a `websocket`. libwebsockets 4.1 cannot put TLS on a raw one, so there its own slower client is
 * used.
 */
#include "tools/bots/swarm.h"

#include "memory/heap.h"
#include "tools/bots/websocket.h"

#include <libwebsockets.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <uv.h>

enum {
    TIMER_MILLISECONDS = 5,
    SPARE_DESCRIPTORS = 64,
    READ_SIZE = 32 << 10,
    JOIN_SECONDS = 30,
    MAX_SIGNING_IN = 32 /* a server lets only so many wait for their passwords to be checked */
};

/* How long to wait for the last messages. Closing on unread input resets a connection. */
static const double linger_seconds = 2;

struct connection {
    bot player; /* first, so that either pointer is the other */
    struct swarm *swarm;
    const swarm_address *server;
    struct lws *socket; /* null unless it is open */
    websocket *ws;      /* without TLS */
    buffer partial;     /* with it: of a message that is arriving in pieces */
};

struct swarm {
    const swarm_options *options;
    load_stats *stats;
    uv_loop_t loop;
    uv_timer_t timer;
    uv_signal_t signals[2];
    struct lws_context *context;
    struct connection *connections;
    size_t started, open;
    buffer message; /* with the room that libwebsockets needs in front */
    buffer unsent;  /* by the one connection that is being served */
    bool is_ending;
    double began_at, timed_from, ended_at;
    clock_t clock_when_timed;
};

static double seconds_now(void)
{
    return (double)uv_hrtime() * 1e-9;
}

/* What a socket does not take at once, libwebsockets keeps and sends later. */
static void flush(struct connection *connection)
{
    buffer *unsent = &connection->swarm->unsent;
    if (unsent->size > 0) {
        /* A failure shows when the socket is next read, after any reason that the server gave. */
        lws_write(connection->socket, unsent->data, unsent->size, LWS_WRITE_RAW);
        unsent->size = 0;
    }
}

static void send_message(bot *player, const void *bytes, size_t size)
{
    struct connection *connection = (struct connection *)player;
    buffer *packed = &connection->swarm->message;
    if (connection->socket == NULL) {
        return;
    }
    packed->size = 0;
    buffer_room(packed, LWS_PRE);
    packed->size = LWS_PRE;
    buffer_add(packed, bytes, size);
    player->stats->play.bytes_sent += player->stats->is_timing ? size : 0;
    if (connection->ws == NULL) {
        lws_write(connection->socket, packed->data + LWS_PRE, size, LWS_WRITE_BINARY);
    } else {
        websocket_send(connection->ws, packed->data + LWS_PRE, size);
        flush(connection);
    }
}

static void on_opened(void *context)
{
    bot_greet(context);
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    struct connection *connection = context;
    struct swarm *swarm = connection->swarm;
    if (connection->player.stage == BOT_GONE) {
        return;
    }
    swarm->stats->play.bytes_received += swarm->stats->is_timing ? size : 0;
    bot_receive(&connection->player, bytes, size, seconds_now());
}

static void on_connected(struct connection *connection, struct lws *socket)
{
    struct swarm *swarm = connection->swarm;
    if (connection->socket != NULL) {
        return; /* libwebsockets 4.3 reports a raw connection twice */
    }
    connection->socket = socket;
    swarm->open++;
    if (connection->server->has_tls) {
        bot_greet(&connection->player);
        return;
    }
    connection->ws = websocket_create(
        connection->server, (websocket_handler){connection, on_opened, on_message}, &swarm->unsent);
    flush(connection);
}

static const char *receive_piece(struct connection *connection, const uint8_t *bytes, size_t size)
{
    if (connection->partial.size + size > FRAY_CLIENT_MAX_MESSAGE_SIZE) {
        return "The server sent a message of over 64 MiB.";
    }
    buffer_add(&connection->partial, bytes, size);
    if (lws_is_final_fragment(connection->socket)) {
        on_message(connection, connection->partial.data, connection->partial.size);
        connection->partial.size = 0;
    }
    return NULL;
}

/* False if its socket should be closed. */
static bool receive(struct connection *connection, const uint8_t *bytes, size_t size)
{
    const char *problem = connection->ws == NULL ? receive_piece(connection, bytes, size)
                                                 : websocket_receive(connection->ws, bytes, size);
    flush(connection);
    if (problem != NULL) {
        bot_lose(&connection->player, problem);
    }
    return problem == NULL &&
           (connection->player.stage != BOT_GONE || connection->swarm->is_ending);
}

static void lose_unconnected(struct connection *connection, const char *cause)
{
    char reason[STATS_REASON_SIZE];
    snprintf(reason, sizeof reason, "No WebSocket could be opened (%s).",
             cause != NULL ? cause : "no cause is known");
    bot_lose(&connection->player, reason);
}

static int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
                     size_t size)
{
    struct connection *connection = user;
    bool is_input = reason == LWS_CALLBACK_RAW_RX || reason == LWS_CALLBACK_CLIENT_RECEIVE;
    bool is_end = reason == LWS_CALLBACK_RAW_CLOSE || reason == LWS_CALLBACK_CLIENT_CLOSED;
    if (reason == LWS_CALLBACK_RAW_CONNECTED || reason == LWS_CALLBACK_CLIENT_ESTABLISHED) {
        on_connected(connection, socket);
    } else if (is_input && connection->socket != NULL) {
        return receive(connection, bytes, size) ? 0 : -1;
    } else if (reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR) {
        lose_unconnected(connection, bytes);
    } else if (is_end && connection->socket != NULL) {
        connection->socket = NULL;
        connection->swarm->open--;
        bot_lose(&connection->player, "The connection closed with no reason given.");
    }
    return 0;
}

static const struct lws_protocols protocols[] = {
    {.name = "fray", .callback = on_socket, .rx_buffer_size = READ_SIZE},
    {0},
};

static void start_bot(struct swarm *swarm, double now)
{
    const swarm_options *options = swarm->options;
    const swarm_address *server = &options->servers[swarm->started % options->server_count];
    struct connection *connection = &swarm->connections[swarm->started];
    connection->swarm = swarm;
    connection->server = server;
    connection->player =
        bot_make((uint32_t)swarm->started++, &options->accounts, swarm->stats, send_message, now);
    const struct lws_client_connect_info info = {
        .context = swarm->context,
        .address = server->host,
        .host = server->host,
        .port = server->port,
        .path = server->path,
        .method = server->has_tls ? NULL : "RAW",
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (server->has_tls ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .local_protocol_name = protocols[0].name,
        .userdata = connection,
    };
    if (lws_client_connect_via_info(&info) == NULL) {
        lose_unconnected(connection, NULL);
    }
}

static void start_timing(struct swarm *swarm, double now)
{
    swarm->stats->is_timing = true;
    swarm->timed_from = now;
    swarm->clock_when_timed = clock();
}

static void end_play(struct swarm *swarm, double now)
{
    load_stats *stats = swarm->stats;
    if (stats->is_timing && now > swarm->timed_from) {
        stats->play.seconds = now - swarm->timed_from;
        stats->busy =
            (double)(clock() - swarm->clock_when_timed) / CLOCKS_PER_SEC / stats->play.seconds;
    }
    stats->is_timing = false;
    swarm->is_ending = true;
    swarm->ended_at = now;
    for (size_t i = 0; i < swarm->started; i++) {
        bot_leave(&swarm->connections[i].player);
    }
}

static bool may_start_bot(const struct swarm *swarm, double now)
{
    const swarm_options *options = swarm->options;
    const load_stats *stats = swarm->stats;
    return swarm->started < stats->bots &&
           (double)swarm->started <= (now - swarm->began_at) * options->rate &&
           (options->accounts.prefix == NULL ||
            swarm->started < stats->signed_in + stats->failed + MAX_SIGNING_IN);
}

static void play(struct swarm *swarm, double now)
{
    const load_stats *stats = swarm->stats;
    while (may_start_bot(swarm, now)) {
        start_bot(swarm, now);
    }
    for (size_t i = 0; i < swarm->started; i++) {
        bot_act(&swarm->connections[i].player, now);
    }
    if (stats->failed + stats->dropped == stats->bots ||
        (stats->is_timing && now - swarm->timed_from >= swarm->options->seconds)) {
        end_play(swarm, now);
    } else if (!stats->is_timing && stats->connected + stats->failed == stats->bots) {
        start_timing(swarm, now);
    }
}

static void on_timer(uv_timer_t *timer)
{
    struct swarm *swarm = timer->data;
    double now = seconds_now();
    if (!swarm->is_ending) {
        play(swarm, now);
    } else if (swarm->open == 0 || now - swarm->ended_at > linger_seconds) {
        uv_stop(&swarm->loop);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct swarm *swarm = handle->data;
    (void)number;
    if (!swarm->is_ending) {
        end_play(swarm, seconds_now());
    }
}

static bool allow_descriptors(int64_t count)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = (rlim_t)count + SPARE_DESCRIPTORS;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

static bool uses_tls(const swarm_options *options)
{
    bool has_tls = false;
    for (size_t i = 0; i < options->server_count; i++) {
        has_tls |= options->servers[i].has_tls;
    }
    return has_tls;
}

static void open_context(struct swarm *swarm)
{
    void *loops[] = {&swarm->loop};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME |
                   (uses_tls(swarm->options) ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = loops,
        .pcontext = &swarm->context,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .client_ssl_ca_filepath = swarm->options->ca_file,
        .http_proxy_address = "", /* or it would take one from the environment */
        .pt_serv_buf_size = READ_SIZE,
        .timeout_secs = JOIN_SECONDS,
    };
    lws_set_log_level(0, NULL);
    swarm->context = lws_create_context(&info);
}

static void run_loop(struct swarm *swarm)
{
    static const int numbers[COUNT_OF(swarm->signals)] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(&swarm->loop, &swarm->signals[i]);
        swarm->signals[i].data = swarm;
        uv_signal_start(&swarm->signals[i], on_signal, numbers[i]);
    }
    uv_timer_init(&swarm->loop, &swarm->timer);
    swarm->timer.data = swarm;
    uv_timer_start(&swarm->timer, on_timer, 0, TIMER_MILLISECONDS);
    swarm->began_at = seconds_now();
    uv_run(&swarm->loop, UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&swarm->timer, NULL);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_close((uv_handle_t *)&swarm->signals[i], NULL);
    }
    /* On a foreign loop it takes two calls: one to start closing its handles, and one after. */
    lws_context_destroy(swarm->context);
    uv_run(&swarm->loop, UV_RUN_DEFAULT);
    lws_context_destroy(swarm->context);
}

static void free_swarm(struct swarm *swarm)
{
    uv_loop_close(&swarm->loop);
    for (size_t i = 0; i < swarm->started; i++) {
        websocket_destroy(swarm->connections[i].ws);
        buffer_free(&swarm->connections[i].partial);
    }
    free(swarm->connections);
    buffer_free(&swarm->message);
    buffer_free(&swarm->unsent);
}

const char *swarm_run(const swarm_options *options, load_stats *stats)
{
    struct swarm swarm = {.options = options, .stats = stats};
    if (!allow_descriptors(options->count)) {
        return "the system allows fewer open files than there are bots; see `ulimit -Hn`";
    }
    if (uv_loop_init(&swarm.loop) != 0) {
        return "cannot start libuv";
    }
    stats->bots = (uint64_t)options->count;
    swarm.connections = heap_zeroed(stats->bots, sizeof(struct connection));
    open_context(&swarm);
    bool has_started = swarm.context != NULL;
    if (has_started) {
        run_loop(&swarm);
    }
    free_swarm(&swarm);
    return has_started ? NULL : "cannot start libwebsockets; is libwebsockets-evlib-uv installed?";
}
