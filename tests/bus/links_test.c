/* Links between three nodes, on the simulated bus. */
#include "support/test.h"

#include "machine/nats.h"
#include "memory/heap.h"
#include "server/bus/links.h"

#include <math.h>
#include <string.h>

enum {
    PEERS = 3,
    SEEDS = 12
};

/* Peer i is node i + 1. A message's `character` counts those that its sender has sent this way. */
typedef struct peer {
    machine_node node;
    struct links *links;
    double poll_at;
    int64_t sent[PEERS], received[PEERS];
} peer;

static peer peers[PEERS];
static peer *const ana = &peers[0], *const bea = &peers[1], *const cy = &peers[2];
static size_t bytes_published;
static buffer last_published;

static node_id id_of(const peer *one)
{
    return one - peers + 1;
}

static uint8_t byte_of(int64_t number, size_t at)
{
    return (uint8_t)((size_t)number * 31 + at + at / 251);
}

static void poll_links(void *context)
{
    peer *self = context;
    self->poll_at = machine.now >= self->poll_at ? INFINITY : self->poll_at;
    queue arrived = links_poll(self->links);
    for (zone_message *each = NULL; (each = queue_pop(&arrived)) != NULL; zone_message_free(each)) {
        assert_int_equal(each->character, ++self->received[each->node - 1]);
        assert_int_equal(each->size, each->connection_serial);
        for (size_t at = 0; at < each->size; at += 1 + at / 64) {
            assert_int_equal(each->bytes[at], byte_of(each->character, at));
        }
    }
}

static void wake_after(void *context, double seconds)
{
    peer *self = context;
    if (machine.now + seconds < self->poll_at) {
        self->poll_at = machine.now + seconds;
        machine_call_on(&self->node, seconds, poll_links, self);
    }
}

static void wake_now(void *context)
{
    wake_after(context, machine_lateness());
}

static void observe(const bus_message *message)
{
    bytes_published += message->size;
    if (message->size > 100) {
        last_published.size = 0;
        buffer_add(&last_published, message->bytes, message->size);
    }
}

static void open_peers(uint64_t seed)
{
    machine_open((machine_setup){.seed = seed, .origin = 1000, .jitter = 0.001});
    nats_set_observer(observe);
    for (peer *each = peers; each < peers + PEERS; each++) {
        *each = (peer){.poll_at = INFINITY};
        machine.running = &each->node;
        each->links = links_open(&machine.options, "test", (bus_waker){wake_now, wake_after, each});
        links_set_node(each->links, id_of(each));
    }
    machine_run(0.1);
}

static void close_peer(peer *one)
{
    links_close(one->links);
    one->links = NULL;
    machine_cancel(one);
}

static void close_peers(void)
{
    for (peer *each = peers; each < peers + PEERS; each++) {
        close_peer(each);
    }
    machine_close();
    buffer_free(&last_published);
}

static void send_message(peer *from, const peer *to, size_t size)
{
    int64_t number = ++from->sent[to - peers];
    uint8_t *bytes = heap_resize(NULL, size, 1);
    for (size_t at = 0; at < size; at++) {
        bytes[at] = byte_of(number, at);
    }
    zone_message *message = zone_message_create(ZONE_MESSAGE_PACKET, number, bytes, size);
    message->connection_serial = (uint32_t)size;
    links_send(from->links, id_of(to), message);
    free(bytes);
}

static void expect_all_to_have_arrived(void)
{
    for (int from = 0; from < PEERS; from++) {
        link_counters counters = links_counters(peers[from].links);
        assert_true(counters.backlog == 0 && counters.malformed == 0);
        assert_true(links_is_connected(peers[from].links));
        for (int to = 0; to < PEERS; to++) {
            assert_int_equal(peers[to].received[from], peers[from].sent[to]);
        }
    }
}

