#include "soak/telnet_player.h"

#include "machine/machine.h"

#include <jansson.h>
#include <stdarg.h>
#include <string.h>

#define GMCP_START "\xff\xfa\xc9"

static void read_package(telnet_player *player, const char *package)
{
    const char *body = strchr(package, '{');
    json_t *values = body == NULL ? NULL : json_loads(body, JSON_DISABLE_EOF_CHECK, NULL);
    const char *word = NULL;
    if (strncmp(package, "Char.Vitals", strlen("Char.Vitals")) == 0) {
        REQUIRE(json_unpack(values, "{si si ss}", "hp", &player->hp, "maxhp", &player->max_hp,
                            "combat", &word) == 0);
        player->is_fighting = strcmp(word, "engaging") == 0 || strcmp(word, "in_combat") == 0;
        player->is_dead = strcmp(word, "dead") == 0;
    } else if (strncmp(package, "Room.Info", strlen("Room.Info")) == 0) {
        REQUIRE(json_unpack(values, "{ss si si}", "zone", &word, "x", &player->x, "y",
                            &player->y) == 0);
        snprintf(player->zone, sizeof player->zone, "%s", word);
    } else if (strncmp(package, "Char.Status", strlen("Char.Status")) == 0) {
        REQUIRE(json_unpack(values, "{si}", "level", &player->level) == 0);
    }
    json_decref(values);
}

/* Drops colours and joins lines, so that they cut no phrase in two. */
static void read_prose(telnet_player *player, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\x1b') {
            i += strcspn(text + i, "m");
        } else if (text[i] == '\n' || (text[i] >= ' ' && text[i] <= '~')) {
            buffer_add(&player->heard, text[i] == '\n' ? " " : &text[i], 1);
        }
    }
}

static void receive(void *context, const uint8_t *bytes, size_t size)
{
    if (bytes == NULL) {
        ((telnet_player *)context)->is_cut_off = true;
        return;
    }
    const char *text = (const char *)bytes;
    const char *package = strstr(text, GMCP_START);
    if (package == NULL) {
        machine_log("%.*s", (int)size, text);
    }
    for (; package != NULL; package = strstr(text, GMCP_START)) {
        read_prose(context, text, (size_t)(package - text));
        read_package(context, package + strlen(GMCP_START));
        text = strstr(package, "\xff\xf0");
        REQUIRE(text != NULL);
    }
    read_prose(context, text, strlen(text));
}

void player_connect(telnet_player *player, machine_node *gateway)
{
    *player = (telnet_player){0};
    player->pipe = network_connect((pipe_setup){.kind = CLIENT_MUD,
                                                .node = gateway,
                                                .latency = 0.03,
                                                .receive = receive,
                                                .context = player});
    pipe_send_text(player->pipe, "\xff\xfd\xc9"); /* it wants GMCP */
}

void player_close(telnet_player *player)
{
    pipe_close(player->pipe);
    buffer_free(&player->heard);
}

void player_type(telnet_player *player, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    machine_log("> %s", line);
    REQUIRE(!player->is_cut_off);
    pipe_send_text(player->pipe, line);
    pipe_send_text(player->pipe, "\r\n");
}

bool player_has_heard(telnet_player *player, const char *words)
{
    return strstr(buffer_text(&player->heard), words) != NULL;
}

void player_forget(telnet_player *player)
{
    player->heard.size = 0;
}
