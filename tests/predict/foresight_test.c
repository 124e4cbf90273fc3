/*
 * The predictor never mispredicts: in seeded play with resources, charges, control and formulas, a
 * replica that runs ahead of each capture is exactly right, until it says that it awaits the
 * server.
 */
#include "support/rig.h"

#include "base/memory.h"
#include "base/random.h"
#include "predict/replica.h"

#include <stdio.h>

enum {
    TICKS = 1500,
    AHEAD = 5 /* inputs that are unanswered at any time */
};

#define FOR_SELF "target = 'self'\n"

static const char content[] =
    "[world]\nglobal_cooldown = 0.3\ncombat_timeout = 0.5\n"
    "[zone.test]\nsize = [40, 40]\nwrap = true\n"
    "[resource.rage]\nstart = 0\nregen = -3\n"
    "[resource.energy]\nregen = 20\n"
    "[resource.souls]\n"
    "[class.hero]\nresources = ['rage', 'energy']\nattributes = { haste = 0.1, agility = 3 }\n"
    "hp = 100000\nmp_regen = 10\n"
    "abilities = ['roar', 'slam', 'dodge', 'step', 'heal', 'rush', 'sneak', 'calm', 'stance',"
    " 'focus', 'draw', 'gamble', 'spend', 'bleed', 'pray', 'chain', 'lucky', 'mana']\n"

    /* These can be foreseen. */
    "[ability.roar]\n" FOR_SELF "cost = { energy = 15 }\n"
    "effects = [{ type = 'restore', resource = 'rage', amount = '10 + 5 * agility' }]\n"
    "[ability.slam]\n" FOR_SELF "cost = { rage = '20 - agility', mp = 3 }\ntags = ['martial']\n"
    "cooldown = '1 / (1 + haste)'\neffects = [{ type = 'restore', resource = 'ep', amount = -9 }]\n"
    "[ability.dodge]\n" FOR_SELF "charges = 3\ncooldown = 4\ncooldown_group = 'moves'\n"
    "off_global_cooldown = true\neffects = [{ type = 'dash', distance = '1 + agility / 4' }]\n"
    "[ability.step]\n" FOR_SELF "charges = 3\ncooldown = 4\ncooldown_group = 'moves'\n"
    "effects = [{ type = 'dash', distance = 1 }]\n"
    "[ability.heal]\n" FOR_SELF "cast_time = '0.6 / (1 + haste)'\nmp_cost = '4 + agility'\n"
    "tags = ['spell']\nwhile_moving = true\neffects = [{ type = 'heal', amount = 'roll(1, 9)' }]\n"
    "[ability.rush]\n" FOR_SELF "effects = [{ type = 'aura', aura = 'rush' }]\n"
    "[ability.sneak]\n" FOR_SELF "effects = [{ type = 'aura', aura = 'stealth' }]\n"
    "[ability.calm]\n" FOR_SELF "effects = [{ type = 'remove_aura', tags = ['mood'], count = 1 }]\n"
    "[ability.stance]\n" FOR_SELF "off_global_cooldown = true\n"
    "effects = [{ type = 'aura', aura = 'stance' }]\n"
    "[ability.focus]\n" FOR_SELF "channel_time = 0.9\nchannel_period = 0.3\nwhile_moving = true\n"
    "tags = ['spell']\neffects = [{ type = 'restore', resource = 'energy', amount = 'agility' }]\n"
    "[ability.draw]\n" FOR_SELF "charge_time = 0.5\nwhile_moving = true\nep_cost = 'agility'\n"
    "effects = [{ type = 'restore_mp', amount = 8 }]\n"

    /* These cannot, in whole or in part. */
    "[ability.gamble]\n" FOR_SELF "effects = [{ type = 'dash', distance = 'roll(1, 3)' }]\n"
    "[ability.spend]\n" FOR_SELF "cost = { rage = 'rage / 2' }\ncast_time = 0.3\n"
    "[ability.bleed]\n" FOR_SELF "cost = { hp = 1000000, mp = 5 }\n"
    "[ability.pray]\n" FOR_SELF
    "effects = [{ type = 'restore', resource = 'rage', amount = 9, condition = 'mp > 45' }]\n"
    "[ability.chain]\n" FOR_SELF "effects = [{ type = 'aura', aura = 'nimble' },"
    " { type = 'restore', resource = 'rage', amount = 'agility' }]\n"
    "[ability.lucky]\n" FOR_SELF "effects = [{ type = 'aura', aura = 'lucky' }]\n"
    "[ability.mana]\n" FOR_SELF
    "effects = [{ type = 'restore_mp', amount = 1, attribute = 'agility', scaling = 2 }]\n"

    "[aura.rush]\nduration = '0.5 + agility / 10'\nmax_stacks = 2\ntags = ['mood']\neffects = ["
    "{ type = 'speed_boost', magnitude = 'agility / 10' },"
    "{ type = 'stat', stat = 'haste', add = 0.5 },"
    "{ type = 'stat', stat = 'energy_regen', percent = '10 * agility' }]\n"
    "[aura.stealth]\nends_on = ['cast']\n"
    "effects = [{ type = 'hidden' }, { type = 'slow', magnitude = 0.3 }]\nkind = 'buff'\n"
    "[aura.stance]\nends_on = ['move']\nduration = 2\n"
    "effects = [{ type = 'stat', stat = 'rage_max', add = '-20 * agility' }]\nkind = 'buff'\n"
    "[aura.nimble]\nduration = 0.75\ntags = ['mood']\n"
    "effects = [{ type = 'stat', stat = 'agility', add = 2 }]\n"
    "[aura.lucky]\nduration = 'roll(1, 2)'\neffects = ["
    "{ type = 'speed_boost', magnitude = 0.2, chance = 0.5 }, { type = 'stat', stat = 'armor', add "
    "= 1 }]\n"
    "[aura.silence]\nduration = 1\neffects = [{ type = 'block', tags = ['spell', 'martial'] }]\n"
    "[aura.frost]\nduration = 1\neffects = [{ type = 'slow', magnitude = 'random()' }]\n";

