/* Creating a client, and routing what it receives. */
#include "client/state.h"

static const double max_advance = 10; /* seconds; the rest of a longer frame is ignored */

static void start_sized(void *theirs, size_t size, const void *defaults, size_t our_size)
{
    if (theirs && size >= sizeof size) {
        memset(theirs, 0, size);
        memcpy(theirs, defaults, size < our_size ? size : our_size);
        memcpy(theirs, &size, sizeof size);
    }
}

void fray_client_defaults_into(fray_client_def *def, size_t size)
{
    start_sized(def, size, &(fray_client_def){.predicts = true}, sizeof *def);
}

void fray_join_defaults_into(fray_join *def, size_t size)
{
    start_sized(def, size, &(fray_join){0}, sizeof *def);
}

fray_status fray_client_create(const fray_client_def *def, fray_client **client)
{
    fray_client_def whole = fray_client_defaults();
    fr_block memory = {0};
    if (client) {
        *client = NULL;
    }
    if (!client || !fr_client_copy_sized(&whole, def, def, sizeof whole)) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (!fr_block_grow(&whole.allocator, &memory, sizeof **client)) {
        return FRAY_ERROR_MEMORY;
    }
    *client = memory.data;
    (*client)->def = whole;
    (*client)->self = memory;
    (*client)->received = "";
    return FRAY_OK;
}

void fray_client_destroy(fray_client *client)
{
    if (!client) {
        return;
    }
    const fray_allocator allocator = client->def.allocator;
    fr_session_free(client);
    fr_zone_free(client);
    for (size_t i = 0; i < FR_PB_MAX_FIELDS; i++) {
        fr_block_free(&allocator, &client->messages[i].block);
        fr_block_free(&allocator, &client->own_parts[i].block);
    }
    fr_outbox_clear(&client->outbox);
    fr_block_free(&allocator, &client->outbox.block);
    fr_block_free(&allocator, &client->events);
    fr_block_free(&allocator, &client->event_texts);
    fr_block_free(&allocator, &client->self);
}

/* Sending. */

fray_status fr_client_push(fray_client *client, const fr_packet *packet)
{
    return fr_outbox_push(&client->def.allocator, &client->outbox, packet);
}

const void *fray_client_next_packet(fray_client *client, size_t *size)
{
    return client && size ? fr_outbox_pop(&client->outbox, size) : NULL;
}

/* The client's own state would be wrong if the host sent one of these past it. */
static bool is_reserved(uint32_t body)
{
    static const uint32_t reserved[] = {PB_ClientMessage_hello, PB_ClientMessage_sign_in,
                                        PB_ClientMessage_play,  PB_ClientMessage_resume,
                                        PB_ClientMessage_leave, PB_ClientMessage_input,
                                        PB_ClientMessage_order, PB_ClientMessage_ping};
    for (size_t i = 0; i < FR_CLIENT_COUNT(reserved); i++) {
        if (body == reserved[i]) {
            return true;
        }
    }
    return false;
}

fray_status fray_client_send(fray_client *client, const char *name,
                             const fray_message_field *fields, size_t count)
{
    const fr_pb_field *body = fr_pb_named(&fr_pb_ClientMessage, name);
    if (!client || (count > 0 && !fields) || (body && is_reserved(body->number))) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (!body) {
        return FRAY_ERROR_NOT_FOUND;
    }
    fr_packet packet;
    packet.size = 0;
    fray_status status = fr_packet_fields(&packet, body, fields, count);
    if (status != FRAY_OK) {
        return status;
    }
    /* The server drops what comes while it is still joining a character, so that is refused too. */
    bool can_send = fr_session_is_connected(&client->session) && !client->session.awaited;
    return can_send ? fr_client_push(client, &packet) : FRAY_ERROR_STALE;
}

/* Receiving. */

