/* What must hold of every mind, whatever players and the host do to it. */
#include "stage.h"

#include "base/memory.h"
#include "base/random.h"
#include "mind/behavior.h"

#include <stdlib.h>

enum {
    HEROES = 3,
    MOST_CREATURES = 256,
    TICKS = 1500
};

typedef struct trial {
    stage scene;
    fray_world *twin; /* loaded from a recent save, and given the same orders */
    fr_random random;
    fray_entity heroes[HEROES];
    fray_entity known[MOST_CREATURES];
    fray_behavior behaviors[MOST_CREATURES];
    int evading_ticks[MOST_CREATURES];
    uint32_t plans_seen;
} trial;

static const char *read_content(void)
{
    static char text[8192];
    FILE *file = fopen(FRAY_SOURCE_DIR "/tests/mind/chaos.toml", "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

static fray_entity draw_creature(trial *run)
{
    fray_entity entity = fray_world_next(run->scene.world, (fray_entity){0});
    for (uint32_t skip = fr_random_below(&run->random, fray_world_population(run->scene.world));
         skip > 0; skip--) {
        entity = fray_world_next(run->scene.world, entity);
    }
    return entity;
}

static fray_order draw_order(trial *run)
{
    static const struct {
        fray_order_type type;
        bool is_for_anyone;
    } kinds[] = {
        {FRAY_ORDER_ATTACK, false},     {FRAY_ORDER_ATTACK, true},
        {FRAY_ORDER_WALK_TO, false},    {FRAY_ORDER_WALK_TO, true},
        {FRAY_ORDER_CAST, false},       {FRAY_ORDER_CAST, false},
        {FRAY_ORDER_TALK, false},       {FRAY_ORDER_REPLY, false},
        {FRAY_ORDER_STOP, true},        {FRAY_ORDER_PET_ATTACK, false},
        {FRAY_ORDER_PET_FOLLOW, false}, {FRAY_ORDER_PET_STAY, false},
        {FRAY_ORDER_PET_STANCE, false}, {FRAY_ORDER_TELEPORT, true},
        {FRAY_ORDER_FLEE, true},        {FRAY_ORDER_DAMAGE, false},
        {FRAY_ORDER_SET_EMOTION, true},
    };
    static const char *const abilities[] = {"shoot",  "sweep", "call", "provoke",
                                            "scream", "lull",  "fire", "bash"};
    uint32_t kind = fr_random_below(&run->random, FR_COUNT(kinds));
    fray_order order = {.type = kinds[kind].type};
    order.actor = kinds[kind].is_for_anyone ? draw_creature(run)
                                            : run->heroes[fr_random_below(&run->random, HEROES)];
    order.target = draw_creature(run);
    order.point.x = fr_random_below(&run->random, 64) + 0.5;
    order.point.y = fr_random_below(&run->random, 14) + 0.5;
    order.value = 1 + fr_random_below(&run->random, 3);
    order.amount = order.type == FRAY_ORDER_REPLY ? 0 : fr_random_below(&run->random, 60);
    order.def = stage_def(&run->scene, FRAY_KIND_ABILITY,
                          abilities[fr_random_below(&run->random, FR_COUNT(abilities))]);
    return order;
}

static void check_transitions(trial *run)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(run->scene.world, &count);
    for (const fray_event *event = events; event < events + count; event++) {
        uint32_t index = fray_entity_index(event->target);
        if (event->type == FRAY_EVENT_BEHAVIOR && run->known[index].id == event->target.id) {
            assert_true(fr_behavior_may_follow(run->behaviors[index], (fray_behavior)event->value));
            run->behaviors[index] = (fray_behavior)event->value;
        }
    }
}

static void check_npc(trial *run, fray_entity entity, const fray_creature *npc)
{
    uint32_t index = fray_entity_index(entity);
    assert_true(index < MOST_CREATURES);
    if (run->known[index].id == entity.id) {
        assert_int_equal(npc->behavior, run->behaviors[index]);
    }
    run->known[index] = entity;
    run->behaviors[index] = npc->behavior;
    run->evading_ticks[index] = npc->flags & FRAY_IS_EVADING ? run->evading_ticks[index] + 1 : 0;
    assert_in_range(run->evading_ticks[index], 0, 101);
    if (npc->flags & (FRAY_IS_EVADING | FRAY_IS_ASLEEP)) {
        assert_int_equal(npc->combat, FRAY_COMBAT_OUT);
    }
    if (npc->combat == FRAY_COMBAT_DEAD) {
        assert_int_equal(npc->behavior, FRAY_BEHAVIOR_IDLE);
    }
    fray_explanation why = stage_explain(&run->scene, entity);
    assert_non_null(why.reason);
    run->plans_seen |= 1U << why.plan;
}

static void step_and_check(trial *run)
{
    stage_step(&run->scene);
    assert_int_equal(fray_world_step(run->twin), FRAY_OK);
    assert_int_equal(fray_world_hash(run->twin), fray_world_hash(run->scene.world));
    check_transitions(run);
    for (fray_entity entity = {0}; (entity = fray_world_next(run->scene.world, entity)).id;) {
        fray_creature creature = stage_creature(&run->scene, entity);
        if (!(creature.flags & FRAY_IS_PLAYER)) {
            check_npc(run, entity, &creature);
        }
    }
}

static void stir(trial *run)
{
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 23 == 0) {
            fray_world_destroy(run->twin);
            if (tick % 10 == 0) {
                stage_reload(&run->scene, read_content());
            }
            run->twin = stage_copy(&run->scene);
        }
        if (fr_random_below(&run->random, 3) == 0) {
            fray_order order = draw_order(run);
            stage_order(&run->scene, order);
            assert_int_equal(fray_world_submit(run->twin, &order), FRAY_OK);
        }
        step_and_check(run);
    }
}

