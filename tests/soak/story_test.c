/*
 * A scripted knight finishes the demo's story through telnet, in virtual time. It has an ordinary
 * account and only types: no builder helps it. With STORY_SEED set, the transcript is shown.
 */
#include "machine/machine.h"
#include "memory/heap.h"
#include "soak/telnet_player.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_STORY = 2 * 60 * 60 /* seconds, which leaves room to die and try again */
};

typedef struct place {
    const char *zone;
    int x, y;
} place;

static const place reeve = {"town", 27, 21};
static const place merchant = {"town", 18, 18};
static const place kings_hall = {"barrow", 16, 36};

static telnet_player knight;

static void wait_for(double seconds)
{
    machine_run(seconds);
    assert_true(machine.now < LONGEST_STORY);
}

static bool hears_after(const char *command, const char *words)
{
    player_forget(&knight);
    player_type(&knight, "%s", command);
    for (int i = 0; i < 10 && !player_has_heard(&knight, words); i++) {
        wait_for(0.3);
    }
    return player_has_heard(&knight, words);
}

static void expect(const char *command, const char *words)
{
    if (!hears_after(command, words)) {
        fail_msg("`%s` did not bring \"%s\", but: %s", command, words, buffer_text(&knight.heard));
    }
}

/* Fighting. */

/* Runs a third of the way round the hall, which leaves a circle and a cone alike. */
static void dodge(void)
{
    static const int corners[][2] = {{7, 0}, {-4, 6}, {-4, -6}};
    static size_t turn;
    const int *corner = corners[turn++ % COUNT_OF(corners)];
    player_type(&knight, "run %d %d", kings_hall.x + corner[0], kings_hall.y + corner[1]);
    wait_for(1.6);
}

static void take_a_turn(void)
{
    static const char *const abilities[] = {"cleave", "whirlwind", "shield bash", "challenge"};
    static size_t turn;
    static double attacked_at = -10;
    if (player_has_heard(&knight, "slain by you")) {
        attacked_at = -10; /* a bare `attack` would now pick a new fight */
    } else if (player_has_heard(&knight, "hits you") || player_has_heard(&knight, "You hit")) {
        attacked_at = machine.now;
    }
    bool is_marked = player_has_heard(&knight, "Get away!") || player_has_heard(&knight, "Move!") ||
                     player_has_heard(&knight, "Step aside!");
    player_forget(&knight);
    if (is_marked) {
        dodge();
    }
    if (knight.max_hp - knight.hp > 90) {
        player_type(&knight, turn % 2 == 0 ? "cast second wind" : "drink healing");
    }
    turn++;
    if (is_marked || machine.now - attacked_at < 3) {
        player_type(&knight, "attack");
        player_type(&knight, "cast %s", abilities[turn % COUNT_OF(abilities)]);
    }
    wait_for(0.5);
}

/* Sees any fight through, takes the loot, and rests. */
static void settle(void)
{
    bool has_fought = false;
    while (knight.is_fighting || knight.is_dead || knight.hp < knight.max_hp) {
        has_fought |= knight.is_fighting;
        if (knight.is_fighting) {
            take_a_turn();
        } else if (has_fought && !knight.is_dead) {
            has_fought = hears_after("loot", "You get");
        } else {
            wait_for(0.5);
        }
    }
}

/* Travelling. */

static const char *next_exit(const char *goal)
{
    if (strcmp(knight.zone, "wilds") != 0) {
        return "thornwood";
    }
    return strcmp(goal, "town") == 0 ? "ashford" : "barrow";
}

static bool is_at(place goal)
{
    return strcmp(knight.zone, goal.zone) == 0 && abs(knight.x - goal.x) <= 1 &&
           abs(knight.y - goal.y) <= 1;
}

static void travel(place goal)
{
    for (settle(); !is_at(goal); settle()) {
        if (strcmp(knight.zone, goal.zone) == 0) {
            player_type(&knight, "go %d %d", goal.x, goal.y);
        } else {
            player_type(&knight, "go %s", next_exit(goal.zone));
        }
        wait_for(0.5);
    }
}

/* Fights at a place until the quest log shows these words. */
static void hunt(place ground, const char *prey, const char *words)
{
    while (!hears_after("quests", words)) {
        travel(ground);
        player_type(&knight, "attack %s", prey);
        wait_for(2);
        settle();
        player_type(&knight, "loot");
        wait_for(3);
    }
}

static void go_home(void)
{
    while (strcmp(knight.zone, "town") != 0) {
        settle();
        player_type(&knight, "use homing stone");
        wait_for(4);
    }
}

/* The story. Whatever the reeve has to say is his first choice. */

static void tell_the_reeve(const char *choice, const char *answer)
{
    go_home();
    travel(reeve);
    expect("talk reeve", choice);
    expect("1", answer);
    player_type(&knight, "1");
    wait_for(1);
}

static void sign_up(void)
{
    player_connect(&knight, NULL);
    wait_for(1);
    expect("new", "ame");
    expect("ada", "assword");
    expect("long enough", "assword");
    expect("long enough", "haracter");
    expect("Ada", "Class");
    expect("knight", "has work for you");
}

static void clear_the_fields(void)
{
    tell_the_reeve("Where do I start?", "bring me three tails");
    expect("quests", "rat tail: 0 of 3");
    hunt((place){"town", 49, 15}, "rat", "rat tail: 3 of 3");
    tell_the_reeve("Here are three rat tails.", "Take 25 coins");
    expect("equip coat", "leather coat");
}

static void buy_a_ring(void)
{
    travel(merchant);
    expect("list", "ring of might");
    expect("buy mail", "You need 50 coins and have");
    expect("buy ring", "ring of might");
    expect("inventory", "ring of might");
    expect("equip ring", "ring of might");
    expect("talk merchant", "The ring fits well.");
    expect("3", "It suits you.");
}

static void fetch_the_seal(void)
{
    travel((place){"wilds", 27, 11}); /* the wolves, to grow stronger */
    hunt((place){"wilds", 78, 10}, "chief", "seal: 1 of 1");
    tell_the_reeve("Here is your seal.", "The seal!");
    expect("equip amulet", "frost amulet");
}

static void slay_the_king(void)
{
    travel(merchant);
    expect("buy mail", "mail shirt");
    expect("equip mail", "mail shirt");
    player_type(&knight, "sell all pelt");
    for (int i = 0; i < 8; i++) {
        player_type(&knight, "buy healing"); /* while the money lasts */
        wait_for(0.5);
    }
    hunt(kings_hall, "king", "[x] Slay the Cinder King");
    tell_the_reeve("The Cinder King is dead.", "Ashford is saved, thanks to Ada!");
}

TEST(a_scripted_player_finishes_the_demo_through_telnet)
{
    const char *seed = getenv("STORY_SEED");
    machine_open((machine_setup){.seed = seed == NULL ? 1 : strtoull(seed, NULL, 10),
                                 .is_verbose = seed != NULL});
    machine.options.world = FRAY_SOURCE_DIR "/worlds/demo";
    machine_start_server();
    sign_up();
    clear_the_fields();
    buy_a_ring();
    fetch_the_seal();
    slay_the_king();
    expect("quests",
           "Finished: Rats in the fields, Dressed for the road, The stolen seal, The Cinder King");
    print_message("finished at level %d, after %.0f s of play\n", knight.level, machine.now);
    player_close(&knight);
    assert_true(machine_stop_server());
    machine_close();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scripted_player_finishes_the_demo_through_telnet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
