/* How a bot connects, stalls and disconnects, whichever protocol it speaks. */
#include "soak/bot.h"

#include "machine/database_server.h"
#include "memory/heap.h"
#include "soak/cluster.h"
#include "soak/whereabouts.h"

#include <math.h>
#include <string.h>

enum {
    MAX_BOTS = 8,
    STEADY_BOTS = 3,    /* the last ones; the first of those speaks telnet */
    ANSWER_TIMEOUT = 45 /* seconds: far longer than any run of stalls */
};

const char bot_password[] = "correct horse";

static test_bot *bots;
static size_t bot_count, unsteady_count;
static uint32_t guests_named, probes_sent;

static void expect_answer(test_bot *bot)
{
    bot->answer_due = fmax(machine.now, bot->stalled_until) + ANSWER_TIMEOUT;
}

static void receive(void *context, const uint8_t *bytes, size_t size)
{
    test_bot *bot = context;
    expect_answer(bot);
    if (bytes == NULL) {
        bot->pipe = NULL;
    } else {
        bot->behaviour->receive(bot, bytes, size);
    }
}

static void connect_bot(test_bot *bot)
{
    static const double latencies[] = {0.001, 0.03, 0.25};
    fr_random *random = &bot->random;
    bot->behaviour = draw_chance(random, 0.65) ? &web_behaviour : &telnet_behaviour;
    if (bot->is_steady) {
        bot->behaviour = bot == &bots[unsteady_count] ? &telnet_behaviour : &web_behaviour;
        bot->record.connections++;
        bot->record.has_rejoined_fight |= whereabouts_of(bot->name)->was_fighting;
    }
    bot->is_playing = bot->is_trading = false;
    if (bot->account[0] == '\0' && !(bot->is_steady && bot->token[0] != '\0')) {
        snprintf(bot->name, sizeof bot->name, "Walker%u", ++guests_named);
    }
    pipe_setup setup = {.kind = bot->behaviour->kind, .receive = receive, .context = bot};
    setup.host = (uint8_t)(1 + draw_below(random, 3));
    setup.latency = DRAW_FROM(random, latencies);
    setup.window = 4 + draw_below(random, 30);
    if (bot->is_steady) {
        setup.latency = latencies[1];
        setup.window = 0;
    }
    setup.node = bot->gateway;
    setup.splitting = simulation.setup.is_twin ? random->state | 1 : 0;
    machine_log("%s connects, by %s %s", bot->name,
                setup.kind == CLIENT_WEB ? "protocol" : "telnet", bot->gateway->name);
    bot->pipe = network_connect(setup);
    expect_answer(bot);
    bot->behaviour->greet(bot);
}

static void stall(test_bot *bot)
{
    double seconds = draw_between(&bot->random, 0, BOT_MAX_STALL);
    machine_log("%s stalls for %.1f s", bot->name, seconds);
    pipe_stall(bot->pipe, seconds);
    bot->stalled_until = fmax(bot->stalled_until, machine.now + seconds);
    expect_answer(bot);
}

void bot_hang_up(test_bot *bot)
{
    if (bot->pipe != NULL) {
        machine_log("%s hangs up", bot->name);
        pipe_close(bot->pipe);
        bot->pipe = NULL;
    }
}

static machine_node *choose_gateway(test_bot *bot)
{
    if (simulation.setup.is_cluster) {
        return nodes_draw_gateway(&bot->random);
    }
    return machine.hub != NULL ? machine.alone : NULL;
}

static void take_turn(void *context)
{
    test_bot *bot = context;
    uint32_t roll = draw_below(&bot->random, 1000);
    machine_call_after(0.1, take_turn, bot);
    if (bot->pipe == NULL) {
        if (roll < (bot->is_steady ? 700 : 40) && (bot->gateway = choose_gateway(bot)) != NULL) {
            connect_bot(bot);
        }
        return;
    }
    if (machine.now >= bot->answer_due) {
        machine_log("%s has had no answer", bot->name);
        REQUIRE(machine.now < bot->answer_due);
    }
    roll = bot->is_steady ? 3 + roll % 995 : roll;
    if (roll < 3) {
        stall(bot);
    }
    /* After a stall, the server learns of it only when the bot may be back already. */
    if (roll == 0 || roll >= 998) {
        bot_hang_up(bot);
    } else if (bot->is_playing && bot->is_trading && roll >= 100) {
        bot->behaviour->deal(bot); /* mostly nothing else, or it would walk out of every trade */
    } else if (bot->is_playing) {
        bot->behaviour->deal(bot);
        bot->behaviour->play(bot);
    }
}

void bot_signed_in(test_bot *bot)
{
    bot->has_account = true;
    bot->record.sign_ins++;
    if (bot->is_builder && simulation.setup.is_cluster) {
        storage_set_role(database_server_store(), bot->account, ROLE_ADMIN);
    } else if (bot->is_builder && machine.hub != NULL) {
        storage_set_role(&machine.hub->persistence.store, bot->account, ROLE_ADMIN);
    }
}

void bot_joined(test_bot *bot, counter kind)
{
    bot->is_playing = true;
    simulation.counters[kind]++;
}

uint32_t bot_next_probe(void)
{
    return BOT_FIRST_PROBE + probes_sent++;
}