static void change_faults(fr_random *random)
{
    static const double chances[] = {0, 0, 0.02, 0.3};
    static const nats_state states[] = {NATS_UP, NATS_UP, NATS_UP, NATS_DOWN, NATS_FROZEN};
    nats_noise noise = {.loss = DRAW_FROM(random, chances)};
    noise.duplication = DRAW_FROM(random, chances);
    noise.delay = DRAW_FROM(random, chances);
    nats_set_noise(noise);
    nats_set_state(DRAW_FROM(random, states));
    machine_node *node = &peers[draw_below(random, PEERS)].node;
    node->is_off_bus = draw_chance(random, 0.2);
    machine_set_frozen(node, draw_chance(random, 0.2));
}

static void end_faults(void)
{
    nats_set_noise((nats_noise){0});
    nats_set_state(NATS_UP);
    for (peer *each = peers; each < peers + PEERS; each++) {
        each->node.is_off_bus = false;
        machine_set_frozen(&each->node, false);
    }
}

TEST(everything_arrives_once_and_in_order_whatever_the_faults)
{
    static const size_t sizes[] = {10, 10, 10, 2000, 2000, 2000, 2000, 2000, 2000, 300000};
    uint64_t resends = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        open_peers(seed);
        fr_random random = {fr_mix(seed)};
        while (machine.now < 20) {
            uint32_t from = draw_below(&random, PEERS);
            uint32_t to = (from + 1 + draw_below(&random, PEERS - 1)) % PEERS;
            size_t most = DRAW_FROM(&random, sizes);
            if (!peers[from].node.is_frozen) {
                send_message(&peers[from], &peers[to], 1 + draw_below(&random, most));
            }
            if (draw_chance(&random, 0.03)) {
                change_faults(&random);
            }
            machine_run(draw_chance(&random, 0.2) ? draw_between(&random, 0, 0.3) : 0.001);
        }
        end_faults();
        machine_run(4);
        expect_all_to_have_arrived();
        resends += links_counters(ana->links).resends;
        close_peers();
    }
    assert_true(resends > SEEDS);
}

TEST(a_message_may_be_far_larger_than_the_bus_allows)
{
    open_peers(1);
    send_message(ana, bea, 20 << 20);
    assert_true(links_is_congested(ana->links, id_of(bea)));
    machine_run(0.5);
    expect_all_to_have_arrived();
    close_peers();
}

TEST(what_is_sent_within_milliseconds_shares_a_frame)
{
    open_peers(1);
    for (int i = 0; i < 1000; i++) {
        send_message(ana, bea, 20);
        machine_run(0.0001);
    }
    machine_run(0.01);
    assert_int_equal(bea->received[0], 1000);
    assert_in_range(links_counters(ana->links).frames_sent, 10, 30);
    assert_in_range(links_counters(bea->links).frames_sent, 1, 4);
    close_peers();
}

/* To a node that is not there. Gives how many frames are published within that time. */
static uint64_t frames_after(zone_message_type type, double seconds)
{
    const fray_order order = {.type = FRAY_ORDER_STOP};
    size_t size = type == ZONE_MESSAGE_ORDERS ? sizeof order : 0;
    uint64_t before = links_counters(ana->links).frames_sent;
    links_send(ana->links, PEERS + 1, zone_message_create(type, 1, &order, size));
    machine_run(seconds);
    return links_counters(ana->links).frames_sent - before;
}

TEST(orders_wait_only_on_a_busy_link_and_hold_nothing_up)
{
    open_peers(1);
    links_set_tick_rate(ana->links, 10);
    machine_run(0.1);
    assert_int_equal(frames_after(ZONE_MESSAGE_ORDERS, 0.001), 1);
    assert_int_equal(frames_after(ZONE_MESSAGE_ORDERS, 0.02), 0);
    assert_int_equal(frames_after(ZONE_MESSAGE_ORDERS, 0.01), 1);
    assert_int_equal(frames_after(ZONE_MESSAGE_ORDERS, 0.001), 0);
    assert_int_equal(frames_after(ZONE_MESSAGE_ABSENT, 0.001), 1);
    close_peers();
}

