/* Reads a client's messages, and writes the server's small ones. */
#include "net/messages.h"

#include "net/wire.h"

#include <assert.h>
#include <math.h>

enum {
    ACTION_SPRINT = 0x01
};

const Fray__ClientMessage *message_read(arena *scratch, const void *bytes, size_t size)
{
    ProtobufCAllocator allocator = arena_allocator(scratch);
    return size > MESSAGE_MAX_SIZE ? NULL : fray__client_message__unpack(&allocator, size, bytes);
}

static bool read_order(const Fray__Order *sent, fray_order *order)
{
    /* Only the types that OrderType lists are accepted: never a host's order. */
    if (sent->type == FRAY__ORDER_TYPE__ORDER_TYPE_UNSPECIFIED ||
        protobuf_c_enum_descriptor_get_value(&fray__order_type__descriptor, (int)sent->type) ==
            NULL) {
        return false;
    }
    *order = (fray_order){
        .type = (fray_order_type)sent->type,
        .id = sent->id,
        .flags = (sent->sprint ? FRAY_ORDER_SPRINT : 0U) | (sent->append ? FRAY_ORDER_APPEND : 0U),
        .target = {sent->target},
        .def = sent->def,
        .value = sent->value,
        .amount = sent->turn,
    };
    if (sent->point != NULL) {
        order->point = (fray_point){sent->point->x, sent->point->y};
        order->flags |= FRAY_ORDER_AT_POINT;
    }
    return isfinite(order->point.x) && isfinite(order->point.y);
}

static size_t read_input(const Fray__PlayerInput *input, fray_order *orders)
{
    if (!isfinite(input->move_x) || !isfinite(input->move_y) ||
        input->n_orders > MESSAGE_MAX_INPUT_ORDERS) {
        return 0;
    }
    orders[0] = (fray_order){
        .type = FRAY_ORDER_INPUT,
        .flags = (input->action_flags & ACTION_SPRINT) != 0 ? FRAY_ORDER_SPRINT : 0U,
        .sequence = input->sequence,
        .point = {input->move_x, input->move_y},
    };
    for (size_t i = 0; i < input->n_orders; i++) {
        fray_order *order = &orders[1 + i];
        if (!read_order(input->orders[i], order)) {
            return 0;
        }
        order->flags |= FRAY_ORDER_WITH_INPUT;
        order->sequence = input->sequence;
    }
    return 1 + input->n_orders;
}

size_t message_orders(const Fray__ClientMessage *message, fray_order orders[MESSAGE_MAX_ORDERS])
{
    if (message->body_case == FRAY__CLIENT_MESSAGE__BODY_INPUT) {
        return read_input(message->input, orders);
    }
    return message->body_case == FRAY__CLIENT_MESSAGE__BODY_ORDER &&
           read_order(message->order, orders);
}

void message_write(buffer *out, const ProtobufCMessage *body)
{
    const ProtobufCMessageDescriptor *envelope = &fray__server_message__descriptor;
    const ProtobufCFieldDescriptor *field = envelope->fields;
    while (field->descriptor != body->descriptor) {
        field++;
        assert(field < envelope->fields + envelope->n_fields);
    }
    wire_add_message(out, (wire_field)field->id, body);
}

void message_write_failure(buffer *out, Fray__FailureCode code, const char *text, bool closing)
{
    Fray__Failure failure = FRAY__FAILURE__INIT;
    failure.code = code;
    failure.text = wire_text(text);
    failure.closing = closing;
    message_write(out, &failure.base);
}