static const char derived_stats[] = "[stat.speed]\nformula = '4 + agility / 4'\n"
                                    "[stat.energy_max]\nformula = '70 + 10 * agility'\n";

/* All that is predicted. */
typedef struct outlook {
    fr_point position, facing;
    fr_length speed;
    fr_pool_units pools[FR_MAX_POOLS];
    fray_def casting;
    fray_refusal refusals[2];
    int32_t charges;
} outlook;

typedef struct play {
    rig r;
    fray_entity player;
    uint8_t rules[4096];
    fr_replica replica;
    fray_input inputs[TICKS + AHEAD];
    fray_def afflictions[TICKS + AHEAD]; /* an aura that the server applies in that tick, or 0 */
    outlook predicted[TICKS + AHEAD][AHEAD];
    bool is_predicted[TICKS + AHEAD][AHEAD];
    int cast_counts[64]; /* by ability: executions that were predicted */
} play;

static outlook outlook_of(const play *p, const fray_world *world, fr_index index)
{
    const fr_body *body = &world->bodies[index];
    outlook now = {body->position, body->facing, body->speed,
                   .casting = world->casters[index].cast.ability};
    for (uint32_t pool = FRAY_POOL_MP; pool < world->pool_count; pool++) {
        now.pools[pool] = fr_pool_units_of(world, index, (fray_pool)pool);
    }
    fray_def step = rig_find(&p->r, FRAY_KIND_ABILITY, "step");
    now.charges = fr_cooldown_charges(world, index, step);
    now.refusals[0] = fr_cast_check_caster(world, index, step);
    now.refusals[1] =
        fr_cast_check_caster(world, index, rig_find(&p->r, FRAY_KIND_ABILITY, "focus"));
    return now;
}

static void assert_same(const outlook *predicted, const outlook *actual)
{
    assert_int_equal(predicted->casting, actual->casting);
    assert_memory_equal(predicted->pools, actual->pools, sizeof actual->pools);
    assert_int_equal(predicted->charges, actual->charges);
    assert_memory_equal(predicted->refusals, actual->refusals, sizeof actual->refusals);
    assert_int_equal(predicted->speed, actual->speed);
    assert_memory_equal(&predicted->facing, &actual->facing, sizeof actual->facing);
    assert_memory_equal(&predicted->position, &actual->position, sizeof actual->position);
}

