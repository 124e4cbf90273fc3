/* What is recorded plays again, and what was changed since is named by its tick. */
#include "record/fixture.h"

#include "memory/heap.h"

static replay_result assert_matches(const char *path, uint64_t ticks, uint64_t hash)
{
    replay_result result = replay_verify(path);
    assert_string_equal(result.cause, "");
    assert_int_equal(result.verdict, REPLAY_MATCHES);
    assert_int_equal(result.ticks, ticks);
    assert_int_equal(result.last_hash, hash);
    assert_true(result.has_ending);
    return result;
}

static replay_result finish_and_match(fixture *s, const char *path)
{
    uint64_t ticks = fray_world_tick(s->world);
    uint64_t hash = fray_world_hash(s->world);
    assert_true(fixture_finish(s));
    return assert_matches(path, ticks, hash);
}

TEST(a_fight_with_a_reload_plays_again)
{
    const char *path = scratch_path("fight");
    replay_result result = assert_matches(path, 60, fixture_fight(path, 60));
    assert_int_equal(result.orders, 1);
    assert_int_equal(result.arrivals, 3);
    assert_int_equal(result.reloads, 1);
    assert_int_equal(result.keyframes, 7); /* after ticks 0, 10, 15, 25, 35, 45 and 55 */
}

TEST(recording_changes_nothing)
{
    assert_int_equal(fixture_fight(scratch_path("same"), 60), fixture_fight(NULL, 60));
}

TEST(reloads_may_follow_each_other_and_waiting_orders)
{
    static const char *const changes[] = {"mob.wolf.hp=500", "item.gem.name=Ruby"};
    const char *path = scratch_path("reloads");
    fixture s;
    fixture_start(&s, fixture_options(path), NULL);
    fray_def gem = fray_defs_find(fray_world_defs(s.world), FRAY_KIND_ITEM, "gem");
    fixture_order(&s, (fray_order){FRAY_ORDER_GIVE, .actor = s.hero, .def = gem, .value = 2});
    fixture_reload(&s, &changes[0]);
    fixture_reload(&s, &changes[1]);
    fixture_run(&s, 10);
    fixture_reload(&s, NULL);
    assert_int_equal(finish_and_match(&s, path).reloads, 3);
}

static void bring_back(fixture *s, fray_entity *entity)
{
    fray_buffer saved = {0};
    assert_int_equal(fray_character_save(s->world, *entity, &saved), FRAY_OK);
    fixture_order(s, (fray_order){FRAY_ORDER_DESPAWN, .actor = *entity});
    fixture_run(s, 2);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.character = saved.data;
    spawn.character_size = saved.size - 1;
    assert_int_equal(recorder_spawn(s->recording, s->world, &spawn, NULL), FRAY_ERROR_CORRUPT);
    spawn.character_size = saved.size;
    assert_int_equal(recorder_spawn(s->recording, s->world, &spawn, entity), FRAY_OK);
    fray_buffer_free(&saved);
}

TEST(every_part_of_an_arrival_and_an_order_is_kept)
{
    const char *path = scratch_path("arrivals");
    fixture s;
    fixture_start(&s, fixture_options(path), NULL);
    fixture_order(&s,
                  (fray_order){FRAY_ORDER_SET_FLAG, .actor = s.hero, .name = "met", .value = -3});
    fixture_order(
        &s, (fray_order){FRAY_ORDER_ADD_STAT, .actor = s.hero, .name = "armor", .amount = 0.1});
    fixture_order(&s, (fray_order){FRAY_ORDER_INPUT, .id = 4, .flags = FRAY_ORDER_SPRINT,
                                   .sequence = 9, .actor = s.hero, .point = {0.3, -0.7}});
    assert_int_equal(recorder_submit(s.recording, s.world, &(fray_order){0}), FRAY_ERROR_ARGUMENT);
    fixture_run(&s, 3);
    bring_back(&s, &s.hero);
    fray_spawn spawn = fray_spawn_defaults();
    spawn.name = "Fang";
    spawn.group = "pack";
    spawn.role = FRAY_ROLE_SUPPORT;
    spawn.home = &(fray_rect){1, 2, 13, 14};
    assert_int_equal(recorder_spawn(s.recording, s.world, &spawn, NULL), FRAY_OK);
    spawn.owner = s.hero;
    spawn.stance = FRAY_STANCE_AGGRESSIVE;
    assert_int_equal(recorder_spawn(s.recording, s.world, &spawn, NULL), FRAY_OK);
    fixture_run(&s, 30);
    assert_int_equal(finish_and_match(&s, path).arrivals, 6);
}

