/* Random worlds. Each draw is a statement of its own, so that every compiler makes the same. */
#include "soak/worlds.h"

#include "memory/heap.h"
#include "soak/simulation.h"
#include "support/files.h"

static uint32_t zone_count;
static uint64_t zone_seeds[WORLDS_MAX_ZONES];

static void add_number(buffer *out, fr_random *random, const char *key, double least, double most)
{
    buffer_print(out, "%s = %.2f\n", key, draw_between(random, least, most));
}

static void add_settings(buffer *out, fr_random *random)
{
    static const int tick_rates[] = {10, 10, 10, 13, 20, 30};
    buffer_print(out, "[world]\ntalk_timeout = %d\nevade_timeout = %d\n", WORLDS_TALK_TIMEOUT,
                 WORLDS_EVADE_TIMEOUT);
    int tick_rate = DRAW_FROM(random, tick_rates);
    if (simulation.setup.is_cluster) { /* whose nodes restart one at a time */
        tick_rate = simulation.setup.seed % 8 == 0 ? 20 : 10;
    }
    buffer_print(out, "start_zone = 'z0'\ntick_rate = %d\n", tick_rate);
    add_number(out, random, "hour_length", 0.5, 3);
    add_number(out, random, "sleep_distance", 6, 40);
    add_number(out, random, "talk_range", 2, 12);
    add_number(out, random, "global_cooldown", 0, 0.5);
    add_number(out, random, "respawn", 0, 3);
    add_number(out, random, "mob_respawn", 1, 8);
    add_number(out, random, "corpse_time", 2, 15);
    add_number(out, random, "loot_lock_time", 0, 3);
    add_number(out, random, "combat_timeout", 1, 5);
    add_number(out, random, "disengage_time", 0, 2);
}

/* Its flag `age` rises for as long as it lives, which shows how much play a restart has lost. */
static void add_class(buffer *out, fr_random *random, bool has_relic)
{
    buffer_add_text(
        out, "[aura.ageing]\ndispellable = false\n"
             "triggers = [{ on = 'timer', interval = 0.5, action = \"add_flag('age', 1)\" }]\n"
             "[class.pilgrim]\nextends = 'adept'\nauras = ['ageing']\n");
    buffer_print(out, "inventory = [{ item = 'potion', count = 20 }, 'helm',\n");
    buffer_print(out, "{ item = 'coin', count = %d }%s]\n", WORLDS_STARTING_COINS,
                 has_relic ? ", { item = 'relic', count = 9 }" : "");
    buffer_print(
        out,
        "triggers = [{ on = 'kill', target = 'credited', action = \"add_flag('kills', 1)\" },\n"
        "{ on = 'kill', action = \"add_zone_flag('slain', 1)\" },\n"
        "{ on = 'damaged', cooldown = %d, action = [\"add_flag('procs')\", \"set_emotion('sad')\"] "
        "},\n"
        "{ on = 'health_below', threshold = 0.95, action = \"add_flag('wounds')\" }]\n",
        WORLDS_TRIGGER_COOLDOWN);
    buffer_add_text(out, "abilities = ['strike', 'bolt', 'ray', 'draw', 'blast', 'mend', 'trick', "
                         "'charge',\n'blink', 'call', 'whistle']\n");
    buffer_add_text(out, draw_chance(random, 0.3) ? "defeat = 'knockout'\n" : "");
    add_number(out, random, "hp", 40, 400);
    add_number(out, random, "speed", 3, 9);
    buffer_add_text(
        out,
        "[ability.whistle]\ntarget = 'self'\ncooldown = 30\n"
        "effects = [{ type = 'summon', mob = 'hound' }]\n"
        "[mob.hound]\nhp = 200\nstance = 'aggressive'\nabilities = ['maul']\n"
        "[ability.maul]\nrange = 8\ncooldown = 30\neffects = [{ type = 'damage', amount = 9 }]\n");
    buffer_add_text(out, has_relic ? "[item.relic]\nability = 'mend'\n" : "");
}

static void add_mobs(buffer *out, fr_random *random)
{
    static const char *const bases[] = {"brute",  "tank",  "witch", "archer",
                                        "caster", "rogue", "deer",  "warlock"};
    for (int i = 0; i < 4; i++) {
        buffer_print(out, "[mob.m%d]\nextends = '%s'\n", i, DRAW_FROM(random, bases));
        buffer_add_text(out, "loot = ['helm', { item = 'potion', max_count = 3 }]\n");
        buffer_print(out, "size = %d\n", draw_chance(random, 0.2) ? 2 : 1);
        buffer_add_text(out, i == 0 ? "boss = true\n" : "");
        add_number(out, random, "hp", 5, 35);
        add_number(out, random, "speed", 1, 7);
        add_number(out, random, "leash_range", 2, 12);
    }
    buffer_add_text(out, "[mob.pedlar]\ndialogue = 'monk'\nfaction = 'players'\nbank = true\n"
                         "shop = { currency = 'coin', sells = ['gem'], buys_at = 1 }\n");
    buffer_print(out, "[item.coin]\n[item.gem]\nprice = %d\n", WORLDS_GEM_PRICE);
    buffer_print(out,
                 "[mob.postman]\nextends = 'pedlar'\nschedule = [\n"
                 "{ hour = 3, state = 'wander', location = [3, 4, 'z0'] },\n"
                 "{ hour = 15, state = 'idle', location = [4, 3, 'z%u'] }]\n",
                 zone_count - 1);
}