static fray_order random_order(const play *p, fr_random *random)
{
    fray_ability_state known[32];
    int64_t count = (int64_t)fray_creature_abilities(p->r.world, p->player, known, FR_COUNT(known));
    int64_t choice = fr_random_between(random, -2, count);
    if (choice > 0) {
        return (fray_order){.type = FRAY_ORDER_CAST, .def = known[choice - 1].ability};
    }
    fray_point point = {(double)fr_random_between(random, 0, 39), 7};
    return choice < 0 ? (fray_order){.type = FRAY_ORDER_RELEASE}
                      : (fray_order){
                            .type = FRAY_ORDER_FACE, .flags = FRAY_ORDER_AT_POINT, .point = point};
}

static void write_script(play *p, uint64_t seed)
{
    fr_random random = {seed};
    fray_point direction = {0};
    for (int tick = 0; tick < TICKS + AHEAD; tick++) {
        if (fr_random_between(&random, 0, 5) == 0) {
            direction = (fray_point){(double)fr_random_between(&random, -1, 1), 0};
        }
        fray_input *input = &p->inputs[tick];
        *input = (fray_input){.sequence = (uint32_t)tick + 1, .direction = direction};
        while (input->order_count < 2 && fr_random_between(&random, 0, 3) == 0) {
            input->orders[input->order_count++] = random_order(p, &random);
        }
        int64_t roll = fr_random_between(&random, 0, 99);
        p->afflictions[tick] =
            roll > 1 ? 0 : rig_find(&p->r, FRAY_KIND_AURA, roll ? "silence" : "frost");
    }
}

static fray_predictor_def describe_zone(play *p)
{
    fray_predictor_def def = fray_predictor_defaults();
    def.rules = p->rules;
    def.rules_size = fray_prediction_rules(p->r.world, p->rules, sizeof p->rules);
    def.tiles = fray_world_tiles(p->r.world);
    def.tile_count = (size_t)40 * 40;
    return def;
}

static void count_casts(play *p)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(p->replica.world, &count);
    for (size_t i = 0; i < count; i++) {
        p->cast_counts[events[i].ability] += events[i].type == FRAY_EVENT_CAST;
    }
}

/* From a capture before `tick`. What others do to the player ends what can be known. */
static void predict_from(play *p, int tick)
{
    uint8_t bytes[FRAY_MAX_CAPTURE_SIZE];
    size_t size = fray_prediction_capture(p->r.world, p->player, bytes, sizeof bytes);
    fr_capture capture;
    assert_true(fr_capture_read(&capture, &p->replica.header, bytes, size));
    fr_replica_restore(&p->replica, &capture);
    for (int ahead = 0; ahead < AHEAD && !p->afflictions[tick + ahead]; ahead++) {
        assert_int_equal(fr_replica_step(&p->replica, &p->inputs[tick + ahead]), FRAY_OK);
        if (p->replica.awaits_server) {
            return;
        }
        count_casts(p);
        p->predicted[tick + ahead][ahead] = outlook_of(p, p->replica.world, p->replica.index);
        p->is_predicted[tick + ahead][ahead] = true;
    }
}

static void run_server(play *p, int tick)
{
    const fray_input *input = &p->inputs[tick];
    rig_submit(&p->r, (fray_order){.type = FRAY_ORDER_INPUT,
                                   .sequence = input->sequence,
                                   .actor = p->player,
                                   .point = input->direction});
    for (size_t i = 0; i < input->order_count; i++) {
        fray_order order = input->orders[i];
        order.actor = p->player;
        order.sequence = input->sequence;
        order.flags |= FRAY_ORDER_WITH_INPUT;
        rig_submit(&p->r, order);
    }
    if (p->afflictions[tick]) {
        rig_submit(&p->r, (fray_order){.type = FRAY_ORDER_APPLY_AURA,
                                       .target = p->player,
                                       .def = p->afflictions[tick]});
    }
    rig_run(&p->r, 1);
}

