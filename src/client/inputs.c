/* The player's steering and orders, as one input a tick: from the predictor, or from a timer. */
#include "client/state.h"

#include <math.h>

enum {
    ACTION_SPRINT = 0x01
};

/* Orders that were not yet sent are dropped, since their numbers meant another zone's things. */
void fr_inputs_restart(fray_client *client)
{
    fr_inputs *inputs = &client->inputs;
    inputs->order_count = 0;
    if (client->zone.predictor) {
        fray_predictor_steer(client->zone.predictor, inputs->direction, inputs->sprint);
    }
}

fray_status fray_client_steer(fray_client *client, fray_point direction, bool sprint)
{
    if (!client || !isfinite(direction.x) || !isfinite(direction.y)) {
        return FRAY_ERROR_ARGUMENT;
    }
    /* No longer than 1, so that it also fits in the protocol's floats. */
    double scale = fmax(1, hypot(direction.x / 2, direction.y / 2) * 2);
    client->inputs.direction = (fray_point){direction.x / scale, direction.y / scale};
    client->inputs.sprint = sprint;
    fray_predictor *predictor = client->zone.predictor;
    return predictor ? fray_predictor_steer(predictor, client->inputs.direction, sprint) : FRAY_OK;
}

/* The server closes the connection over an order that fails this. */
static bool is_well_formed(const fray_order *order)
{
    return order->type > FRAY_ORDER_INPUT && order->type < FRAY_ORDER_FIRST_HOST &&
           strcmp(fray_order_name(order->type), "unknown") != 0 && isfinite(order->point.x) &&
           isfinite(order->point.y) && order->value >= 0 && order->value <= UINT32_MAX &&
           order->amount >= 0 && order->amount <= UINT32_MAX;
}

/* The protocol names a door by its number. 0 if the zone has no such door. */
static int64_t door_number(const fray_client *client, const char *id)
{
    const fray_message *zone = fray_client_message(client, "zone");
    const fray_message *door = NULL;
    for (size_t i = 0; id && (door = fray_message_child(zone, "doors", i)); i++) {
        if (fray_id_compare(fray_message_text(door, "id", 0), id) == 0) {
            return (int64_t)i + 1;
        }
    }
    return 0;
}

fray_status fray_client_order(fray_client *client, const fray_order *given)
{
    if (!client || !given || !is_well_formed(given)) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (client->session.state != FRAY_CLIENT_PLAYING) {
        return FRAY_ERROR_STALE;
    }
    fray_order order = *given;
    if (order.type == FRAY_ORDER_OPEN_DOOR || order.type == FRAY_ORDER_CLOSE_DOOR) {
        order.value = door_number(client, order.name);
        if (order.value == 0) {
            return FRAY_ERROR_ARGUMENT;
        }
    }
    fray_predictor *predictor = client->zone.predictor;
    if (predictor) {
        return order.type == FRAY_ORDER_WALK_TO && order.flags == 0
                   ? fray_predictor_walk_to(predictor, order.point)
                   : fray_predictor_order(predictor, &order);
    }
    fr_inputs *inputs = &client->inputs;
    if (inputs->order_count == FR_CLIENT_COUNT(inputs->orders)) {
        return FRAY_ERROR_LIMIT;
    }
    inputs->orders[inputs->order_count++] = order;
    return FRAY_OK;
}

static void write_order(fr_packet *packet, const fray_order *order)
{
    size_t start = fr_packet_open(packet, PB_PlayerInput_orders);
    fr_packet_integer(packet, PB_Order_type, order->type);
    fr_packet_integer(packet, PB_Order_id, order->id);
    fr_packet_integer(packet, PB_Order_target, order->target.id);
    fr_packet_integer(packet, PB_Order_def, order->def);
    if (order->flags & FRAY_ORDER_AT_POINT || order->type == FRAY_ORDER_MOVE ||
        order->type == FRAY_ORDER_WALK_TO) {
        size_t point = fr_packet_open(packet, PB_Order_point);
        fr_packet_double(packet, PB_Point_x, order->point.x);
        fr_packet_double(packet, PB_Point_y, order->point.y);
        fr_packet_close(packet, point);
    }
    fr_packet_integer(packet, PB_Order_value, (uint64_t)order->value);
    fr_packet_integer(packet, PB_Order_turn, (uint64_t)order->amount);
    fr_packet_integer(packet, PB_Order_sprint, (order->flags & FRAY_ORDER_SPRINT) != 0);
    fr_packet_integer(packet, PB_Order_append, (order->flags & FRAY_ORDER_APPEND) != 0);
    fr_packet_close(packet, start);
}

static fray_status send_input(fray_client *client, const fray_input *input)
{
    fr_packet packet;
    packet.size = 0;
    size_t start = fr_packet_open(&packet, PB_ClientMessage_input);
    fr_packet_integer(&packet, PB_PlayerInput_sequence, input->sequence);
    fr_packet_integer(&packet, PB_PlayerInput_client_time_ms,
                      (uint32_t)(uint64_t)(client->time * 1e3));
    fr_packet_float(&packet, PB_PlayerInput_move_x, (float)input->direction.x);
    fr_packet_float(&packet, PB_PlayerInput_move_y, (float)input->direction.y);
    fr_packet_integer(&packet, PB_PlayerInput_action_flags, input->sprint ? ACTION_SPRINT : 0);
    for (size_t i = 0; i < input->order_count; i++) {
        write_order(&packet, &input->orders[i]);
    }
    fr_packet_close(&packet, start);
    client->inputs.last_sent = input->sequence;
    return fr_client_push(client, &packet);
}

/* Ticks that were slept through are not made up for in a burst. */
static fray_status send_unpredicted(fray_client *client)
{
    fr_inputs *inputs = &client->inputs;
    double period = 1.0 / client->zone.tick_rate;
    inputs->next_due += period * (floor((client->time - inputs->next_due) / period) + 1);
    /* A client's first input follows on from those that an earlier client gave its character. */
    uint32_t last = inputs->last_sent ? inputs->last_sent : inputs->last_used + inputs->queued;
    size_t count =
        inputs->order_count < FRAY_MAX_INPUT_ORDERS ? inputs->order_count : FRAY_MAX_INPUT_ORDERS;
    fray_input input = {.sequence = last + 1,
                        .sprint = inputs->sprint,
                        .direction = inputs->direction,
                        .order_count = count};
    inputs->order_count -= count;
    memcpy(input.orders, inputs->orders, count * sizeof(fray_order));
    memmove(inputs->orders, inputs->orders + count, inputs->order_count * sizeof(fray_order));
    return send_input(client, &input);
}

fray_status fr_inputs_advance(fray_client *client, double seconds)
{
    fray_predictor *predictor = client->zone.predictor;
    if (!predictor) {
        return client->time >= client->inputs.next_due ? send_unpredicted(client) : FRAY_OK;
    }
    fray_status status = FRAY_OK;
    fray_predictor_advance(predictor, seconds);
    for (fray_input input; status == FRAY_OK && fray_predictor_next_input(predictor, &input);) {
        status = send_input(client, &input);
    }
    return status;
}
