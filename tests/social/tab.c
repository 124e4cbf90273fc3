#include "social/tab.h"

#include "net/wire.h"

enum {
    MAX_TABS = 64
};

static const double moment = 1.2;

static tab tabs[MAX_TABS];
static size_t tab_count;

static void read_chat(tab *player, const Fray__Chat *chat)
{
    if (chat->channel != FRAY__CHANNEL__CHANNEL_SYSTEM) {
        buffer_print(&player->heard, "%s>%s: ", chat->from, chat->to);
    }
    buffer_print(&player->heard, "%s\n", chat->text);
    machine_log("%s hears: %s", player->name, chat->text);
    if (chat->receipt_id != 0) {
        Fray__Receipt receipt = FRAY__RECEIPT__INIT;
        receipt.id = chat->receipt_id;
        pipe_send_message(player->pipe, &receipt.base);
    }
}

static void receive(void *context, const uint8_t *bytes, size_t size)
{
    tab *player = context;
    if (bytes == NULL) {
        return;
    }
    Fray__ServerMessage *message = fray__server_message__unpack(NULL, size, bytes);
    bool has_joined = player->token[0] != '\0';
    REQUIRE(message != NULL);
    if (message->body_case == FRAY__SERVER_MESSAGE__BODY_JOINED) {
        snprintf(player->token, sizeof player->token, "%s", message->joined->token);
        player->last_sequence = message->joined->last_sequence;
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_FAILURE) {
        player->failure = message->failure->code;
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_ZONE) {
        REQUIRE(has_joined);
        player->entity = message->zone->own_entity;
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_CHAT) {
        REQUIRE(has_joined);
        read_chat(player, message->chat);
    } else if (message->body_case == FRAY__SERVER_MESSAGE__BODY_PARTY) {
        REQUIRE(has_joined);
        Fray__ServerMessage *former = player->party;
        player->party = message;
        message = former;
    }
    fray__server_message__free_unpacked(message, NULL);
}

static void ask(const tab *player, const ProtobufCMessage *request)
{
    pipe_send_message(player->pipe, request);
    machine_run(moment);
}

static tab *open_tab(machine_node *gateway, const char *name)
{
    REQUIRE(tab_count < MAX_TABS);
    tab *player = &tabs[tab_count++];
    *player = (tab){.name = name};
    player->pipe = network_connect((pipe_setup){.kind = CLIENT_WEB,
                                                .node = gateway,
                                                .latency = 0.01,
                                                .receive = receive,
                                                .context = player});
    Fray__Hello hello = FRAY__HELLO__INIT;
    hello.version = MESSAGE_VERSION;
    hello.sends_receipts = true;
    pipe_send_message(player->pipe, &hello.base);
    return player;
}

static tab *play(tab *player)
{
    Fray__Play request = FRAY__PLAY__INIT;
    request.name = wire_text(player->name);
    ask(player, &request.base);
    return player;
}

tab *tab_guest(machine_node *gateway, const char *name)
{
    return play(open_tab(gateway, name));
}

void tab_crowd(machine_node *gateway, size_t count)
{
    Fray__Play request = FRAY__PLAY__INIT;
    for (size_t i = 0; i < count; i++) {
        pipe_send_message(open_tab(gateway, "a guest")->pipe, &request.base);
        machine_run(0.05);
    }
    machine_run(moment);
}

tab *tab_sign_in(machine_node *gateway, const char *name, bool is_new)
{
    tab *player = open_tab(gateway, name);
    Fray__SignIn request = FRAY__SIGN_IN__INIT;
    request.name = wire_text(name);
    request.password = wire_text(TAB_PASSWORD);
    request.create = is_new;
    ask(player, &request.base);
    return player;
}

tab *tab_member(machine_node *gateway, const char *name, bool is_new)
{
    tab *player = play(tab_sign_in(gateway, name, is_new));
    REQUIRE(player->entity != 0);
    return player;
}

tab *tab_resume(machine_node *gateway, const tab *earlier)
{
    tab *player = open_tab(gateway, earlier->name);
    Fray__Resume request = FRAY__RESUME__INIT;
    request.token = wire_text(earlier->token);
    ask(player, &request.base);
    return player;
}

int tabs_close(void **state)
{
    (void)state;
    game_close();
    while (tab_count > 0) {
        buffer_free(&tabs[--tab_count].heard);
        fray__server_message__free_unpacked(tabs[tab_count].party, NULL);
    }
    return 0;
}

void tab_type(const tab *player, const char *line, uint32_t sequence)
{
    Fray__Command command = FRAY__COMMAND__INIT;
    command.line = wire_text(line);
    command.sequence = sequence;
    machine_log("%s types: %s", player->name, line);
    pipe_send_message(player->pipe, &command.base);
}

void tab_do(tab *player, const char *line)
{
    player->heard.size = 0;
    tab_type(player, line, 0);
    machine_run(moment);
}

void tab_recruit(tab *leader, tab *member)
{
    char line[64];
    snprintf(line, sizeof line, "invite %s", member->name);
    tab_do(leader, line);
    tab_do(member, "accept");
    assert_heard(member, "joins the party");
}

int tab_count_heard(tab *player, const char *words)
{
    int count = 0;
    for (const char *at = buffer_text(&player->heard); (at = strstr(at, words)) != NULL; at++) {
        count++;
    }
    return count;
}

const char *tab_frames(const tab *player)
{
    static char names[256];
    const Fray__Party *party = player->party->party;
    size_t size = 0;
    names[0] = '\0';
    for (size_t i = 0; i < party->n_members; i++) {
        bool is_connected = party->members[i]->connected;
        size += (size_t)snprintf(names + size, sizeof names - size, "%s%s%s%s", i > 0 ? " " : "",
                                 is_connected ? "" : "(", party->members[i]->name,
                                 is_connected ? "" : ")");
    }
    return names;
}
