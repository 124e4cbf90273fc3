/* A bot that speaks the protocol. */
#include "soak/bot.h"

#include "fray/economy.h"
#include "memory/heap.h"
#include "net/wire.h"
#include "soak/worlds.h"

#include <math.h>
#include <string.h>

static void sign_in(test_bot *bot)
{
    Fray__SignIn request = FRAY__SIGN_IN__INIT;
    request.name = bot->account;
    request.password = wire_text(bot_password);
    request.create = !bot->has_account;
    pipe_send_message(bot->pipe, &request.base);
}

static void choose_character(test_bot *bot)
{
    Fray__Play request = FRAY__PLAY__INIT;
    request.name = bot->name;
    request.class_id = wire_text("pilgrim");
    pipe_send_message(bot->pipe, &request.base);
}

static void ask_to_join(test_bot *bot)
{
    if (bot->token[0] != '\0' && (draw_chance(&bot->random, 0.7) || bot->is_steady)) {
        Fray__Resume request = FRAY__RESUME__INIT;
        request.token = bot->token;
        pipe_send_message(bot->pipe, &request.base);
    } else if (bot->account[0] != '\0') {
        sign_in(bot);
    } else {
        choose_character(bot);
    }
}

static void greet(test_bot *bot)
{
    static const uint32_t rates[] = {0, 0, 1, 1, 1, 3};
    Fray__Hello hello = FRAY__HELLO__INIT;
    hello.version = MESSAGE_VERSION;
    hello.separate_inventory = draw_chance(&bot->random, 0.5);
    pipe_send_message(bot->pipe, &hello.base);
    bot->own_entity = 0;
    bot->inputs_per_turn = DRAW_FROM(&bot->random, rates);
    if (bot->is_steady && bot->inputs_per_turn > 1) {
        bot->inputs_per_turn = 0; /* it would be dropped for flooding */
    }
}

static void receive_failure(test_bot *bot, const Fray__Failure *failure)
{
    machine_log("%s is told: %s", bot->name, failure->text);
    simulation.counters[COUNTER_TAKEOVER] +=
        failure->code == FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED;
    /* Only a damaged character is refused entry to the world. */
    REQUIRE(failure->code != FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE || !failure->closing);
    if (failure->code == FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN) {
        bot->token[0] = '\0';
    } else if (failure->code == FRAY__FAILURE_CODE__FAILURE_CODE_NAME_TAKEN) {
        bot->has_account = true;
    }
    /* An account that it has been told of is never lost. */
    REQUIRE(failure->code != FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS);
    if (!failure->closing) {
        bot_hang_up(bot);
    }
}

static bool is_in_view(const test_bot *bot, uint64_t entity)
{
    for (size_t i = 0; i < BOT_SLOTS; i++) {
        if (bot->slots[i] == entity) {
            return true;
        }
    }
    return false;
}

static uint64_t *slot_of(test_bot *bot, size_t slot)
{
    REQUIRE(slot < BOT_SLOTS);
    return &bot->slots[slot];
}

static void note_trade(test_bot *bot, const Fray__WorldSnapshot *snapshot)
{
    if (snapshot->trade != NULL) {
        bot->is_trading = snapshot->trade->open;
        bot->trade_revision = snapshot->trade->open ? snapshot->trade->revision : 0;
    }
    for (size_t i = 0; i < snapshot->n_events; i++) {
        const Fray__Event *event = snapshot->events[i];
        if (event->type == FRAY__EVENT_TYPE__EVENT_TYPE_TRADE) {
            bot->is_trading = event->value > FRAY_TRADE_ASKING && event->value < FRAY_TRADE_DONE;
        }
    }
}

/* However many were merged or held up, each snapshot must follow from the one before. */
static void receive_snapshot(test_bot *bot, const Fray__WorldSnapshot *snapshot)
{
    REQUIRE(bot->own_entity != 0 && snapshot->tick > bot->tick);
    bot->tick = snapshot->tick;
    bot->record.longest_silence = fmax(bot->record.longest_silence, machine.now - bot->snapshot_at);
    bot->snapshot_at = machine.now;
    if (snapshot->reset) {
        memset(bot->slots, 0, sizeof bot->slots);
    }
    for (size_t i = 0; i < snapshot->n_left_slots; i++) {
        REQUIRE(*slot_of(bot, snapshot->left_slots[i]) != 0);
        *slot_of(bot, snapshot->left_slots[i]) = 0;
    }
    for (size_t i = 0; i < snapshot->n_entered; i++) {
        const Fray__EntityEntry *entry = snapshot->entered[i];
        REQUIRE(*slot_of(bot, entry->slot) == 0 && !is_in_view(bot, entry->entity));
        *slot_of(bot, entry->slot) = entry->entity;
    }
    for (size_t slot = 0; slot < snapshot->moved.len * 8; slot++) {
        REQUIRE((snapshot->moved.data[slot / 8] >> slot % 8 & 1) == 0 || *slot_of(bot, slot) != 0);
    }
    REQUIRE(is_in_view(bot, bot->own_entity));
    note_trade(bot, snapshot);
}

