/*
 * What comes off the bus, to a node that has a player in a zone. The input is delivered as one
 * message, and then again as the stream of a node that has joined the cluster.
 */
#include "fuzz/fuzz.h"

#include "bus/samples.h"
#include "machine/database_server.h"
#include "machine/nats.h"
#include "machine/network.h"
#include "memory/heap.h"
#include "server/bus/codec.h"

#include "cluster.pb-c.h"

enum {
    SELF = 1,
    PEER = 2,
    PLAYER = 1, /* the id of the first character */
    MAX_SIZE = BUS_MAX_MESSAGE / 2
};

static void add_frame(buffer *out, const uint8_t *stream, size_t size)
{
    Fray__Cluster__Frame frame = FRAY__CLUSTER__FRAME__INIT;
    frame.version = 1;
    frame.from = PEER;
    frame.to = SELF;
    frame.round = 1;
    size_t header = fray__cluster__frame__get_packed_size(&frame);
    uint8_t *at = buffer_room(out, CODEC_SIZE_BYTES + header);
    codec_put_size(at, header);
    out->size += CODEC_SIZE_BYTES + fray__cluster__frame__pack(&frame, at + CODEC_SIZE_BYTES);
    buffer_add(out, stream, size);
}

static void hear(void *context, const uint8_t *bytes, size_t size)
{
    (void)context;
    (void)bytes;
    (void)size;
}

static void start_with_player(machine_node *node, client_kind kind)
{
    machine_open((machine_setup){.seed = 1});
    machine.options.world = FRAY_SOURCE_DIR "/tests/server/world";
    machine.options.nats_url = "nats://simulated";
    machine.options.node_name = "self";
    REQUIRE(machine_start_node(node, &machine.options));
    storage *store = database_server_store();
    store->self.roles = NODE_GATEWAY;
    REQUIRE(storage_join(store) && store->self.id == PEER);
    machine_run(0.6);
    test_pipe *line = network_connect((pipe_setup){.kind = kind, .node = node, .receive = hear});
    if (kind == CLIENT_MUD) {
        pipe_send_text(line, "guest Ana\r\nfighter\r\n");
    } else {
        Fray__Hello hello = FRAY__HELLO__INIT;
        Fray__Play play = FRAY__PLAY__INIT;
        hello.version = MESSAGE_VERSION;
        play.name = (char *)"Ana";
        play.class_id = (char *)"fighter";
        pipe_send_message(line, &hello.base);
        pipe_send_message(line, &play.base);
    }
    machine_run(0.6);
    REQUIRE(id_map_find(&node->hub->host.residents, PLAYER) != NULL);
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    if (size > MAX_SIZE) {
        return false;
    }
    machine_node node = {0};
    buffer frame = {0};
    start_with_player(&node, size % 2 == 0 ? CLIENT_WEB : CLIENT_MUD);
    add_frame(&frame, data, size);
    nats_inject(SELF, size > 0 ? data : frame.data, size);
    nats_inject(SELF, frame.data, frame.size);
    machine_run(0.7);
    bool is_accepted = links_counters(node.hub->cluster.links).malformed <= 1;
    machine_stop_node(&node);
    machine_close();
    buffer_free(&frame);
    return is_accepted;
}

void fuzz_sow(void)
{
    buffer stream = {0};
    buffer frame = {0};
    arena scratch = {0};
    for (int type = 0; type < ZONE_MESSAGE_FIRST_LOCAL; type++) {
        zone_message *message = sample_message((zone_message_type)type);
        message->character = message->character == 0 ? 0 : PLAYER;
        message->connection_serial = 1;
        stream.size = 0;
        codec_write(&(codec_state){0}, &stream, message, &scratch);
        fuzz_add_seed(stream.data, stream.size);
        zone_message_free(message);
    }
    add_frame(&frame, stream.data, stream.size);
    fuzz_add_seed(frame.data, frame.size);
    buffer_free(&stream);
    buffer_free(&frame);
    arena_free(&scratch);
}