/* A host whose answers nothing in the world could foretell. */
typedef struct moody_host {
    fixture s;
    int attacks, drops, requests, actions, phases;
} moody_host;

static void resolve_attack(void *context, fray_world *world, fray_attack *attack)
{
    (void)world;
    moody_host *host = context;
    host->attacks++;
    attack->amount = 11.3 * host->attacks;
    attack->hits = host->attacks != 2;
    attack->is_critical = host->attacks == 3;
    attack->damage_type = FRAY_DAMAGE_TRUE;
    attack->sound = "clang";
    fixture_order(&host->s, (fray_order){FRAY_ORDER_SET_FLAG, .actor = host->s.hero,
                                         .name = "blows", .value = host->attacks});
}

static void resolve_drops(void *context, fray_world *world, fray_drops *drops)
{
    moody_host *host = context;
    host->drops++;
    fray_def gem = fray_defs_find(fray_world_defs(world), FRAY_KIND_ITEM, "gem");
    drops->drops[drops->count++] = (fray_drop){gem, 5};
}

static bool allow_action(void *context, fray_world *world, const fray_action *action)
{
    (void)world;
    (void)action;
    moody_host *host = context;
    return host->requests++ > 0;
}

static void run_action(void *context, fray_world *world, const fray_action *action)
{
    (void)world;
    moody_host *host = context;
    host->actions++;
    fixture_order(&host->s,
                  (fray_order){FRAY_ORDER_TELEPORT, .actor = action->subject, .point = {8, 8}});
}

static void phase_done(void *context, fray_phase phase)
{
    moody_host *host = context;
    if (phase == FRAY_PHASE_MOVEMENT && host->phases++ == 0) {
        fixture_order(&host->s, (fray_order){FRAY_ORDER_SET_TILE, .point = {20, 20},
                                             .value = FRAY_TILE_WALL});
    }
}

static void fixture_with_host(const char *path)
{
    moody_host mood = {0};
    fixture *s = &mood.s;
    const fray_host host = {.struct_size = sizeof host,
                            .context = &mood,
                            .resolve_attack = resolve_attack,
                            .resolve_drops = resolve_drops,
                            .allow_action = allow_action,
                            .run_action = run_action,
                            .phase_done = phase_done};
    fixture_start(s, fixture_options(path), &host);
    for (int attempt = 0; attempt < 2; attempt++) {
        fixture_order(s, (fray_order){FRAY_ORDER_TALK, .actor = s->hero, .target = s->priest});
        fixture_run(s, 1);
        fixture_order(s, (fray_order){FRAY_ORDER_REPLY, .actor = s->hero, .value = 1});
        fixture_run(s, 1);
    }
    fixture_run(s, 1);
    fixture_order(s, (fray_order){FRAY_ORDER_ATTACK, .actor = s->hero, .target = s->wolf});
    fixture_run(s, 150);
    assert_true(mood.attacks > 3 && mood.drops == 1 && mood.requests == 2 && mood.actions == 1);
    assert_int_equal(finish_and_match(s, path).answers, mood.attacks + 5);
}

/* It refuses twice, and so gives answers that the engine would not. */
static void pick_reluctantly(int *calls, fray_pick *pick)
{
    pick->chosen = (*calls)++ < 2 ? FRAY_PICK_NONE : pick->chosen;
}

static void pick_target(void *context, fray_world *world, fray_pick *pick)
{
    (void)world;
    pick_reluctantly(&((int *)context)[0], pick);
}

static void pick_ability(void *context, fray_world *world, fray_pick *pick)
{
    (void)world;
    pick_reluctantly(&((int *)context)[1], pick);
}

