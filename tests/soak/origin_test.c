/* Input sequence numbers that wrap, on the whole server with a simulated clock. */
#include "fray/defs.h"
#include "machine/machine.h"
#include "machine/network.h"
#include "support/test.h"

#include <string.h>

enum {
    TICKS = 60
};

/* What a client saw in each snapshot. */
typedef struct walk {
    uint32_t first_sequence;
    size_t count;
    struct observation {
        uint32_t inputs_used, inputs_queued, casts;
        double x;
    } seen[2 * TICKS];
} walk;

static void receive(void *context, const uint8_t *bytes, size_t size)
{
    walk *trip = context;
    Fray__ServerMessage *message = bytes ? fray__server_message__unpack(NULL, size, bytes) : NULL;
    if (message != NULL && message->body_case == FRAY__SERVER_MESSAGE__BODY_SNAPSHOT) {
        const Fray__WorldSnapshot *snapshot = message->snapshot;
        struct observation now = trip->seen[trip->count > 0 ? trip->count - 1 : 0];
        bool has_begun = now.inputs_used > 0 || snapshot->last_processed_input != 0;
        now.inputs_used = has_begun ? snapshot->last_processed_input - trip->first_sequence + 1 : 0;
        now.inputs_queued = snapshot->queued_inputs;
        now.x = snapshot->own != NULL ? snapshot->own->x : now.x;
        for (size_t i = 0; i < snapshot->n_events; i++) {
            now.casts += snapshot->events[i]->type == FRAY__EVENT_TYPE__EVENT_TYPE_CAST;
        }
        trip->seen[trip->count++] = now;
    }
    fray__server_message__free_unpacked(message, NULL);
}

/* Inputs go east in bursts of five. A cast rides on the 22nd, which is the first past the wrap. */
static void send_inputs(test_pipe *client, uint32_t first_sequence)
{
    Fray__Order cast = FRAY__ORDER__INIT;
    Fray__Order *attached_order = &cast;
    cast.type = FRAY__ORDER_TYPE__ORDER_TYPE_CAST;
    cast.def = fray_defs_find(machine.hub->zones.content->defs, FRAY_KIND_ABILITY, "ward");
    for (uint32_t i = 0; i < TICKS; i++) {
        Fray__PlayerInput input = FRAY__PLAYER_INPUT__INIT;
        input.sequence = first_sequence + i;
        input.move_x = 1;
        input.orders = &attached_order;
        input.n_orders = i == 21;
        pipe_send_message(client, &input.base);
        machine_run(i % 5 == 4 ? 0.5 : 0);
    }
}

static void take_walk(walk *trip, uint32_t first_sequence, double clock_origin)
{
    Fray__Hello hello = FRAY__HELLO__INIT;
    hello.version = MESSAGE_VERSION;
    memset(trip, 0, sizeof *trip);
    trip->first_sequence = first_sequence;
    machine_open((machine_setup){.seed = 1, .origin = clock_origin});
    machine.options.world = FRAY_SOURCE_DIR "/tests/server/world";
    machine_start_server();
    test_pipe *client =
        network_connect((pipe_setup){.kind = CLIENT_WEB, .receive = receive, .context = trip});
    pipe_send_message(client, &hello.base);
    pipe_send_message(client, &(Fray__Play)FRAY__PLAY__INIT.base);
    machine_run(0.55);
    send_inputs(client, first_sequence);
    machine_run(0.5);
    assert_true(machine_stop_server());
    machine_close();
}

TEST(sequences_and_the_clock_may_start_just_under_a_power_of_two)
{
    static walk plain;
    static walk wrapping;
    take_walk(&plain, 1, 0);
    const struct observation *end = &plain.seen[plain.count - 1];
    assert_int_equal(end->inputs_used, TICKS);
    assert_float_equal(end->x, 10.5 + TICKS * 0.5, 1e-3);
    for (size_t i = 0; i < plain.count; i++) {
        assert_int_equal(plain.seen[i].casts, plain.seen[i].inputs_used >= 22);
    }
    const double powers[] = {0x1p16, 0x1p31, 0x1p32};
    for (size_t i = 0; i < sizeof powers / sizeof *powers; i++) {
        take_walk(&wrapping, (uint32_t)(powers[i] - 21), powers[i] - 3);
        assert_int_equal(wrapping.count, plain.count);
        for (size_t tick = 0; tick < plain.count; tick++) {
            const struct observation *a = &plain.seen[tick];
            const struct observation *b = &wrapping.seen[tick];
            assert_true(a->inputs_used == b->inputs_used && a->inputs_queued == b->inputs_queued);
            assert_true(a->casts == b->casts && a->x == b->x);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sequences_and_the_clock_may_start_just_under_a_power_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
