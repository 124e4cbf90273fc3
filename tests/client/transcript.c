#include "client/transcript.h"

#include "client/game.h"
#include "fray/fray.h"
#include "memory/heap.h"

#include <math.h>
#include <string.h>

void transcript_add(buffer *transcript, const void *message, size_t size)
{
    REQUIRE(size <= UINT16_MAX);
    buffer_add(transcript, (uint8_t[]){(uint8_t)size, (uint8_t)(size >> 8)}, 2);
    buffer_add(transcript, message, size);
}

buffer transcript_record(fray_client_def def)
{
    game_start_server();
    struct game *game = game_play_guest(def, "Ana");
    fray_message_field words[] = {{"channel", .integer = 1}, {"text", .text = "Hello."}};
    REQUIRE(fray_client_send(game->client, "chat", words, COUNT_OF(words)) == FRAY_OK);
    fray_order door = {.type = FRAY_ORDER_SET_TILE, .point = {2, 2}, .value = FRAY_TILE_WALL};
    REQUIRE(fray_world_submit(game_server_world(game), &door) == FRAY_OK);
    const fray_order orders[] = {
        {FRAY_ORDER_CAST, .def = fray_client_find(game->client, FRAY_KIND_ABILITY, "ward")},
        {FRAY_ORDER_TALK, .target = game_find(game, "trader")},
        {FRAY_ORDER_REPLY, .value = 9},
        {FRAY_ORDER_ATTACK, .target = game_find(game, "rat")},
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        game_order(game, orders[i]);
        machine_run(0.3);
    }
    RUN_UNTIL(game->event_counts[FRAY_EVENT_DAMAGE] > 0)
    fray_order leap = {FRAY_ORDER_TELEPORT, .actor = game_info(game).self, .point = {10.5, 7.2}};
    REQUIRE(fray_world_submit(game_server_world(game), &leap) == FRAY_OK);
    fray_client_steer(game->client, (fray_point){0, -1}, false);
    RUN_UNTIL(game_info(game).width < 10)
    machine_run(0.2);
    buffer transcript = game->transcript;
    game->transcript = (buffer){0};
    game_close(game);
    game_stop_server();
    return transcript;
}

/* Each returns a sum of what it read, so that no read is optimised away. */

static size_t read_creatures(const fray_client *client)
{
    fray_look looks[32];
    size_t count = fray_client_looks(client, looks, COUNT_OF(looks));
    size_t sum = 0;
    for (size_t i = 0; i < count && i < COUNT_OF(looks); i++) {
        fray_creature creature = FRAY_CREATURE_INIT;
        fray_aura_state auras[4];
        REQUIRE(fray_client_creature(client, looks[i].entity, &creature) == FRAY_OK);
        REQUIRE(isfinite(creature.position.x) && isfinite(creature.position.y));
        sum += strlen(creature.name) + strlen(creature.faction);
        sum += fray_client_auras(client, looks[i].entity, auras, COUNT_OF(auras));
        sum += strlen(fray_message_text(fray_client_definition(client, creature.kind, creature.def),
                                        "id", 0));
    }
    return sum;
}

static size_t read_the_rest(const fray_client *client)
{
    size_t count = 0;
    size_t sum =
        fray_client_check(client, fray_client_find(client, FRAY_KIND_ABILITY, "jab"), NULL);
    const fray_event *events = fray_client_events(client, &count);
    for (size_t i = 0; i < count; i++) {
        sum += events[i].text ? strlen(events[i].text) : 0;
    }
    const fray_message *latest = fray_client_message(client, fray_client_received(client));
    sum += strlen(fray_message_text(latest, "name", 0));
    fray_client_info info = FRAY_INIT(fray_client_info);
    REQUIRE(fray_client_get(client, &info) == FRAY_OK);
    return sum + (info.tiles ? info.tiles[info.width * info.height - 1] : 0);
}

/* Whatever it has heard, all that a client sends must be well formed. */
static fray_status act(fray_client *client)
{
    fray_client_steer(client, (fray_point){1, 0}, true);
    fray_client_order(client, &(fray_order){FRAY_ORDER_CAST, .def = 1});
    fray_status status = fray_client_advance(client, 0.1);
    size_t size = 0;
    for (const void *bytes; (bytes = fray_client_next_packet(client, &size)) != NULL;) {
        Fray__ClientMessage *message = fray__client_message__unpack(NULL, size, bytes);
        REQUIRE(message != NULL && size <= MESSAGE_MAX_SIZE);
        fray__client_message__free_unpacked(message, NULL);
    }
    return status == FRAY_OK && fray_client_state_of(client) == FRAY_CLIENT_CONNECTING
               ? fray_client_opened(client)
               : status;
}

fray_status transcript_replay(fray_client_def def, const uint8_t *bytes, size_t size)
{
    fray_client *client = NULL;
    fray_join join = fray_join_defaults();
    fray_status first = fray_client_create(&def, &client);
    first = first == FRAY_OK ? fray_client_join(client, &join) : first;
    first = first == FRAY_OK ? fray_client_opened(client) : first;
    bool has_played = false;
    volatile size_t sum = 0;
    for (size_t at = 0; client != NULL && at + 2 <= size;) {
        size_t length = bytes[at] | (size_t)bytes[at + 1] << 8;
        at += 2;
        length = length < size - at ? length : size - at;
        /* A copy of its exact size, so that a sanitizer sees a read past its end. */
        void *message = memcpy(heap_resize(NULL, length, 1), bytes + at, length);
        fray_status received = fray_client_receive(client, message, length);
        free(message);
        at += length;
        has_played |= fray_client_state_of(client) == FRAY_CLIENT_PLAYING;
        sum += read_creatures(client) + read_the_rest(client);
        fray_status acted = act(client);
        first = first != FRAY_OK ? first : received;
        first = first != FRAY_OK ? first : acted;
    }
    (void)sum;
    fray_client_destroy(client);
    return first == FRAY_OK && !has_played ? FRAY_ERROR_STALE : first;
}
