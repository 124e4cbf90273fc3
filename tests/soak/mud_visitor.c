/* A visitor that speaks telnet. */
#include "soak/visitor.h"

#include <string.h>

static void type_line(visitor *guest, const char *word, const char *rest)
{
    buffer line = {0};
    buffer_print(&line, "%s%s\r\n", word, rest);
    cable_send(guest->line, line.data, line.size);
    buffer_free(&line);
}

static void send_window_size(visitor *guest)
{
    uint8_t columns = (uint8_t)(60 + draw_below(&guest->random, 100));
    const uint8_t size[] = {255, 250, 31, 0, columns, 0, 255, 255, 255, 240};
    cable_send(guest->line, size, sizeof size);
}

static void greet(visitor *guest)
{
    cable_send_text(guest->line, "\xff\xfb\x1f"); /* it will tell its window's size */
    cable_send_text(guest->line, "\xff\xfd\xc9"); /* it wants GMCP */
    send_window_size(guest);
}

static void answer_first_question(visitor *guest)
{
    if (guest->account[0] == '\0') {
        type_line(guest, "guest ", guest->name);
    } else {
        type_line(guest, guest->has_account ? "" : "new ", guest->account);
    }
}

static void answer(visitor *guest, const char *text)
{
    REQUIRE(strstr(text, "password is wrong") == NULL);
    guest->has_account |= strstr(text, "name is taken") != NULL;
    if (strstr(text, "Type help to see") != NULL) {
        visitor_joined(guest, FEAT_MUD_JOIN);
    } else if (strstr(text, "Account name") != NULL) {
        answer_first_question(guest);
    } else if (strstr(text, "assword") != NULL) {
        type_line(guest, visitor_password, "");
    } else if (strstr(text, "Character to play") != NULL) {
        visitor_signed_in(guest);
        type_line(guest, guest->name, "");
    } else if (strstr(text, "Class:") != NULL) {
        type_line(guest, "pilgrim", "");
    }
}

static void hear(visitor *guest, const uint8_t *bytes, size_t size)
{
    const char *text = (const char *)bytes;
    REQUIRE(strlen(text) == size && strstr(text, "cannot enter the world") == NULL);
    REQUIRE(network_has_only_colours(bytes, size));
    if (!guest->is_playing) {
        answer(guest, text);
    }
}

static void play(visitor *guest)
{
    uint32_t roll = draw_below(&guest->random, 100);
    if (roll < 15) {
        buffer line = {0};
        visitor_add_command(guest, &line);
        type_line(guest, buffer_text(&line), "");
        buffer_free(&line);
    } else if (roll == 15) {
        send_window_size(guest);
    }
}

const manner mud_manner = {CLIENT_MUD, greet, hear, play};
