/* A visitor's comings and goings, whichever kind of client it has. */
#include "soak/visitor.h"

#include "memory/heap.h"

#include <math.h>
#include <string.h>

enum {
    MOST_VISITORS = 8,
    PATIENCE = 45 /* seconds: far longer than any run of stalls */
};

const char visitor_password[] = "correct horse";

static visitor *visitors;
static size_t visitor_count;
static uint32_t guests_named;

static void expect_answer(visitor *guest)
{
    guest->answer_due = fmax(machine.now, guest->stalled_until) + PATIENCE;
}

static void hear(void *context, const uint8_t *bytes, size_t size)
{
    visitor *guest = context;
    expect_answer(guest);
    if (bytes == NULL) {
        guest->line = NULL;
    } else {
        guest->way->hear(guest, bytes, size);
    }
}

static void dial(visitor *guest)
{
    static const double latencies[] = {0.001, 0.03, 0.25};
    fr_random *random = &guest->random;
    guest->way = draw_chance(random, 0.65) ? &web_manner : &mud_manner;
    guest->is_playing = false;
    if (guest->account[0] == '\0') {
        snprintf(guest->name, sizeof guest->name, "Walker%u", ++guests_named);
    }
    cable_setup setup = {.kind = guest->way->kind, .hear = hear, .context = guest};
    setup.host = (uint8_t)(1 + draw_below(random, 3));
    setup.latency = DRAW_FROM(random, latencies);
    setup.window = 4 + draw_below(random, 30);
    setup.splitting = simulation.setup.is_twin ? random->state | 1 : 0;
    machine_tell("%s dials, by %s", guest->name, setup.kind == CLIENT_WEB ? "protocol" : "telnet");
    guest->line = network_connect(setup);
    expect_answer(guest);
    guest->way->greet(guest);
}

static void stall(visitor *guest)
{
    double seconds = draw_between(&guest->random, 0, VISITOR_LONGEST_STALL);
    machine_tell("%s stalls for %.1f s", guest->name, seconds);
    cable_stall(guest->line, seconds);
    guest->stalled_until = fmax(guest->stalled_until, machine.now + seconds);
    expect_answer(guest);
}

void visitor_hang_up(visitor *guest)
{
    if (guest->line != NULL) {
        machine_tell("%s hangs up", guest->name);
        cable_close(guest->line);
        guest->line = NULL;
    }
}

static void take_turn(void *context)
{
    visitor *guest = context;
    uint32_t roll = draw_below(&guest->random, 1000);
    machine_call_after(0.1, take_turn, guest);
    if (guest->line == NULL) {
        if (roll < 40 && machine.center != NULL) {
            dial(guest);
        }
        return;
    }
    REQUIRE(machine.now < guest->answer_due);
    if (roll < 3) {
        stall(guest);
    }
    /* After a stall, the server learns of it only when the visitor may be back already. */
    if (roll == 0 || roll >= 998) {
        visitor_hang_up(guest);
    } else if (guest->is_playing) {
        guest->way->play(guest);
    }
}

void visitor_signed_in(visitor *guest)
{
    guest->has_account = true;
    if (guest->is_builder && machine.center != NULL) {
        storage_set_role(&machine.center->store, guest->account, ROLE_ADMIN);
    }
}

void visitor_joined(visitor *guest, feat kind)
{
    guest->is_playing = true;
    simulation.feats[kind]++;
}

static void add_argument(visitor *guest, buffer *line, char kind)
{
    static const char *const mobs[] = {"m0", "m1", "m2", "m3", "2.m", "imp"};
    static const char *const abilities[] = {"bolt", "ray", "draw", "blast", "call", "sweep"};
    static const char *const items[] = {"potion", "helm", "relic"};
    fr_random *random = &guest->random;
    if (kind == 'P') {
        buffer_add_text(line, visitors[draw_below(random, visitor_count)].name);
    } else if (kind == 'M') {
        buffer_add_text(line, DRAW_FROM(random, mobs));
    } else if (kind == 'A') {
        buffer_add_text(line, DRAW_FROM(random, abilities));
    } else if (kind == 'I') {
        buffer_add_text(line, DRAW_FROM(random, items));
    } else if (kind == 'N') {
        buffer_print(line, "%u", draw_below(random, 4));
    } else {
        buffer_add(line, &kind, 1);
    }
}

/* A capital stands for a player, a mob, an ability, an item or a small number. */
void visitor_add_command(visitor *guest, buffer *line)
{
    /* clang-format off */
    static const char *const patterns[] = {
        "attack", "attack M", "attack M", "attack P", "cast A M", "cast A M", "A", "release",
        "finish M", "get", "get", "get", "get I", "use I", "equip I", "unequip I", "talk pedlar",
        "talk postman", "reply N", "N", "1", "go 1 1", "run 1N N", "go M", "north N", "se", "stop",
        "rest", "sleep", "fly", "stand", "pet attack M", "pet stay", "look", "look M", "score",
        "inventory", "moves", "who", "help", "say \x1b[2j\xff\xc3 <b>", "tell P hello", "shout N",
        "party hello", "invite P", "accept", "accept", "decline", "leave", "spawn M", "despawn M",
        "teleport zN", "teleport N 1N zN", "teleport P", "inspect M", "announce N",
    };
    /* clang-format on */
    static const char *const rare[] = {"quit", "kick P", "reload"};
    fr_random *random = &guest->random;
    const char *at =
        draw_chance(random, 0.01) ? DRAW_FROM(random, rare) : DRAW_FROM(random, patterns);
    for (; *at != '\0'; at++) {
        add_argument(guest, line, *at);
    }
}

void visitors_open(fr_random *random)
{
    static const uint32_t wraps[] = {1U << 16, 1U << 31, 0};
    visitor_count = 3 + draw_below(random, MOST_VISITORS - 2);
    visitors = heap_zeroed(visitor_count, sizeof *visitors);
    guests_named = 0;
    for (uint32_t i = 0; i < visitor_count; i++) {
        visitor *guest = &visitors[i];
        uint32_t identity = draw_chance(random, 0.15) ? draw_below(random, i + 1) : i;
        guest->random.state = draw_below(random, UINT32_MAX);
        guest->first_sequence = simulation.setup.is_twin ? wraps[i % COUNT_OF(wraps)] - 100 : 1;
        guest->is_builder = identity == 0;
        if (draw_chance(random, 0.8)) {
            snprintf(guest->account, sizeof guest->account, "owner%u", identity);
            snprintf(guest->name, sizeof guest->name, "Hero%u", identity);
        }
        machine_call_after(draw_between(random, 0, 0.1), take_turn, guest);
    }
}

void visitors_leave(void)
{
    for (size_t i = 0; i < visitor_count; i++) {
        machine_cancel(&visitors[i]);
        visitor_hang_up(&visitors[i]);
    }
}

void visitors_close(void)
{
    free(visitors);
    visitors = NULL;
}
