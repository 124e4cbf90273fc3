#include "tools/bots/line.h"

#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

enum {
    LONGEST_ANSWER = 16 << 10
};

struct line {
    line_owner owner;
    buffer *out;
    buffer answer;                  /* to its request, until the headers end */
    wslay_event_context_ptr frames; /* null until then */
    const uint8_t *unread;
    size_t unread_size;
    uint32_t mask;
};

static ssize_t pull(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags,
                    void *context)
{
    line *link = context;
    (void)flags;
    size = size < link->unread_size ? size : link->unread_size;
    if (size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, link->unread, size);
    link->unread += size;
    link->unread_size -= size;
    return (ssize_t)size;
}

static ssize_t push(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size, int flags,
                    void *context)
{
    (void)frames;
    (void)flags;
    buffer_add(((line *)context)->out, bytes, size);
    return (ssize_t)size;
}

/* Masks keep a stranger's script from forging requests. A bot runs none, so any will do. */
static int make_mask(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, void *context)
{
    line *link = context;
    (void)frames;
    for (size_t i = 0; i < size; i++) {
        link->mask = link->mask * 1664525U + 1013904223U;
        bytes[i] = (uint8_t)(link->mask >> 24);
    }
    return 0;
}

static void hand_over(wslay_event_context_ptr frames,
                      const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    const line *link = context;
    (void)frames;
    if (!wslay_is_ctrl_frame(message->opcode)) {
        link->owner.received(link->owner.context, message->msg, message->msg_length);
    }
}

line *line_create(const swarm_address *server, line_owner owner, buffer *out)
{
    line *link = heap_zeroed(1, sizeof *link);
    *link = (line){.owner = owner, .out = out};
    bool is_long = strchr(server->host, ':') != NULL;
    buffer_print(out,
                 "GET %s HTTP/1.1\r\nHost: %s%s%s:%d\r\nConnection: Upgrade\r\n"
                 "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: ZnJheS1sb2FkLXRlc3Rlcg==\r\n\r\n",
                 server->path, is_long ? "[" : "", server->host, is_long ? "]" : "", server->port);
    return link;
}

void line_destroy(line *link)
{
    if (link != NULL) {
        wslay_event_context_free(link->frames);
        buffer_free(&link->answer);
        free(link);
    }
}

static const char *read_frames(line *link, const uint8_t *bytes, size_t size)
{
    link->unread = bytes;
    link->unread_size = size;
    if (wslay_event_recv(link->frames) != 0 || wslay_event_send(link->frames) != 0) {
        return "The server's frames could not be read.";
    }
    return wslay_event_want_read(link->frames) ? NULL
                                               : "The connection closed with no reason given.";
}

static const char *read_answer(line *link, const uint8_t *bytes, size_t size)
{
    static const char consent[] = "HTTP/1.1 101 ";
    static const struct wslay_event_callbacks callbacks = {.recv_callback = pull,
                                                           .send_callback = push,
                                                           .genmask_callback = make_mask,
                                                           .on_msg_recv_callback = hand_over};
    buffer_add(&link->answer, bytes, size);
    const char *text = buffer_text(&link->answer);
    const char *end = strstr(text, "\r\n\r\n");
    if (end == NULL && link->answer.size < LONGEST_ANSWER) {
        return NULL;
    }
    if (end == NULL || strncmp(text, consent, sizeof consent - 1) != 0) {
        return "No WebSocket could be opened (the server did not agree to one at that path).";
    }
    if (wslay_event_context_client_init(&link->frames, &callbacks, link) != 0) {
        return "There was no memory for its connection.";
    }
    wslay_event_config_set_max_recv_msg_length(link->frames, LINE_LARGEST_MESSAGE);
    link->owner.opened(link->owner.context);
    size_t used = (size_t)(end - text) + strlen("\r\n\r\n");
    return read_frames(link, link->answer.data + used, link->answer.size - used);
}

const char *line_receive(line *link, const uint8_t *bytes, size_t size)
{
    return (link->frames != NULL ? read_frames : read_answer)(link, bytes, size);
}

void line_send(line *link, const uint8_t *bytes, size_t size)
{
    const struct wslay_event_msg message = {WSLAY_BINARY_FRAME, bytes, size};
    if (link->frames != NULL && wslay_event_queue_msg(link->frames, &message) == 0) {
        (void)wslay_event_send(link->frames);
    }
}
