/*
 * The bots' sockets and clock, on libwebsockets and libuv. Without TLS a socket is raw, and carries
 * a `line`. libwebsockets 4.1 cannot put TLS on a raw one, so there its own slower client is used.
 */
#include "tools/bots/swarm.h"

#include "memory/heap.h"
#include "net/wire.h"
#include "tools/bots/bot.h"
#include "tools/bots/line.h"
#include "tools/bots/sieve.h"

#include <libwebsockets.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <uv.h>

enum {
    BEAT_MILLISECONDS = 5,
    SPARE_DESCRIPTORS = 64,
    READ_SIZE = 32 << 10,
    JOIN_SECONDS = 30
};

/* For the last messages to be read. Closing on unread input resets a connection. */
static const double farewell_seconds = 2;

typedef struct swarm swarm;

typedef struct member {
    bot player; /* first, so that either pointer is the other */
    swarm *crowd;
    struct lws *socket; /* null unless it is open */
    line *link;         /* without TLS */
    buffer partial;     /* with it: of a message that is arriving in pieces */
} member;

struct swarm {
    const swarm_options *options;
    ledger *book;
    uv_loop_t loop;
    uv_timer_t beat;
    uv_signal_t signals[2];
    struct lws_context *context;
    member *members;
    size_t started, open;
    arena scratch;
    buffer message, sieved;
    buffer unsent; /* by the one member that is being served */
    bool is_ending;
    double began_at, timed_from, ended_at;
    clock_t clock_when_timed;
};

static double seconds_now(void)
{
    return (double)uv_hrtime() * 1e-9;
}

/* What a socket does not take at once, libwebsockets keeps and sends later. */
static void flush(member *one)
{
    buffer *unsent = &one->crowd->unsent;
    if (unsent->size > 0) {
        /* A failure shows when the socket is next read, after any reason that the server gave. */
        lws_write(one->socket, unsent->data, unsent->size, LWS_WRITE_RAW);
        unsent->size = 0;
    }
}

static void send_message(bot *player, const Fray__ClientMessage *message)
{
    member *one = (member *)player;
    buffer *packed = &one->crowd->message;
    if (one->socket == NULL) {
        return;
    }
    packed->size = 0;
    buffer_room(packed, LWS_PRE);
    packed->size = LWS_PRE;
    wire_add_fields(packed, &message->base);
    size_t size = packed->size - LWS_PRE;
    player->book->play.bytes_sent += player->book->is_timing ? size : 0;
    if (one->link == NULL) {
        lws_write(one->socket, packed->data + LWS_PRE, size, LWS_WRITE_BINARY);
    } else {
        line_send(one->link, packed->data + LWS_PRE, size);
        flush(one);
    }
}

static void on_opened(void *context)
{
    bot_greet(context);
}

static void on_message(void *context, const uint8_t *bytes, size_t size)
{
    member *one = context;
    swarm *crowd = one->crowd;
    if (one->player.stage == BOT_GONE) {
        return;
    }
    crowd->book->play.bytes_received += crowd->book->is_timing ? size : 0;
    crowd->sieved.size = 0;
    sieve_message(&crowd->sieved, bytes, size, one->player.entity);
    bot_receive(&one->player, &crowd->scratch, crowd->sieved.data, crowd->sieved.size,
                seconds_now());
}

static void connect_member(member *one, struct lws *socket)
{
    swarm *crowd = one->crowd;
    if (one->socket != NULL) {
        return; /* libwebsockets 4.3 reports a raw connection twice */
    }
    one->socket = socket;
    crowd->open++;
    if (crowd->options->server.has_tls) {
        bot_greet(&one->player);
        return;
    }
    one->link = line_create(&crowd->options->server, (line_owner){one, on_opened, on_message},
                            &crowd->unsent);
    flush(one);
}

static const char *receive_piece(member *one, const uint8_t *bytes, size_t size)
{
    if (one->partial.size + size > LINE_LARGEST_MESSAGE) {
        return "The server sent a message of over 256 MiB.";
    }
    buffer_add(&one->partial, bytes, size);
    if (lws_is_final_fragment(one->socket)) {
        on_message(one, one->partial.data, one->partial.size);
        one->partial.size = 0;
    }
    return NULL;
}

/* False if its socket should be closed. */
static bool receive(member *one, const uint8_t *bytes, size_t size)
{
    const char *problem =
        one->link == NULL ? receive_piece(one, bytes, size) : line_receive(one->link, bytes, size);
    flush(one);
    if (problem != NULL) {
        bot_lose(&one->player, problem);
    }
    return problem == NULL && (one->player.stage != BOT_GONE || one->crowd->is_ending);
}

static void lose_unconnected(member *one, const char *cause)
{
    char reason[LEDGER_REASON_SIZE];
    snprintf(reason, sizeof reason, "No WebSocket could be opened (%s).",
             cause != NULL ? cause : "no cause is known");
    bot_lose(&one->player, reason);
}

static int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
                     size_t size)
{
    member *one = user;
    bool is_input = reason == LWS_CALLBACK_RAW_RX || reason == LWS_CALLBACK_CLIENT_RECEIVE;
    bool is_end = reason == LWS_CALLBACK_RAW_CLOSE || reason == LWS_CALLBACK_CLIENT_CLOSED;
    if (reason == LWS_CALLBACK_RAW_CONNECTED || reason == LWS_CALLBACK_CLIENT_ESTABLISHED) {
        connect_member(one, socket);
    } else if (is_input && one->socket != NULL) {
        return receive(one, bytes, size) ? 0 : -1;
    } else if (reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR) {
        lose_unconnected(one, bytes);
    } else if (is_end && one->socket != NULL) {
        one->socket = NULL;
        one->crowd->open--;
        bot_lose(&one->player, "The connection closed with no reason given.");
    }
    return 0;
}

