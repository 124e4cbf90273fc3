/* A visitor that speaks the protocol. */
#include "soak/visitor.h"

#include "memory/heap.h"
#include "net/wire.h"
#include "soak/worlds.h"

#include <string.h>

static void sign_in(visitor *guest)
{
    Fray__SignIn request = FRAY__SIGN_IN__INIT;
    request.name = guest->account;
    request.password = wire_text(visitor_password);
    request.create = !guest->has_account;
    cable_send_message(guest->line, &request.base);
}

static void choose_character(visitor *guest)
{
    Fray__Play request = FRAY__PLAY__INIT;
    request.name = guest->name;
    request.class_id = wire_text("pilgrim");
    cable_send_message(guest->line, &request.base);
}

static void ask_to_join(visitor *guest)
{
    if (guest->token[0] != '\0' && draw_chance(&guest->random, 0.7)) {
        Fray__Resume request = FRAY__RESUME__INIT;
        request.token = guest->token;
        cable_send_message(guest->line, &request.base);
    } else if (guest->account[0] != '\0') {
        sign_in(guest);
    } else {
        choose_character(guest);
    }
}

static void greet(visitor *guest)
{
    static const uint32_t rates[] = {0, 0, 1, 1, 1, 3};
    Fray__Hello hello = FRAY__HELLO__INIT;
    hello.version = MESSAGE_VERSION;
    cable_send_message(guest->line, &hello.base);
    guest->own_entity = 0;
    guest->inputs_per_turn = DRAW_FROM(&guest->random, rates);
}

static void hear_failure(visitor *guest, const Fray__Failure *failure)
{
    machine_tell("%s is told: %s", guest->name, failure->text);
    simulation.feats[FEAT_TAKEOVER] += failure->code == FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED;
    /* Only a damaged character is turned away at the door. */
    REQUIRE(failure->code != FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE || !failure->closing);
    if (failure->code == FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN) {
        guest->token[0] = '\0';
    } else if (failure->code == FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN) {
        guest->has_account = true;
    }
    /* An account that it has been told of is never lost. */
    REQUIRE(failure->code != FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS);
    if (!failure->closing) {
        visitor_hang_up(guest);
    }
}

static bool is_in_view(const visitor *guest, uint64_t entity)
{
    for (size_t i = 0; i < VISITOR_SLOTS; i++) {
        if (guest->slots[i] == entity) {
            return true;
        }
    }
    return false;
}

static uint64_t *slot_of(visitor *guest, size_t slot)
{
    REQUIRE(slot < VISITOR_SLOTS);
    return &guest->slots[slot];
}

/* However many were merged or held up, each snapshot must follow from the one before. */
static void hear_snapshot(visitor *guest, const Fray__WorldSnapshot *snapshot)
{
    REQUIRE(guest->own_entity != 0 && snapshot->tick > guest->tick);
    guest->tick = snapshot->tick;
    if (snapshot->reset) {
        memset(guest->slots, 0, sizeof guest->slots);
    }
    for (size_t i = 0; i < snapshot->n_left_slots; i++) {
        REQUIRE(*slot_of(guest, snapshot->left_slots[i]) != 0);
        *slot_of(guest, snapshot->left_slots[i]) = 0;
    }
    for (size_t i = 0; i < snapshot->n_entered; i++) {
        const Fray__EntityEntry *entry = snapshot->entered[i];
        REQUIRE(*slot_of(guest, entry->slot) == 0 && !is_in_view(guest, entry->entity));
        *slot_of(guest, entry->slot) = entry->entity;
    }
    for (size_t slot = 0; slot < snapshot->moved.len * 8; slot++) {
        REQUIRE((snapshot->moved.data[slot / 8] >> slot % 8 & 1) == 0 ||
                *slot_of(guest, slot) != 0);
    }
    REQUIRE(is_in_view(guest, guest->own_entity));
}

