#include "client/game.h"

#include "client/transcript.h"
#include "memory/heap.h"
#include "net/wire.h"
#include "server/zone/player.h"
#include "support/files.h"

static char world_path[sizeof machine.folder + sizeof "/world.toml"];

static void write_world(const char *more)
{
    buffer text = {0};
    file_append(&text, FRAY_SOURCE_DIR "/tests/server/world/world.toml");
    buffer_add_text(&text, more);
    snprintf(world_path, sizeof world_path, "%s/world.toml", machine.folder);
    file_replace(world_path, text.data, text.size);
    buffer_free(&text);
}

void game_start_server(void)
{
    machine_open((machine_setup){.seed = 1});
    write_world("");
    machine.options.world = machine.folder;
    machine_start_server();
}

void game_stop_server(void)
{
    REQUIRE(machine_stop_server());
    machine_close();
}

void game_reload_with(const char *text)
{
    write_world(text);
    reloader_start(&machine.hub->reloader, false);
}

static void receive_from_other_version(struct game *game, const uint8_t *bytes, size_t size)
{
    buffer changed = {0};
    Fray__ServerMessage *message = fray__server_message__unpack(NULL, size, bytes);
    if (message->body_case == FRAY__SERVER_MESSAGE__BODY_ZONE) {
        message->zone->prediction_rules.data[0] += 8; /* they begin with the version */
    }
    wire_add_fields(&changed, &message->base);
    REQUIRE(fray_client_receive(game->client, changed.data, changed.size) == FRAY_OK);
    fray__server_message__free_unpacked(message, NULL);
    buffer_free(&changed);
}

static void receive(void *context, const uint8_t *bytes, size_t size)
{
    struct game *game = context;
    if (bytes == NULL) {
        game->pipe = NULL;
        fray_client_closed(game->client);
        return;
    }
    transcript_add(&game->transcript, bytes, size);
    if (game->sees_other_version) {
        receive_from_other_version(game, bytes, size);
    } else {
        REQUIRE(fray_client_receive(game->client, bytes, size) == FRAY_OK);
    }
    size_t count = 0;
    const fray_event *events = fray_client_events(game->client, &count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(events[i].type < COUNT_OF(game->event_counts));
        game->event_counts[events[i].type]++;
        game->last_events[events[i].type] = events[i];
    }
    if (strcmp(fray_client_received(game->client), "chat") == 0) {
        const fray_message *chat = fray_client_message(game->client, "chat");
        buffer_print(&game->chat, "%s: %s\n", fray_message_text(chat, "from", 0),
                     fray_message_text(chat, "text", 0));
    }
}

void game_drop(struct game *game)
{
    if (game->pipe != NULL) {
        pipe_close(game->pipe);
        game->pipe = NULL;
    }
    fray_client_closed(game->client);
}

static void connect_to_server(struct game *game)
{
    game->connections++;
    if (game->is_offline || machine.hub == NULL) {
        fray_client_closed(game->client);
        return;
    }
    game->pipe = network_connect(
        (pipe_setup){.kind = CLIENT_WEB, .latency = 0.05, .receive = receive, .context = game});
    REQUIRE(fray_client_opened(game->client) == FRAY_OK);
}

static void run_frame(void *context)
{
    struct game *game = context;
    REQUIRE(fray_client_advance(game->client, GAME_FRAME) == FRAY_OK);
    fray_client_state state = fray_client_state_of(game->client);
    if (state == FRAY_CLIENT_CONNECTING) {
        connect_to_server(game);
    } else if (state == FRAY_CLIENT_WAITING || state == FRAY_CLIENT_ENDED) {
        game_drop(game);
    }
    size_t size = 0;
    for (const void *bytes; (bytes = fray_client_next_packet(game->client, &size)) != NULL;) {
        pipe_send(game->pipe, bytes, size);
    }
    machine_call_after(GAME_FRAME, run_frame, game);
}

struct game *game_open(fray_client_def def)
{
    struct game *game = heap_zeroed(1, sizeof *game);
    REQUIRE(fray_client_create(&def, &game->client) == FRAY_OK);
    machine_call_after(0, run_frame, game);
    return game;
}

void game_close(struct game *game)
{
    game_drop(game);
    machine_cancel(game);
    fray_client_destroy(game->client);
    buffer_free(&game->chat);
    buffer_free(&game->transcript);
    free(game);
}

void game_await(struct game *game, fray_client_state state)
{
    RUN_UNTIL(fray_client_state_of(game->client) == state)
}

struct game *game_play_guest(fray_client_def def, const char *name)
{
    struct game *game = game_open(def);
    fray_join join = fray_join_defaults();
    join.name = name;
    REQUIRE(fray_client_join(game->client, &join) == FRAY_OK);
    game_await(game, FRAY_CLIENT_PLAYING);
    return game;
}

fray_client_info game_info(const struct game *game)
{
    fray_client_info info = FRAY_INIT(fray_client_info);
    REQUIRE(fray_client_get(game->client, &info) == FRAY_OK);
    return info;
}

fray_creature game_self(const struct game *game)
{
    fray_creature self = FRAY_CREATURE_INIT;
    REQUIRE(fray_client_creature(game->client, game_info(game).self, &self) == FRAY_OK);
    return self;
}

fray_entity game_find(const struct game *game, const char *name)
{
    fray_look looks[64];
    size_t count = fray_client_looks(game->client, looks, COUNT_OF(looks));
    REQUIRE(count <= COUNT_OF(looks));
    for (size_t i = 0; i < count; i++) {
        fray_creature creature = FRAY_CREATURE_INIT;
        REQUIRE(fray_client_creature(game->client, looks[i].entity, &creature) == FRAY_OK);
        if (strcmp(creature.name, name) == 0) {
            return looks[i].entity;
        }
    }
    return (fray_entity){0};
}

void game_order(struct game *game, fray_order order)
{
    REQUIRE(fray_client_order(game->client, &order) == FRAY_OK);
}

fray_world *game_server_world(const struct game *game)
{
    const char *id = fray_message_text(fray_client_message(game->client, "zone"), "id", 0);
    return zone_list_find(&machine.hub->zones, id, 0)->world;
}
