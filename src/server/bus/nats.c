/*
 * The bus on NATS. Any call on a connection can block, so one thread makes them all: it connects,
 * subscribes and publishes. What cannot be published at once is dropped, never kept for later.
 */
#include "server/bus/bus.h"

#include "memory/heap.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/bus/nats_options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLOSING_FLUSH_MS = 1000
};

static const double RETRY_SECONDS = 0.25;

struct bus {
    char *cluster_id;
    mailbox *inbox;
    nats_address address;
    natsOptions *options;
    pthread_t thread;

    /* The thread's own. */
    natsConnection *connection; /* null while there is none */
    natsSubscription *subscription;
    node_id subscribed;
    buffer subject, reason, logged_reason;

    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    queue outbox;
    node_id self;
    size_t deliverers; /* threads of libnats that may still post to the inbox */
    bool is_closing;
};

static const char *subject_of(struct bus *bus, node_id node)
{
    bus->subject.size = 0;
    buffer_print(&bus->subject, "fray.%s.%" PRId64, bus->cluster_id, node);
    return buffer_text(&bus->subject);
}

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *arrived,
                       void *context)
{
    (void)connection;
    (void)subscription;
    const struct bus *bus = context;
    size_t size = (size_t)natsMsg_GetDataLength(arrived);
    bus_message *message = heap_resize(NULL, sizeof *message + size, 1);
    *message = (bus_message){.size = size};
    if (size > 0) {
        memcpy(message->bytes, natsMsg_GetData(arrived), size);
    }
    natsMsg_Destroy(arrived);
    mailbox_post(bus->inbox, &message->link);
}

#ifdef __SANITIZE_ADDRESS__
/* libnats 3.4 leaks the buffer of a large message that is half read when its connection ends. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:natsBuf_Create\n";
}
#endif

static void on_last_message(void *context)
{
    struct bus *bus = context;
    pthread_mutex_lock(&bus->lock);
    bus->deliverers--;
    pthread_cond_broadcast(&bus->changed);
    pthread_mutex_unlock(&bus->lock);
}

/* Such as a subject that the user has no permission for. It may be called after bus_close. */
static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                     void *context)
{
    (void)connection;
    (void)subscription;
    (void)context;
    static _Atomic double quiet_until;
    const double quiet_seconds = 10;
    if (clock_now() >= quiet_until) {
        quiet_until = clock_now() + quiet_seconds;
        log_line(LOG_LEVEL_ERROR, "NATS reports: %s%s", natsStatus_GetText(status),
                 status == NATS_NOT_PERMITTED ? "; a node must publish and subscribe to `fray.>`"
                                              : "");
    }
}

static void subscribe(struct bus *bus, node_id self)
{
    if (natsConnection_Subscribe(&bus->subscription, bus->connection, subject_of(bus, self),
                                 on_message, bus) != NATS_OK) {
        return;
    }
    bus->subscribed = self;
    pthread_mutex_lock(&bus->lock);
    if (natsSubscription_SetOnCompleteCB(bus->subscription, on_last_message, bus) == NATS_OK) {
        bus->deliverers++;
    }
    pthread_mutex_unlock(&bus->lock);
}

/*
 * libnats 3.4 may use a subscription after freeing it, if a message is arriving just then. So one
 * is only ever ended with its connection, once closing that has stopped the reading thread.
 */
static void disconnect(struct bus *bus)
{
    natsConnection_Close(bus->connection);
    natsSubscription_Destroy(bus->subscription);
    natsConnection_Destroy(bus->connection);
    bus->connection = NULL;
    bus->subscription = NULL;
    bus->subscribed = 0;
}

/* A failure is logged when its reason differs from the last. */
static bool try_to_connect(struct bus *bus)
{
    natsStatus status = natsConnection_Connect(&bus->connection, bus->options);
    if (status != NATS_OK) {
        nats_explain(status, &bus->reason);
    } else if (natsConnection_GetMaxPayload(bus->connection) < BUS_MAX_MESSAGE) {
        bus->reason.size = 0;
        buffer_print(&bus->reason, "its max_payload must be at least %d", BUS_MAX_MESSAGE);
        disconnect(bus);
    } else {
        bus->logged_reason.size = 0;
        return true;
    }
    const char *reason = buffer_text(&bus->reason);
    if (strcmp(reason, buffer_text(&bus->logged_reason)) != 0) {
        log_line(LOG_LEVEL_ERROR, "cannot connect to NATS at %s: %s",
                 buffer_text(&bus->address.servers), reason);
        bus->logged_reason.size = 0;
        buffer_add_text(&bus->logged_reason, reason);
    }
    return false;
}

