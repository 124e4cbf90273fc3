/* How a bot connects, stalls and disconnects, whichever protocol it speaks. */
#include "soak/bot.h"

#include "memory/heap.h"

#include <math.h>
#include <string.h>

enum {
    MAX_BOTS = 8,
    ANSWER_TIMEOUT = 45 /* seconds: far longer than any run of stalls */
};

const char bot_password[] = "correct horse";

static test_bot *bots;
static size_t bot_count;
static uint32_t guests_named;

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
    bot->is_playing = bot->is_trading = false;
    if (bot->account[0] == '\0') {
        snprintf(bot->name, sizeof bot->name, "Walker%u", ++guests_named);
    }
    pipe_setup setup = {.kind = bot->behaviour->kind, .receive = receive, .context = bot};
    setup.host = (uint8_t)(1 + draw_below(random, 3));
    setup.latency = DRAW_FROM(random, latencies);
    setup.window = 4 + draw_below(random, 30);
    setup.splitting = simulation.setup.is_twin ? random->state | 1 : 0;
    machine_log("%s connects, by %s", bot->name, setup.kind == CLIENT_WEB ? "protocol" : "telnet");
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

static void take_turn(void *context)
{
    test_bot *bot = context;
    uint32_t roll = draw_below(&bot->random, 1000);
    machine_call_after(0.1, take_turn, bot);
    if (bot->pipe == NULL) {
        if (roll < 40 && machine.hub != NULL) {
            connect_bot(bot);
        }
        return;
    }
    REQUIRE(machine.now < bot->answer_due);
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
    if (bot->is_builder && machine.hub != NULL) {
        storage_set_role(&machine.hub->persistence.store, bot->account, ROLE_ADMIN);
    }
}

void bot_joined(test_bot *bot, counter kind)
{
    bot->is_playing = true;
    simulation.counters[kind]++;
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

/* A capital stands for a player, a mob, an ability, an item, a valuable or a small number. */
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
    };
    /* clang-format on */
    static const char *const rare[] = {"quit", "kick P", "reload"};
    fr_random *random = &bot->random;
    add_pattern(bot, line,
                draw_chance(random, 0.01) ? DRAW_FROM(random, rare) : DRAW_FROM(random, patterns));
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
    bot_count = 3 + draw_below(random, MAX_BOTS - 2);
    bots = heap_zeroed(bot_count, sizeof *bots);
    guests_named = 0;
    for (uint32_t i = 0; i < bot_count; i++) {
        test_bot *bot = &bots[i];
        uint32_t identity = draw_chance(random, 0.15) ? draw_below(random, i + 1) : i;
        bot->random.state = draw_below(random, UINT32_MAX);
        bot->first_sequence = simulation.setup.is_twin ? wraps[i % COUNT_OF(wraps)] - 100 : 1;
        bot->is_builder = identity == 0;
        if (draw_chance(random, 0.7) || !simulation.has_guests) {
            snprintf(bot->account, sizeof bot->account, "owner%u", identity);
            snprintf(bot->name, sizeof bot->name, "Hero%u", identity);
        }
        machine_call_after(draw_between(random, 0, 0.1), take_turn, bot);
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