static void check_play(const char *more_content, int32_t tick_rate, uint64_t seed)
{
    static const char *const foreseen[] = {"roar",  "slam", "dodge",  "step",  "heal", "rush",
                                           "sneak", "calm", "stance", "focus", "draw"};
    static char text[sizeof content + sizeof derived_stats];
    static play p;
    (void)snprintf(text, sizeof text, "%s%s", content, more_content);
    fray_world_def def = fray_world_defaults();
    def.tick_rate = tick_rate;
    memset(&p, 0, sizeof p);
    p.r = rig_open(text, &def);
    p.player = rig_spawn(&p.r, FRAY_KIND_CLASS, "hero", 20, 20);
    fray_predictor_def zone = describe_zone(&p);
    assert_int_equal(fr_replica_create(&p.replica, &zone), FRAY_OK);
    write_script(&p, seed);
    int furthest_count = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        predict_from(&p, tick);
        run_server(&p, tick);
        outlook actual = outlook_of(&p, p.r.world, fray_entity_index(p.player));
        for (int ahead = 0; ahead < AHEAD; ahead++) {
            if (p.is_predicted[tick][ahead]) {
                assert_same(&p.predicted[tick][ahead], &actual);
            }
        }
        furthest_count += p.is_predicted[tick][AHEAD - 1];
    }
    /* Leaving everything to the server would pass the rest. */
    assert_true(furthest_count > TICKS / 4);
    for (size_t i = 0; tick_rate == 10 && !*more_content && i < FR_COUNT(foreseen); i++) {
        assert_true(p.cast_counts[rig_find(&p.r, FRAY_KIND_ABILITY, foreseen[i])] > 0);
    }
    fr_replica_destroy(&p.replica);
    rig_close(&p.r);
}

TEST(what_is_predicted_is_exactly_what_happens)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        check_play("", seed <= 7 ? 10 : 30, seed);
    }
}

TEST(also_where_speed_and_a_maximum_have_formulas)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        check_play(derived_stats, 10, seed);
    }
}

/* False if the rules or the capture are refused. */
static bool play_damaged(play *p, const fray_predictor_def *zone, const uint8_t *bytes, size_t size,
                         int tick)
{
    fr_replica replica = {0};
    fr_capture capture;
    bool is_accepted = fr_replica_create(&replica, zone) == FRAY_OK &&
                       fr_capture_read(&capture, &replica.header, bytes, size);
    if (is_accepted) {
        fr_replica_restore(&replica, &capture);
    }
    for (int ahead = 0; is_accepted && ahead < AHEAD; ahead++) {
        assert_int_equal(fr_replica_step(&replica, &p->inputs[tick + ahead]), FRAY_OK);
    }
    fr_replica_destroy(&replica);
    return is_accepted;
}

TEST(damaged_rules_and_values_are_refused_or_harmless)
{
    static play p;
    p.r = rig_open(content, NULL);
    p.player = rig_spawn(&p.r, FRAY_KIND_CLASS, "hero", 20, 20);
    write_script(&p, 1);
    fray_predictor_def zone = describe_zone(&p);
    fr_random random = {1};
    int accepted = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        uint8_t capture[FRAY_MAX_CAPTURE_SIZE];
        size_t size = fray_prediction_capture(p.r.world, p.player, capture, sizeof capture);
        uint8_t *byte = tick % 2 ? &capture[fr_random_below(&random, (uint32_t)size)]
                                 : &p.rules[fr_random_below(&random, (uint32_t)zone.rules_size)];
        uint8_t was = *byte;
        *byte = (uint8_t)fr_random_next(&random);
        accepted += play_damaged(&p, &zone, capture, size, tick);
        *byte = was;
        run_server(&p, tick);
    }
    assert_in_range(accepted, 100, TICKS - 100);
    rig_close(&p.r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_predicted_is_exactly_what_happens),
        cmocka_unit_test(also_where_speed_and_a_maximum_have_formulas),
        cmocka_unit_test(damaged_rules_and_values_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