static void keep_connected(struct bus *bus, node_id self)
{
    const char *where = buffer_text(&bus->address.servers);
    if (bus->subscribed != 0 && bus->subscribed != self) {
        disconnect(bus);
    }
    if (bus->connection != NULL && natsConnection_IsClosed(bus->connection)) {
        const char *detail = NULL;
        natsStatus status = natsConnection_GetLastError(bus->connection, &detail);
        log_line(LOG_LEVEL_WARNING, "lost the connection to NATS at %s: %s", where,
                 detail != NULL && detail[0] != '\0' ? detail : natsStatus_GetText(status));
        disconnect(bus);
    }
    if (bus->connection == NULL && try_to_connect(bus)) {
        log_line(LOG_LEVEL_INFO, "connected to NATS at %s again", where);
    }
}

static void publish_all(struct bus *bus, queue *messages)
{
    for (bus_message *each = NULL; (each = queue_pop(messages)) != NULL; free(each)) {
        if (natsConnection_Publish(bus->connection, subject_of(bus, each->to), each->bytes,
                                   (int)each->size) != NATS_OK) {
            /* Half of a message may have been written, so the connection is of no more use. */
            natsConnection_Close(bus->connection);
        }
    }
}

/* Call it with the lock held. It returns now and then to look at the connection. */
static void await_work(struct bus *bus)
{
    struct timespec until = clock_timespec(clock_now() + RETRY_SECONDS);
    while (!bus->is_closing &&
           (bus->connection == NULL || (bus->outbox.count == 0 && bus->self == bus->subscribed)) &&
           pthread_cond_timedwait(&bus->changed, &bus->lock, &until) == 0) {
    }
}

static void *run(void *context)
{
    struct bus *bus = context;
    for (bool is_closing = false; !is_closing;) {
        pthread_mutex_lock(&bus->lock);
        await_work(bus);
        queue messages = bus->outbox;
        bus->outbox = (queue){0};
        node_id self = bus->self;
        is_closing = bus->is_closing;
        pthread_mutex_unlock(&bus->lock);

        if (!is_closing) {
            keep_connected(bus, self);
        }
        if (bus->connection != NULL) {
            if (bus->subscribed == 0 && self != 0) {
                subscribe(bus, self);
            }
            publish_all(bus, &messages);
        }
        queue_free(&messages);
    }
    if (bus->connection != NULL) {
        natsConnection_FlushTimeout(bus->connection, CLOSING_FLUSH_MS);
        disconnect(bus);
    }
    return NULL;
}

static void destroy(struct bus *bus)
{
    natsOptions_Destroy(bus->options);
    nats_address_free(&bus->address);
    buffer_free(&bus->subject);
    buffer_free(&bus->reason);
    buffer_free(&bus->logged_reason);
    free(bus->cluster_id);
    free(bus);
}

static void start_thread(struct bus *bus)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&bus->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&bus->lock, NULL);
    heap_required(pthread_create(&bus->thread, NULL, run, bus) == 0 ? bus : NULL);
}

struct bus *bus_open(const server_options *options, const char *cluster_id, mailbox *inbox)
{
    struct bus *bus = heap_zeroed(1, sizeof *bus);
    bus->cluster_id = heap_text(cluster_id);
    bus->inbox = inbox;
    const char *problem = nats_address_read(&bus->address, options->nats_url);
    if (problem != NULL) {
        log_line(LOG_LEVEL_ERROR, "cannot read the address of NATS: %s", problem);
    } else {
        bus->options = nats_options_create(options, &bus->address);
    }
    if (bus->options == NULL ||
        natsOptions_SetErrorHandler(bus->options, on_error, NULL) != NATS_OK ||
        !try_to_connect(bus)) {
        destroy(bus);
        return NULL;
    }
    start_thread(bus);
    return bus;
}

void bus_close(struct bus *bus)
{
    pthread_mutex_lock(&bus->lock);
    bus->is_closing = true;
    pthread_cond_broadcast(&bus->changed);
    pthread_mutex_unlock(&bus->lock);
    pthread_join(bus->thread, NULL);

    pthread_mutex_lock(&bus->lock);
    while (bus->deliverers > 0) {
        pthread_cond_wait(&bus->changed, &bus->lock);
    }
    pthread_mutex_unlock(&bus->lock);
    pthread_cond_destroy(&bus->changed);
    pthread_mutex_destroy(&bus->lock);
    destroy(bus);
}

void bus_listen(struct bus *bus, node_id self)
{
    pthread_mutex_lock(&bus->lock);
    bus->self = self;
    pthread_mutex_unlock(&bus->lock);
    pthread_cond_signal(&bus->changed);
}

/* The outbox needs no limit: the links send no more than a window without an answer. */
void bus_publish(struct bus *bus, queue *messages)
{
    pthread_mutex_lock(&bus->lock);
    while (messages->count > 0) {
        queue_push(&bus->outbox, queue_pop(messages));
    }
    pthread_mutex_unlock(&bus->lock);
    pthread_cond_signal(&bus->changed);
}