TEST(nothing_is_resent_to_a_frozen_node)
{
    open_peers(1);
    machine_set_frozen(&bea->node, true);
    bytes_published = 0;
    send_message(ana, bea, 1000000);
    send_message(ana, cy, 1);
    machine_run(0.9);
    assert_false(links_is_congested(ana->links, id_of(bea)));
    machine_run(30);
    assert_true(links_is_congested(ana->links, id_of(bea)));
    assert_false(links_is_congested(ana->links, id_of(cy)));
    assert_true(bytes_published < 1020000);
    end_faults();
    machine_run(1);
    assert_false(links_is_congested(ana->links, id_of(bea)));
    expect_all_to_have_arrived();
    close_peers();
}

TEST(a_node_knows_when_it_is_off_the_bus)
{
    open_peers(1);
    ana->node.is_off_bus = true;
    machine_run(1);
    assert_true(links_is_connected(ana->links));
    machine_run(0.6);
    assert_false(links_is_connected(ana->links));
    assert_true(links_is_connected(bea->links));
    end_faults();
    machine_run(0.5);
    assert_true(links_is_connected(ana->links));
    close_peers();
}

TEST(a_forgotten_node_is_ignored_and_told_so)
{
    open_peers(1);
    links_forget(bea->links, id_of(ana));
    send_message(bea, ana, 1);
    machine_run(1);
    assert_false(links_is_disowned(ana->links));
    send_message(ana, bea, 1);
    machine_run(1);
    assert_true(ana->received[1] == 0 && bea->received[0] == 0);
    assert_true(links_is_disowned(ana->links));

    /* What was on its way to the node that it was must not disown the one that it becomes. */
    nats_set_noise((nats_noise){.delay = 1});
    machine_run(5);
    links_set_node(ana->links, PEERS + 1);
    machine_run(5);
    assert_false(links_is_disowned(ana->links));
    assert_int_equal(links_counters(ana->links).backlog, 0);
    close_peers();
}

TEST(closing_sends_what_is_waiting)
{
    open_peers(1);
    send_message(ana, bea, 1);
    close_peer(ana);
    machine_run(0.1);
    assert_int_equal(bea->received[0], 1);
    close_peers();
}

TEST(malformed_frames_are_counted_and_do_no_harm)
{
    open_peers(1);
    send_message(ana, bea, 200);
    machine_run(0.2);
    nats_inject(id_of(bea), "", 0);
    nats_inject(id_of(bea), "hello, world", 12);
    nats_inject(id_of(bea), "\0\0\0\x01\xff", 5);
    nats_inject(id_of(bea), "\0\0\0\x02\x08\x01", 6); /* from nobody */
    nats_inject(id_of(bea), "\0\0\0\x0a\x08\x01\x10\x01\x18\x02\x28\x09\x30\x01", 14); /* too far */
    assert_memory_equal(last_published.data + 4, "\x08\x01", 2);
    last_published.data[5] = 2; /* its version */
    nats_inject(id_of(bea), last_published.data, last_published.size);
    send_message(ana, bea, 1);
    machine_run(0.2);
    assert_int_equal(links_counters(bea->links).malformed, 6);
    assert_int_equal(bea->received[0], 2);
    close_peers();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_arrives_once_and_in_order_whatever_the_faults),
        cmocka_unit_test(a_message_may_be_far_larger_than_the_bus_allows),
        cmocka_unit_test(what_is_sent_within_milliseconds_shares_a_frame),
        cmocka_unit_test(orders_wait_only_on_a_busy_link_and_hold_nothing_up),
        cmocka_unit_test(nothing_is_resent_to_a_frozen_node),
        cmocka_unit_test(a_node_knows_when_it_is_off_the_bus),
        cmocka_unit_test(a_forgotten_node_is_ignored_and_told_so),
        cmocka_unit_test(closing_sends_what_is_waiting),
        cmocka_unit_test(malformed_frames_are_counted_and_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