static void hear(visitor *guest, const uint8_t *bytes, size_t size)
{
    Fray__ServerMessage *message = fray__server_message__unpack(NULL, size, bytes);
    REQUIRE(message != NULL);
    if (message->body_case == FRAY__SERVER_MESSAGE__BODY_WELCOME) {
        ask_to_join(guest);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_ACCOUNT) {
        visitor_signed_in(guest);
        choose_character(guest);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_JOINED) {
        snprintf(guest->token, sizeof guest->token, "%s", message->joined->token);
        visitor_joined(guest, FEAT_WEB_JOIN);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_ZONE) {
        REQUIRE(guest->is_playing);
        memset(guest->slots, 0, sizeof guest->slots);
        guest->own_entity = message->zone->own_entity;
        guest->tick = 0;
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_SNAPSHOT) {
        hear_snapshot(guest, message->snapshot);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_CHAT) {
        REQUIRE(strpbrk(message->chat->text, "\x1b\xff") == NULL);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_FAILURE) {
        hear_failure(guest, message->failure);
    }
    fray__server_message__free_unpacked(message, NULL);
}

/* Perhaps none. */
static uint64_t any_in_view(visitor *guest)
{
    return guest->slots[draw_below(&guest->random, 8)];
}

static void draw_order(visitor *guest, Fray__Order *order, Fray__Point *point)
{
    static const fray_order_type common[] = {FRAY_ORDER_ATTACK, FRAY_ORDER_CAST,   FRAY_ORDER_LOOT,
                                             FRAY_ORDER_LOOT,   FRAY_ORDER_ATTACK, FRAY_ORDER_TALK,
                                             FRAY_ORDER_REPLY};
    fr_random *random = &guest->random;
    uint32_t type = draw_chance(random, 0.5) ? DRAW_FROM(random, common)
                                             : (uint32_t)fr_random_between(random, FRAY_ORDER_MOVE,
                                                                           FRAY_ORDER_PET_STANCE);
    fray__order__init(order);
    fray__point__init(point);
    order->type = (Fray__OrderType)type;
    order->target = any_in_view(guest);
    order->def = draw_below(random, type == FRAY_ORDER_CAST ? 24 : 4);
    order->value = draw_below(random, 4);
    order->sprint = draw_chance(random, 0.3);
    bool is_for_warp = draw_chance(random, 0.25);
    point->x = is_for_warp ? WORLDS_WARP_X + 0.5 : draw_between(random, -5, 35);
    point->y = is_for_warp ? WORLDS_WARP_Y + 0.5 : draw_between(random, -5, 20);
    order->point = type <= FRAY_ORDER_WALK_TO || draw_chance(random, 0.2) ? point : NULL;
}

static void send_input(visitor *guest, Fray__Order *rider)
{
    fr_random *random = &guest->random;
    if (draw_chance(random, 0.05)) {
        bool stands = draw_chance(random, 0.6);
        guest->move_x = stands ? 0 : (float)draw_between(random, -9, 9);
        guest->move_y = stands ? 0 : (float)draw_between(random, -9, 9);
    }
    Fray__PlayerInput input = FRAY__PLAYER_INPUT__INIT;
    input.sequence = guest->first_sequence + guest->inputs_sent++;
    input.move_x = guest->move_x;
    input.move_y = guest->move_y;
    input.action_flags = draw_below(random, 8);
    input.orders = &rider;
    input.n_orders = rider != NULL;
    cable_send_message(guest->line, &input.base);
}

static void send_something_else(visitor *guest)
{
    uint32_t roll = draw_below(&guest->random, 100);
    buffer line = {0};
    Fray__Command command = FRAY__COMMAND__INIT;
    Fray__Select select = FRAY__SELECT__INIT;
    if (roll < 80) {
        visitor_add_command(guest, &line);
        command.line = buffer_text(&line);
        cable_send_message(guest->line, &command.base);
    } else if (roll < 98) {
        select.entity = any_in_view(guest);
        select.explain = true;
        cable_send_message(guest->line, &select.base);
    } else if (roll < 99) {
        cable_send_message(guest->line, &(Fray__Leave)FRAY__LEAVE__INIT.base);
    } else {
        cable_send_text(guest->line, "\xff is no message");
    }
    buffer_free(&line);
}

static void play(visitor *guest)
{
    Fray__Order order;
    Fray__Point point;
    bool gives_order = draw_chance(&guest->random, 0.15);
    draw_order(guest, &order, &point);
    for (uint32_t i = 0; i < guest->inputs_per_turn; i++) {
        send_input(guest, gives_order && i == 0 ? &order : NULL);
    }
    if (gives_order && guest->inputs_per_turn == 0) {
        cable_send_message(guest->line, &order.base);
    }
    if (draw_chance(&guest->random, 0.07)) {
        send_something_else(guest);
    }
}

const manner web_manner = {CLIENT_WEB, greet, hear, play};