TEST(the_picks_of_a_host_play_again_without_it)
{
    const char *path = scratch_path("picks");
    int calls[2] = {0};
    const fray_host host = {.struct_size = sizeof host,
                            .context = calls,
                            .pick_target = pick_target,
                            .pick_ability = pick_ability};
    fixture s = {0};
    fixture_start(&s, fixture_options(path), &host);
    fixture_order(&s,
                  (fray_order){FRAY_ORDER_DAMAGE, .actor = s.hero, .target = s.wolf, .amount = 1});
    fixture_run(&s, 100);
    assert_true(calls[0] > 2 && calls[1] > 2);
    assert_int_equal(finish_and_match(&s, path).answers, calls[0] + calls[1]);
}

static bool is_tick(const Fray__Entry *entry, uint64_t tick)
{
    return entry->body_case == FRAY__ENTRY__BODY_TICK && entry->tick->tick == tick;
}

static bool allow_the_first_request(Fray__Entry *entry)
{
    if (is_tick(entry, 2)) {
        entry->tick->answers[0]->is_allowed = true;
    }
    return true;
}

TEST(the_answers_of_a_host_play_again_without_it)
{
    const char *path = scratch_path("host");
    const char *changed = scratch_path("other-host");
    fixture_with_host(path);
    file_rewrite(path, changed, allow_the_first_request);
    assert_string_equal(replay_verify(changed).cause,
                        "first differs at tick 2: the world asks its host other questions than "
                        "were answered");
}

static bool change_a_hash(Fray__Entry *entry)
{
    if (is_tick(entry, 33)) {
        entry->tick->hash ^= 1;
    }
    return true;
}

static bool drop_a_tick(Fray__Entry *entry)
{
    return !is_tick(entry, 21);
}

static bool drop_the_order(Fray__Entry *entry)
{
    return entry->body_case != FRAY__ENTRY__BODY_ORDER;
}

static bool make_the_order_hurt(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_ORDER) {
        entry->order->type = FRAY_ORDER_DAMAGE;
        entry->order->amount = 7;
        entry->order->value = FRAY_DAMAGE_TRUE;
    }
    return true;
}

static bool spoil_the_order(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_ORDER) {
        entry->order->type = 99;
    }
    return true;
}

static bool spoil_the_arrivals(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_ARRIVAL) {
        entry->arrival->def = 99;
    }
    return true;
}

static bool change_the_seed(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_HEADING) {
        entry->heading->seed++;
    }
    return true;
}

static bool spoil_a_keyframe(Fray__Entry *entry)
{
    if (entry->body_case == FRAY__ENTRY__BODY_KEYFRAME && entry->keyframe->tick == 25) {
        entry->keyframe->world.data[40] ^= 1;
    }
    return true;
}

TEST(the_first_tick_that_differs_is_named)
{
    static const struct {
        bool (*edit)(Fray__Entry *entry);
        uint64_t tick;
        const char *cause;
    } cases[] = {
        {change_a_hash, 33, "first differs at tick 33: the hash is "},
        {drop_a_tick, 21, "it is not in the recording"},
        {drop_the_order, 6, "the hash is "},
        {make_the_order_hurt, 6, "is `damage` of 7 for Wolf, but was "},
        {spoil_the_order, 6, "does not accept an order"},
        {spoil_the_arrivals, 1, "does not arrive"},
        {change_the_seed, 0, "the hash is "},
        {spoil_a_keyframe, 25, "its keyframe does not load"},
    };
    const char *path = scratch_path("true");
    const char *changed = scratch_path("changed");
    fixture_fight(path, 40);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_rewrite(path, changed, cases[i].edit);
        replay_result result = replay_verify(changed);
        assert_says(result.cause, cases[i].cause);
        assert_int_equal(result.verdict, REPLAY_DIFFERS);
        assert_int_equal(result.differing_tick, cases[i].tick);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fight_with_a_reload_plays_again),
        cmocka_unit_test(recording_changes_nothing),
        cmocka_unit_test(reloads_may_follow_each_other_and_waiting_orders),
        cmocka_unit_test(every_part_of_an_arrival_and_an_order_is_kept),
        cmocka_unit_test(the_picks_of_a_host_play_again_without_it),
        cmocka_unit_test(the_answers_of_a_host_play_again_without_it),
        cmocka_unit_test(the_first_tick_that_differs_is_named),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
