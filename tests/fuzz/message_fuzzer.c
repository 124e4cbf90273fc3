/* What a client of the protocol sends to a running server: messages, each after its length. */
#include "fuzz/clients.h"

#include "machine/machine.h"
#include "memory/heap.h"
#include "net/wire.h"

enum {
    MAX_MESSAGES = 60
};

bool fuzz_one(const uint8_t *data, size_t size)
{
    test_pipe *client = clients_connect(CLIENT_WEB, size);
    for (size_t at = 0, count = 0; at < size && count < MAX_MESSAGES; count++) {
        size_t length = data[at++];
        length = length < size - at ? length : size - at;
        pipe_send(client, data + at, length);
        machine_run(0.05);
        at += length;
    }
    return clients_finish();
}

static void add(buffer *seed, const ProtobufCMessage *body)
{
    size_t start = seed->size;
    buffer_add(seed, "", 1);
    network_write_message(seed, body);
    seed->data[start] = (uint8_t)(seed->size - start - 1);
}

static void add_joining(buffer *seed, bool is_guest)
{
    Fray__Hello hello = FRAY__HELLO__INIT;
    Fray__Resume resume = FRAY__RESUME__INIT;
    Fray__SignIn sign_in = FRAY__SIGN_IN__INIT;
    Fray__Play play = FRAY__PLAY__INIT;
    hello.version = MESSAGE_VERSION;
    resume.token = wire_text("0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef");
    sign_in.name = wire_text("root");
    sign_in.password = wire_text("password");
    play.name = wire_text("Ana");
    play.class_id = wire_text("fighter");
    add(seed, &hello.base);
    add(seed, is_guest ? &resume.base : &sign_in.base);
    add(seed, &play.base);
}

static void add_playing(buffer *seed, Fray__OrderType type)
{
    Fray__Point point = FRAY__POINT__INIT;
    Fray__Order order = FRAY__ORDER__INIT;
    Fray__Order *attached_order = &order;
    Fray__PlayerInput input = FRAY__PLAYER_INPUT__INIT;
    Fray__Select select = FRAY__SELECT__INIT;
    point.x = 10.5;
    point.y = 6;
    order.type = type;
    order.def = order.value = input.sequence = input.action_flags = 1;
    order.target = select.entity = UINT64_C(1) << 32 | type % 3;
    order.point = &point;
    input.move_x = input.move_y = 0.5F;
    input.orders = &attached_order;
    input.n_orders = 1;
    select.explain = true;
    add(seed, &select.base);
    add(seed, &input.base);
    add(seed, &order.base);
}

static void add_talking(buffer *seed, const char *client)
{
    Fray__Chat chat = FRAY__CHAT__INIT;
    Fray__Command command = FRAY__COMMAND__INIT;
    Fray__Ping ping = FRAY__PING__INIT;
    chat.channel = FRAY__CHANNEL__CHANNEL_TELL;
    chat.to = wire_text("Ana");
    chat.text = command.line = wire_text(client);
    add(seed, &chat.base);
    add(seed, &command.base);
    add(seed, &ping.base);
}

void fuzz_sow(void)
{
    static const char *const lines[] = {"spawn boxer", "teleport 3 3 cave", "party", "look rat"};
    buffer seed = {0};
    for (int type = FRAY_ORDER_MOVE; type <= FRAY_ORDER_PET_STANCE; type++) {
        seed.size = 0;
        add_joining(&seed, type % 3 == 0);
        add_playing(&seed, (Fray__OrderType)type);
        add_talking(&seed, lines[(size_t)type % COUNT_OF(lines)]);
        fuzz_add_seed(seed.data, seed.size);
    }
    buffer_free(&seed);
}