/* Every busy state has a way out: left alone, all come to rest and fall asleep. */
static void leave_alone(trial *run)
{
    for (int i = 0; i < HEROES; i++) {
        stage_order(&run->scene, (fray_order){.type = FRAY_ORDER_DESPAWN, .actor = run->heroes[i]});
    }
    stage_run(&run->scene, 90.5);
    for (fray_entity entity = {0}; (entity = fray_world_next(run->scene.world, entity)).id;) {
        if (!(stage_creature(&run->scene, entity).flags & FRAY_IS_ASLEEP)) {
            fail_msg("one is still awake: %s", stage_explain(&run->scene, entity).reason);
        }
    }
    assert_int_equal(stage_count(&run->scene, "orc", NULL), 3);
    assert_int_equal(stage_count(&run->scene, "monk", NULL), 2);
}

static uint32_t run_trial(const char *zone, uint64_t seed)
{
    print_message("%s, seed %llu\n", zone, (unsigned long long)seed);
    trial run = {.scene = stage_open(read_content(), zone, seed), .random = {seed}};
    for (int i = 0; i < HEROES; i++) {
        run.heroes[i] = stage_player(&run.scene, "hero", 10.5 + 20 * i, 1.5);
    }
    stir(&run);
    leave_alone(&run);
    fray_world_destroy(run.twin);
    stage_close(&run.scene);
    return run.plans_seen;
}

/* FRAY_SEEDS=500 makes a long run of it. */
TEST(minds_keep_their_promises_and_survive_saving)
{
    static const char *const zones[] = {"free", "tiles", "torus"};
    const char *wanted = getenv("FRAY_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 6;
    uint32_t plans_seen = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        plans_seen |= run_trial(zones[seed % FR_COUNT(zones)], seed);
    }
    /* The trials were rough enough to call for every plan, but perhaps for the rarest. */
    assert_int_equal(plans_seen | 1U << FRAY_PLAN_DEFEND, (2U << FRAY_PLAN_REPOSITION) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minds_keep_their_promises_and_survive_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
