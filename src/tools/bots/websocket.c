#include "tools/bots/websocket.h"

#include "fray/client.h"
#include "memory/heap.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

enum {
    MAX_RESPONSE_SIZE = 16 << 10
};

struct websocket {
    websocket_handler handler;
    buffer *out;
    buffer response;                /* to the upgrade request, until its headers end */
    wslay_event_context_ptr frames; /* null until then */
    const uint8_t *unread;
    size_t unread_size;
    uint32_t mask;
};

static ssize_t pull(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, int flags,
                    void *context)
{
    websocket *ws = context;
    (void)flags;
    size = size < ws->unread_size ? size : ws->unread_size;
    if (size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, ws->unread, size);
    ws->unread += size;
    ws->unread_size -= size;
    return (ssize_t)size;
}

static ssize_t push(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size, int flags,
                    void *context)
{
    (void)frames;
    (void)flags;
    buffer_add(((websocket *)context)->out, bytes, size);
    return (ssize_t)size;
}

/* Masks need be unpredictable only in a browser, which runs untrusted scripts. */
static int make_mask(wslay_event_context_ptr frames, uint8_t *bytes, size_t size, void *context)
{
    websocket *ws = context;
    (void)frames;
    for (size_t i = 0; i < size; i++) {
        ws->mask = ws->mask * 1664525U + 1013904223U;
        bytes[i] = (uint8_t)(ws->mask >> 24);
    }
    return 0;
}

static void deliver(wslay_event_context_ptr frames,
                    const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    const websocket *ws = context;
    (void)frames;
    if (!wslay_is_ctrl_frame(message->opcode)) {
        ws->handler.received(ws->handler.context, message->msg, message->msg_length);
    }
}

websocket *websocket_create(const swarm_address *server, websocket_handler handler, buffer *out)
{
    websocket *ws = heap_zeroed(1, sizeof *ws);
    *ws = (websocket){.handler = handler, .out = out};
    bool is_ipv6 = strchr(server->host, ':') != NULL;
    buffer_print(out,
                 "GET %s HTTP/1.1\r\nHost: %s%s%s:%d\r\nConnection: Upgrade\r\n"
                 "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: ZnJheS1sb2FkLXRlc3Rlcg==\r\n\r\n",
                 server->path, is_ipv6 ? "[" : "", server->host, is_ipv6 ? "]" : "", server->port);
    return ws;
}

void websocket_destroy(websocket *ws)
{
    if (ws != NULL) {
        wslay_event_context_free(ws->frames);
        buffer_free(&ws->response);
        free(ws);
    }
}

static const char *read_frames(websocket *ws, const uint8_t *bytes, size_t size)
{
    ws->unread = bytes;
    ws->unread_size = size;
    if (wslay_event_recv(ws->frames) != 0 || wslay_event_send(ws->frames) != 0) {
        return "The server's frames could not be read.";
    }
    return wslay_event_want_read(ws->frames) ? NULL : "The connection closed with no reason given.";
}

static const char *read_response(websocket *ws, const uint8_t *bytes, size_t size)
{
    static const char upgraded[] = "HTTP/1.1 101 ";
    static const struct wslay_event_callbacks callbacks = {.recv_callback = pull,
                                                           .send_callback = push,
                                                           .genmask_callback = make_mask,
                                                           .on_msg_recv_callback = deliver};
    buffer_add(&ws->response, bytes, size);
    const char *text = buffer_text(&ws->response);
    const char *end = strstr(text, "\r\n\r\n");
    if (end == NULL && ws->response.size < MAX_RESPONSE_SIZE) {
        return NULL;
    }
    if (end == NULL || strncmp(text, upgraded, sizeof upgraded - 1) != 0) {
        return "No WebSocket could be opened (the server did not agree to one at that path).";
    }
    if (wslay_event_context_client_init(&ws->frames, &callbacks, ws) != 0) {
        return "There was no memory for its connection.";
    }
    wslay_event_config_set_max_recv_msg_length(ws->frames, FRAY_CLIENT_MAX_MESSAGE_SIZE);
    ws->handler.opened(ws->handler.context);
    size_t used = (size_t)(end - text) + strlen("\r\n\r\n");
    return read_frames(ws, ws->response.data + used, ws->response.size - used);
}

const char *websocket_receive(websocket *ws, const uint8_t *bytes, size_t size)
{
    return (ws->frames != NULL ? read_frames : read_response)(ws, bytes, size);
}

void websocket_send(websocket *ws, const uint8_t *bytes, size_t size)
{
    const struct wslay_event_msg message = {WSLAY_BINARY_FRAME, bytes, size};
    if (ws->frames != NULL && wslay_event_queue_msg(ws->frames, &message) == 0) {
        (void)wslay_event_send(ws->frames);
    }
}