static void add_argument(test_bot *bot, buffer *line, char kind)
{
    static const char *const mobs[] = {"m0", "m1", "m2", "m3", "2.m", "imp"};
    static const char *const abilities[] = {"bolt", "ray",   "draw",   "blast",
                                            "call", "sweep", "whistle"};
    static const char *const items[] = {"potion", "helm", "relic"};
    static const char *const valuables[] = {"coin", "coins", "gem"};
    fr_random *random = &bot->random;
    if (kind == 'V') {
        buffer_add_text(line, DRAW_FROM(random, valuables));
    } else if (kind == 'P') {
        buffer_add_text(line, bots[draw_below(random, bot_count)].name);
    } else if (kind == 'U') {
        buffer_add_text(line, bots[draw_below(random, unsteady_count)].name);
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

/*
 * A capital stands for a player, an unsteady one, a mob, an ability, an item, a valuable or a small
 * number.
 */
static void add_pattern(test_bot *bot, buffer *line, const char *pattern)
{
    for (; *pattern != '\0'; pattern++) {
        add_argument(bot, line, *pattern);
    }
}

void bot_add_command(test_bot *bot, buffer *line)
{
    /* clang-format off */
    static const char *const patterns[] = {
        "whistle", "attack", "attack M", "attack M", "attack P", "cast A M", "cast A M", "A", "release",
        "finish M", "get", "get", "get", "get I", "use I", "equip I", "unequip I", "talk pedlar",
        "talk postman", "reply N", "N", "1", "go 1 1", "run 1N N", "go M", "north N", "se", "stop",
        "rest", "sleep", "fly", "stand", "pet attack M", "pet stay", "look", "look M", "score",
        "inventory", "moves", "who", "help", "say \x1b[2j\xff\xc3 <b>", "tell P hello", "shout N",
        "party hello", "invite P", "accept", "accept", "decline", "leave", "spawn M", "despawn M",
        "teleport zN", "teleport N 1N zN", "teleport P", "inspect M", "announce N",
        "invite P", "invite P", "uninvite P", "promote P", "party",
    };
    /* clang-format on */
    static const char *const rare[] = {"quit", "kick U", "reload"};
    fr_random *random = &bot->random;
    bool is_rare = draw_chance(random, 0.01) && !bot->is_steady;
    add_pattern(bot, line,
                is_rare ? rare[draw_below(random, COUNT_OF(rare) - simulation.forbids_reloads)]
                        : DRAW_FROM(random, patterns));
}

bool bot_add_dealing(test_bot *bot, buffer *line)
{
    /* clang-format off */
    static const char *const errands[] = {
        "trade hero", "trade hero", "trade hero", "trade hero", "trade 2.hero", "trade walker",
        "buy N gem", "buy 1N gems", "sell N gem", "list",
        "deposit 1N V", "deposit I", "withdraw N V", "withdraw all V", "withdraw I", "bank",
    };
    static const char *const bargaining[] = {
        "accept trade", "accept trade", "accept trade", "accept trade", "accept trade", "accept trade",
        "offer N V", "offer 1N V", "offer 2N V", "offer N I", "deposit all V", "buy 2N gem", "trade",
        "offer 1N coins", "offer 2N coins", "offer N coins", "run 1 1",
    };
    /* clang-format on */
    fr_random *random = &bot->random;
    if (!draw_chance(random, bot->is_trading ? 0.4 : 0.06)) {
        return false;
    }
    add_pattern(bot, line,
                bot->is_trading ? DRAW_FROM(random, bargaining) : DRAW_FROM(random, errands));
    return true;
}

void bots_open(fr_random *random)
{
    static const uint32_t wraps[] = {1U << 16, 1U << 31, 0};
    bool is_cluster = simulation.setup.is_cluster;
    unsteady_count = is_cluster ? 1 + draw_below(random, 3) : 3 + draw_below(random, MAX_BOTS - 2);
    bot_count = unsteady_count + (is_cluster ? STEADY_BOTS : 0);
    bots = heap_zeroed(bot_count, sizeof *bots);
    guests_named = probes_sent = 0;
    for (uint32_t i = 0; i < bot_count; i++) {
        test_bot *bot = &bots[i];
        bot->is_steady = i >= unsteady_count;
        bool shares = draw_chance(random, is_cluster ? 0.4 : 0.15) && !bot->is_steady;
        uint32_t identity = shares ? draw_below(random, i + 1) : i;
        bot->random.state = draw_below(random, UINT32_MAX);
        bot->first_sequence = simulation.setup.is_twin ? wraps[i % COUNT_OF(wraps)] - 100 : 1;
        bot->is_builder = identity == 0;
        if (draw_chance(random, 0.7) || !simulation.has_guests || i == unsteady_count) {
            snprintf(bot->account, sizeof bot->account, "owner%u", identity);
            snprintf(bot->name, sizeof bot->name, "Hero%u", identity);
        }
        machine_call_after(draw_between(random, 0, 0.1), take_turn, bot);
    }
}

const test_bot *bots_next_steady(const test_bot *previous)
{
    const test_bot *next = previous == NULL ? &bots[unsteady_count] : previous + 1;
    return next < bots + bot_count ? next : NULL;
}

void bots_reset_records(void)
{
    for (size_t i = 0; i < bot_count; i++) {
        bots[i].record = (bot_record){.first_gateway = bots[i].gateway};
    }
}

void bots_leave(void)
{
    for (size_t i = 0; i < bot_count; i++) {
        machine_cancel(&bots[i]);
        bot_hang_up(&bots[i]);
    }
}

void bots_close(void)
{
    free(bots);
    bots = NULL;
}