fray_event *fr_client_add_event(fray_client *client, fray_event_type type, uint64_t target)
{
    size_t size = (client->event_count + 1) * sizeof(fray_event);
    if (!fr_block_reserve(&client->def.allocator, &client->events, size)) {
        return NULL;
    }
    fray_event *event = (fray_event *)client->events.data + client->event_count++;
    *event = (fray_event){.type = type, .target = {target}};
    return event;
}

void fr_client_forget(fray_client *client, const char *message)
{
    const fr_pb_type *type = &fr_pb_ServerMessage;
    client->messages[fr_pb_named(type, message) - type->fields].root = NULL;
}

static fray_status receive_body(fray_client *client, const fr_pb_field *field, fr_pb_reader body)
{
    client->received = field->name;
    if (field->number == PB_ServerMessage_snapshot) {
        return fr_snapshot_apply(client, body);
    }
    fr_stored_message *stored = &client->messages[field - fr_pb_ServerMessage.fields];
    fray_status status = fr_message_decode(&client->def.allocator, stored, field->type, body);
    return status == FRAY_OK ? fr_session_handle(client, field->number, stored->root) : status;
}

/* `field` stays null for a message from a later version of the protocol, which is passed over. */
static fray_status open_envelope(const uint8_t *bytes, size_t size, const fr_pb_field **field,
                                 fr_pb_reader *body)
{
    fr_pb_reader reader = {bytes, bytes + size, false};
    *field = NULL;
    for (fr_pb_value value; fr_pb_next(&reader, &value);) {
        const fr_pb_field *known = fr_pb_numbered(&fr_pb_ServerMessage, value.number);
        if (known) {
            reader.is_corrupt |= value.wire_type != FR_PB_LENGTH;
            *field = known;
            *body = value.bytes;
        }
    }
    return reader.is_corrupt ? FRAY_ERROR_CORRUPT : FRAY_OK;
}

static fray_status receive(fray_client *client, const uint8_t *bytes, size_t size)
{
    const fr_pb_field *field = NULL;
    fr_pb_reader body = {0};
    fr_block inflated = {0};
    fray_status status = size <= FRAY_CLIENT_MAX_MESSAGE_SIZE
                             ? open_envelope(bytes, size, &field, &body)
                             : FRAY_ERROR_LIMIT;
    if (status == FRAY_OK && field && field->number == PB_ServerMessage_compressed) {
        status = fr_block_inflate(&client->def.allocator, &inflated, &size,
                                  FRAY_CLIENT_MAX_MESSAGE_SIZE, body.at, fr_pb_size(body));
        status = status == FRAY_OK ? open_envelope(inflated.data, size, &field, &body) : status;
    }
    if (status == FRAY_OK && field) {
        status = field->type ? receive_body(client, field, body) : FRAY_ERROR_CORRUPT;
    }
    fr_block_free(&client->def.allocator, &inflated);
    return status;
}

fray_status fray_client_receive(fray_client *client, const void *bytes, size_t size)
{
    if (!client || (!bytes && size > 0)) {
        return FRAY_ERROR_ARGUMENT;
    }
    client->received = "";
    client->event_count = 0;
    if (!fr_session_is_connected(&client->session) || size == 0) {
        return FRAY_OK;
    }
    client->session.silence = 0;
    fray_status status = receive(client, bytes, size);
    if (status != FRAY_OK) {
        client->received = "";
        fray_client_closed(client);
    }
    return status;
}

fray_status fray_client_advance(fray_client *client, double seconds)
{
    if (!client || !(seconds >= 0)) {
        return FRAY_ERROR_ARGUMENT;
    }
    seconds = seconds < max_advance ? seconds : max_advance;
    client->time += seconds;
    fray_status status = fr_session_advance(client, seconds);
    if (status == FRAY_OK && client->session.state == FRAY_CLIENT_PLAYING) {
        status = fr_inputs_advance(client, seconds);
    }
    if (client->zone.interpolator) {
        fray_interpolator_advance(client->zone.interpolator, seconds);
    }
    if (status != FRAY_OK) {
        fray_client_closed(client);
    }
    return status;
}