static const struct lws_protocols protocols[] = {
    {.name = "fray", .callback = on_socket, .rx_buffer_size = READ_SIZE},
    {0},
};

static void start_member(swarm *crowd, double now)
{
    const swarm_address *server = &crowd->options->server;
    member *one = &crowd->members[crowd->started];
    one->crowd = crowd;
    one->player = bot_make((uint32_t)crowd->started++, crowd->book, send_message, now);
    const struct lws_client_connect_info info = {
        .context = crowd->context,
        .address = server->host,
        .host = server->host,
        .port = server->port,
        .path = server->path,
        .method = server->has_tls ? NULL : "RAW",
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (server->has_tls ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .local_protocol_name = protocols[0].name,
        .userdata = one,
    };
    if (lws_client_connect_via_info(&info) == NULL) {
        lose_unconnected(one, NULL);
    }
}

static void start_timing(swarm *crowd, double now)
{
    crowd->book->is_timing = true;
    crowd->timed_from = now;
    crowd->clock_when_timed = clock();
}

static void end_play(swarm *crowd, double now)
{
    ledger *book = crowd->book;
    if (book->is_timing && now > crowd->timed_from) {
        book->play.seconds = now - crowd->timed_from;
        book->busy =
            (double)(clock() - crowd->clock_when_timed) / CLOCKS_PER_SEC / book->play.seconds;
    }
    book->is_timing = false;
    crowd->is_ending = true;
    crowd->ended_at = now;
    for (size_t i = 0; i < crowd->started; i++) {
        bot_leave(&crowd->members[i].player);
    }
}

static void play(swarm *crowd, double now)
{
    const ledger *book = crowd->book;
    double due = (now - crowd->began_at) * crowd->options->rate;
    while (crowd->started < book->bots && (double)crowd->started <= due) {
        start_member(crowd, now);
    }
    for (size_t i = 0; i < crowd->started; i++) {
        bot_act(&crowd->members[i].player, now);
    }
    if (book->failed + book->dropped == book->bots ||
        (book->is_timing && now - crowd->timed_from >= crowd->options->seconds)) {
        end_play(crowd, now);
    } else if (!book->is_timing && book->connected + book->failed == book->bots) {
        start_timing(crowd, now);
    }
}

static void on_beat(uv_timer_t *timer)
{
    swarm *crowd = timer->data;
    double now = seconds_now();
    if (!crowd->is_ending) {
        play(crowd, now);
    } else if (crowd->open == 0 || now - crowd->ended_at > farewell_seconds) {
        uv_stop(&crowd->loop);
    }
}

static void on_signal(uv_signal_t *handle, int number)
{
    swarm *crowd = handle->data;
    (void)number;
    if (!crowd->is_ending) {
        end_play(crowd, seconds_now());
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

static void open_context(swarm *crowd)
{
    void *loops[] = {&crowd->loop};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME |
                   (crowd->options->server.has_tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = loops,
        .pcontext = &crowd->context,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .client_ssl_ca_filepath = crowd->options->authority,
        .http_proxy_address = "", /* or it would take one from the environment */
        .pt_serv_buf_size = READ_SIZE,
        .timeout_secs = JOIN_SECONDS,
    };
    lws_set_log_level(0, NULL);
    crowd->context = lws_create_context(&info);
}

static void run_loop(swarm *crowd)
{
    static const int numbers[COUNT_OF(crowd->signals)] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(&crowd->loop, &crowd->signals[i]);
        crowd->signals[i].data = crowd;
        uv_signal_start(&crowd->signals[i], on_signal, numbers[i]);
    }
    uv_timer_init(&crowd->loop, &crowd->beat);
    crowd->beat.data = crowd;
    uv_timer_start(&crowd->beat, on_beat, 0, BEAT_MILLISECONDS);
    crowd->began_at = seconds_now();
    uv_run(&crowd->loop, UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&crowd->beat, NULL);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_close((uv_handle_t *)&crowd->signals[i], NULL);
    }
    /* On another's loop it takes two calls: one to close its handles, and one when they are. */
    lws_context_destroy(crowd->context);
    uv_run(&crowd->loop, UV_RUN_DEFAULT);
    lws_context_destroy(crowd->context);
}

static void free_swarm(swarm *crowd)
{
    uv_loop_close(&crowd->loop);
    for (size_t i = 0; i < crowd->started; i++) {
        line_destroy(crowd->members[i].link);
        buffer_free(&crowd->members[i].partial);
    }
    free(crowd->members);
    arena_free(&crowd->scratch);
    buffer_free(&crowd->message);
    buffer_free(&crowd->unsent);
    buffer_free(&crowd->sieved);
}

const char *swarm_run(const swarm_options *options, ledger *book)
{
    swarm crowd = {.options = options, .book = book};
    if (!allow_descriptors(options->count)) {
        return "the system allows fewer open files than there are bots; see `ulimit -Hn`";
    }
    if (uv_loop_init(&crowd.loop) != 0) {
        return "cannot start libuv";
    }
    book->bots = (uint64_t)options->count;
    crowd.members = heap_zeroed(book->bots, sizeof(member));
    open_context(&crowd);
    bool has_started = crowd.context != NULL;
    if (has_started) {
        run_loop(&crowd);
    }
    free_swarm(&crowd);
    return has_started ? NULL : "cannot start libwebsockets; is libwebsockets-evlib-uv installed?";
}
