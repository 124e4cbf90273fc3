/* A bot that speaks telnet. */
#include "soak/bot.h"

#include <string.h>

static void type_line(test_bot *bot, const char *word, const char *rest)
{
    buffer line = {0};
    buffer_print(&line, "%s%s\r\n", word, rest);
    pipe_send(bot->pipe, line.data, line.size);
    buffer_free(&line);
}

static void send_window_size(test_bot *bot)
{
    uint8_t columns = (uint8_t)(60 + draw_below(&bot->random, 100));
    const uint8_t size[] = {255, 250, 31, 0, columns, 0, 255, 255, 255, 240};
    pipe_send(bot->pipe, size, sizeof size);
}

static void greet(test_bot *bot)
{
    pipe_send_text(bot->pipe, "\xff\xfb\x1f"); /* it will tell its window's size */
    pipe_send_text(bot->pipe, "\xff\xfd\xc9"); /* it wants GMCP */
    send_window_size(bot);
}

static void answer_first_question(test_bot *bot)
{
    if (bot->account[0] == '\0') {
        type_line(bot, "guest ", bot->name);
    } else {
        type_line(bot, bot->has_account ? "" : "new ", bot->account);
    }
}

static void answer(test_bot *bot, const char *text)
{
    REQUIRE(strstr(text, "password is wrong") == NULL);
    bot->has_account |= strstr(text, "name is taken") != NULL;
    if (strstr(text, "Type help to see") != NULL) {
        bot_joined(bot, COUNTER_MUD_JOIN);
    } else if (strstr(text, "Account name") != NULL) {
        answer_first_question(bot);
    } else if (strstr(text, "assword") != NULL) {
        type_line(bot, bot_password, "");
    } else if (strstr(text, "Character to play") != NULL) {
        bot_signed_in(bot);
        type_line(bot, bot->name, "");
    } else if (strstr(text, "Class:") != NULL) {
        type_line(bot, "pilgrim", "");
    }
}

static void receive(test_bot *bot, const uint8_t *bytes, size_t size)
{
    const char *text = (const char *)bytes;
    REQUIRE(strlen(text) == size && strstr(text, "cannot enter the world") == NULL);
    REQUIRE(network_has_only_colours(bytes, size));
    if (!bot->is_playing) {
        answer(bot, text);
    }
    bot->is_trading |= strstr(text, "Type accept") != NULL || strstr(text, "Type offer") != NULL;
    bot->is_trading &= strstr(text, "is done") == NULL && strstr(text, "no trade") == NULL;
}

static void play(test_bot *bot)
{
    uint32_t roll = draw_below(&bot->random, 100);
    if (roll < 15) {
        buffer line = {0};
        bot_add_command(bot, &line);
        type_line(bot, buffer_text(&line), "");
        buffer_free(&line);
    } else if (roll == 15) {
        send_window_size(bot);
    }
}

static void deal(test_bot *bot)
{
    buffer line = {0};
    if (bot_add_dealing(bot, &line)) {
        type_line(bot, buffer_text(&line), "");
    }
    buffer_free(&line);
}

const bot_behaviour telnet_behaviour = {CLIENT_MUD, greet, receive, play, deal};