static void receive(test_bot *bot, const uint8_t *bytes, size_t size)
{
    Fray__ServerMessage *message = fray__server_message__unpack(NULL, size, bytes);
    REQUIRE(message != NULL);
    if (message->body_case == FRAY__SERVER_MESSAGE__BODY_WELCOME) {
        ask_to_join(bot);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_ACCOUNT) {
        bot_signed_in(bot);
        choose_character(bot);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_JOINED) {
        snprintf(bot->token, sizeof bot->token, "%s", message->joined->token);
        bot_joined(bot, COUNTER_WEB_JOIN);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_ZONE) {
        REQUIRE(bot->is_playing);
        memset(bot->slots, 0, sizeof bot->slots);
        bot->own_entity = message->zone->own_entity;
        bot->tick = 0;
        bot->is_trading = false;
        bot->trade_revision = 0;
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_SNAPSHOT) {
        receive_snapshot(bot, message->snapshot);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_CHAT) {
        REQUIRE(strpbrk(message->chat->text, "\x1b\xff") == NULL);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_FAILURE) {
        receive_failure(bot, message->failure);
    }
    fray__server_message__free_unpacked(message, NULL);
}

/* Perhaps none. */
static uint64_t any_in_view(test_bot *bot)
{
    return bot->slots[draw_below(&bot->random, 8)];
}

static void draw_order(test_bot *bot, Fray__Order *order, Fray__Point *point)
{
    static const fray_order_type common[] = {FRAY_ORDER_ATTACK, FRAY_ORDER_CAST,   FRAY_ORDER_LOOT,
                                             FRAY_ORDER_LOOT,   FRAY_ORDER_ATTACK, FRAY_ORDER_TALK,
                                             FRAY_ORDER_REPLY};
    fr_random *random = &bot->random;
    uint32_t type = draw_chance(random, 0.5) ? DRAW_FROM(random, common)
                                             : (uint32_t)fr_random_between(random, FRAY_ORDER_MOVE,
                                                                           FRAY_ORDER_PET_STANCE);
    fray__order__init(order);
    fray__point__init(point);
    order->type = (Fray__OrderType)type;
    order->target = any_in_view(bot);
    order->def = draw_below(random, type == FRAY_ORDER_CAST ? 24 : 4);
    order->value = draw_below(random, 4);
    order->sprint = draw_chance(random, 0.3);
    bool is_for_warp = draw_chance(random, 0.25);
    point->x = is_for_warp ? WORLDS_WARP_X + 0.5 : draw_between(random, -5, 35);
    point->y = is_for_warp ? WORLDS_WARP_Y + 0.5 : draw_between(random, -5, 20);
    order->point = type <= FRAY_ORDER_WALK_TO || draw_chance(random, 0.2) ? point : NULL;
}

static void send_input(test_bot *bot, Fray__Order *attached_order)
{
    fr_random *random = &bot->random;
    if (draw_chance(random, 0.05)) {
        bool stands = draw_chance(random, 0.6);
        bot->move_x = stands ? 0 : (float)draw_between(random, -9, 9);
        bot->move_y = stands ? 0 : (float)draw_between(random, -9, 9);
    }
    Fray__PlayerInput input = FRAY__PLAYER_INPUT__INIT;
    input.sequence = bot->first_sequence + bot->inputs_sent++;
    input.move_x = bot->move_x;
    input.move_y = bot->move_y;
    input.action_flags = draw_below(random, 8);
    input.orders = &attached_order;
    input.n_orders = attached_order != NULL;
    pipe_send_message(bot->pipe, &input.base);
}

static void send_something_else(test_bot *bot)
{
    uint32_t roll = draw_below(&bot->random, 100);
    buffer line = {0};
    Fray__Command command = FRAY__COMMAND__INIT;
    Fray__Select select = FRAY__SELECT__INIT;
    if (roll < 80) {
        bot_add_command(bot, &line);
        command.line = buffer_text(&line);
        pipe_send_message(bot->pipe, &command.base);
    } else if (roll < 98 || bot->is_steady) {
        select.entity = any_in_view(bot);
        select.explain = true;
        pipe_send_message(bot->pipe, &select.base);
    } else if (roll < 99) {
        pipe_send_message(bot->pipe, &(Fray__Leave)FRAY__LEAVE__INIT.base);
    } else {
        pipe_send_text(bot->pipe, "\xff is no message");
    }
    buffer_free(&line);
}

static void deal(test_bot *bot)
{
    buffer line = {0};
    if (bot->trade_revision != 0 && draw_chance(&bot->random, 0.1)) {
        Fray__Order order = FRAY__ORDER__INIT;
        order.type = FRAY__ORDER_TYPE__ORDER_TYPE_ACCEPT_TRADE;
        order.value = bot->trade_revision;
        pipe_send_message(bot->pipe, &order.base);
    } else if (bot_add_dealing(bot, &line)) {
        Fray__Command command = FRAY__COMMAND__INIT;
        command.line = buffer_text(&line);
        pipe_send_message(bot->pipe, &command.base);
    }
    buffer_free(&line);
}

/* Nobody can finish themselves off. The refusal names the order, and so shows that it ran. */
static void send_probe(test_bot *bot)
{
    Fray__Order order = FRAY__ORDER__INIT;
    order.type = FRAY__ORDER_TYPE__ORDER_TYPE_FINISH;
    order.target = bot->own_entity;
    order.id = bot_next_probe();
    pipe_send_message(bot->pipe, &order.base);
}

static void play(test_bot *bot)
{
    if (bot->is_steady && draw_chance(&bot->random, 0.3)) {
        send_probe(bot);
    }
    Fray__Order order;
    Fray__Point point;
    bool gives_order = draw_chance(&bot->random, 0.15);
    draw_order(bot, &order, &point);
    for (uint32_t i = 0; i < bot->inputs_per_turn; i++) {
        send_input(bot, gives_order && i == 0 ? &order : NULL);
    }
    if (gives_order && bot->inputs_per_turn == 0) {
        pipe_send_message(bot->pipe, &order.base);
    }
    if (draw_chance(&bot->random, 0.07)) {
        send_something_else(bot);
    }
}

const bot_behaviour web_behaviour = {CLIENT_WEB, greet, receive, play, deal};