/* The corner with the warp and the start is left open. */
static void add_ground(buffer *out, fr_random *random)
{
    uint32_t width = 10 + draw_below(random, 25);
    uint32_t height = 10 + draw_below(random, 10);
    double roughness = draw_between(random, 0, 0.25);
    buffer_add_text(out, "rows = '''\n");
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            bool is_blocked = (x > 4 || y > 4) && draw_chance(random, roughness);
            buffer_add(out, is_blocked ? &"##~"[draw_below(random, 3)] : ".", 1);
        }
        buffer_add_text(out, "\n");
    }
    buffer_add_text(out, "'''\n");
}

/* The postman walks between the first zone and the last, so neither of those can be an instance. */
static void add_instance_keys(buffer *out, fr_random *random, uint32_t number)
{
    static const char *const kinds[] = {
        "instance = 'party'\n", "instance = 'party'\nlockout = 40\n", "instance = 'overflow'\n"};
    if (number != 0 && number != zone_count - 1 && draw_chance(random, 0.7)) {
        buffer_add_text(out, DRAW_FROM(random, kinds));
        buffer_print(out, "max_players = 2\nkeep_empty = %u\n", draw_below(random, 20));
    }
}

static void add_zone(buffer *out, uint32_t number)
{
    fr_random random = {zone_seeds[number]};
    buffer_print(out, "[zone.z%u]\nstart = [3.5, 3.5]\n", number);
    buffer_add_text(out, draw_chance(&random, 0.3) ? "movement = 'tile'\nstep_time = 0.3\n" : "");
    buffer_add_text(out, draw_chance(&random, 0.3) ? "wrap = true\n" : "");
    buffer_add_text(out, draw_chance(&random, 0.3) ? "pvp = true\n" : "");
    add_ground(out, &random);
    buffer_print(out, "warps = [{ region = [%d, %d, %d, %d], to = [3.5, 3.5, 'z%u'] }]\n",
                 WORLDS_WARP_X, WORLDS_WARP_Y, WORLDS_WARP_X + 1, WORLDS_WARP_Y + 1,
                 (number + 1) % zone_count);
    buffer_print(out, "spawners = [{ mob = '%s', region = [2, 2, 5, 5] },\n",
                 number == 0 ? "postman" : "pedlar");
    for (uint32_t i = 1 + draw_below(&random, 3); i > 0; i--) {
        buffer_print(out, "{ mob = 'm%u', ", draw_below(&random, 4));
        buffer_add_text(out, draw_chance(&random, 0.6) ? "region = [5, 5, 8, 8], " : "");
        buffer_print(out, "count = %u },\n", 1 + draw_below(&random, 3));
    }
    buffer_add_text(out, "]\n");
    add_instance_keys(out, &random, number);
}

static void save(const char *name, buffer *text)
{
    buffer path = {0};
    buffer_print(&path, "%s/%s", machine.folder, name);
    file_replace(buffer_text(&path), text->data, text->size);
    buffer_free(&path);
    buffer_free(text);
}

void worlds_open(fr_random *random)
{
    buffer cast = {0};
    file_append(&cast, FRAY_SOURCE_DIR "/tests/support/medley/cast.toml");
    file_append(&cast, FRAY_SOURCE_DIR "/tests/support/medley/rules.toml");
    save("cast.toml", &cast);
    for (size_t i = 0; i < WORLDS_MAX_ZONES; i++) {
        zone_seeds[i] = draw_below(random, UINT32_MAX);
    }
}

void worlds_write(fr_random *random, world_change change)
{
    if (change == WORLD_FOR_START) {
        uint32_t least = simulation.setup.is_cluster ? 2 : 1;
        zone_count = least + draw_below(random, WORLDS_MAX_ZONES + 1 - least);
    } else if (change != WORLD_RETUNED && zone_count < WORLDS_MAX_ZONES &&
               draw_chance(random, 0.2)) {
        zone_count++;
    }
    zone_seeds[draw_below(random, WORLDS_MAX_ZONES)]++;
    machine_log("the world is written, with %u zones", zone_count);
    buffer text = {0};
    add_settings(&text, random);
    add_class(&text, random, draw_chance(random, 0.7));
    add_mobs(&text, random);
    for (uint32_t i = 0; i < zone_count; i++) {
        add_zone(&text, i);
    }
    buffer_add_text(&text, change == WORLD_BROKEN ? "[mob.torn]\nabilities = ['missing']\n" : "");
    save("world.toml", &text);
}
