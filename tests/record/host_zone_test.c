/* Recording a zone whose host places the creatures, and answers for sight and paths. */
#include "fixture.h"
#include "record/chapter_index.h"

static const char world_text[] = "[zone.sky]\n"
                                 "movement = 'host'\n"
                                 "[class.hero]\n"
                                 "hp = 100000\n"
                                 "[mob.wolf]\n"
                                 "temper = 'aggressive'\n"
                                 "abilities = ['strike']\n";

typedef struct game {
    fray_entity pair[2]; /* the hero and the wolf */
    fray_condition *condition;
    int rays, paths, blows;
} game;

/* A replay can know these answers only from the recording. */
static bool can_see(void *context, const fray_world *world, const fray_level_query *query)
{
    (void)world;
    (void)query;
    return ++((game *)context)->rays % 4 != 0;
}

static bool can_reach(void *context, const fray_world *world, const fray_level_query *query)
{
    (void)world;
    (void)query;
    return ++((game *)context)->paths != 1;
}

/* Its condition calls can_see, which a replay will not do. */
static void resolve_attack(void *context, fray_world *world, fray_attack *attack)
{
    game *played = context;
    int rays = played->rays;
    attack->hits = fray_condition_holds(
        played->condition, &(fray_situation){.world = world, .creatures = played->pair});
    assert_true(played->rays > rays);
    played->blows++;
}

static void spawn_pair(game *played, recorder *recording, fray_world *world)
{
    for (int i = 0; i < 2; i++) {
        fray_spawn spawn = fray_spawn_defaults();
        spawn.kind = i == 0 ? FRAY_KIND_CLASS : FRAY_KIND_MOB;
        spawn.def = 1;
        spawn.is_player = i == 0;
        spawn.at = &(fray_point){-20 + 3 * i, -5};
        spawn.height = 7 + i;
        spawn.home_3d = &(fray_rect_3d){-30, -9, -10, 0, 6, 9};
        assert_int_equal(recorder_spawn(recording, world, &spawn, &played->pair[i]), FRAY_OK);
    }
}

static void play_tick(game *played, recorder *recording, fray_world *world)
{
    fray_order sway = {.type = FRAY_ORDER_PLACE,
                       .actor = played->pair[0],
                       .point = {-20, -5},
                       .facing_x = 1,
                       .facing_y = -2};
    sway.height = 7 + (float)(fray_world_tick(world) % 2) / 8;
    fray_wish wishes[2];
    assert_int_equal(recorder_submit(recording, world, &sway), FRAY_OK);
    assert_int_equal(recorder_step(recording, world), FRAY_OK);
    assert_int_equal(fray_world_wishes(world, wishes, 2), 2);
    if (wishes[1].type == FRAY_WISH_GO) {
        fray_placement there = {
            played->pair[1],  wishes[1].x + 0.5F, wishes[1].y, wishes[1].height, -1, 1,
            FRAY_ORDER_SPRINT};
        assert_int_equal(recorder_place(recording, world, &there, 1), FRAY_OK);
    }
}

static void record_fight(const char *path)
{
    recorder_options options = fixture_options(path);
    fray_content *content = NULL;
    options.content.source = fray_source_defaults();
    options.content.source.files = &(fray_file){"world.toml", world_text, sizeof world_text - 1};
    options.content.source.file_count = 1;
    assert_int_equal(fray_content_load(&options.content.source, &content), FRAY_OK);
    options.content.content = content;

    game played = {0};
    fray_condition_def question = fray_condition_defaults();
    question.defs = fray_content_defs(content);
    question.text = "hero.can_see(wolf)";
    question.names = (const char *const[]){"hero", "wolf"};
    question.name_count = 2;
    assert_int_equal(fray_condition_create(&question, &played.condition, NULL), FRAY_OK);

    fray_host host = fray_host_defaults();
    host.context = &played;
    host.can_see = can_see;
    host.can_reach = can_reach;
    host.resolve_attack = resolve_attack;
    fray_world_def def = fray_world_defaults();
    def.defs = question.defs;
    def.host = &host;
    recorder *recording = recorder_open(&options);
    fray_world *world = NULL;
    assert_int_equal(recorder_create_world(recording, &def, &world), FRAY_OK);
    spawn_pair(&played, recording, world);
    for (int tick = 0; tick < 100; tick++) {
        play_tick(&played, recording, world);
    }
    assert_true(played.blows > 1 && played.paths > 1);
    assert_true(recorder_close(recording));
    fray_world_destroy(world);
    fray_condition_destroy(played.condition);
    fray_content_destroy(content);
}

static bool drop_placements(Fray__Entry *entry)
{
    return entry->body_case != FRAY__ENTRY__BODY_PLACEMENTS;
}

TEST(placements_and_answers_are_replayed)
{
    record_fight(scratch_path("sky.frayrec"));
    replay_result result = replay_verify(scratch_path("sky.frayrec"));
    assert_int_equal(result.verdict, REPLAY_MATCHES);
    assert_int_equal(result.ticks, 100);
    assert_true(result.orders > 100 && result.keyframes > 5);

    file_rewrite(scratch_path("sky.frayrec"), scratch_path("less.frayrec"), drop_placements);
    assert_int_equal(replay_verify(scratch_path("less.frayrec")).verdict, REPLAY_DIFFERS);
}

TEST(watching_is_refused_with_the_reason)
{
    record_fight(scratch_path("unseen.frayrec"));
    chapter_index *chapters = chapter_index_open(scratch_path("unseen.frayrec"));
    assert_int_equal(chapter_index_tick_count(chapters), 0);
    assert_says(chapter_index_problem(chapters), "host zone");
    chapter_index_close(chapters);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placements_and_answers_are_replayed),
        cmocka_unit_test(watching_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, scratch_set_up, scratch_tear_down);
}
