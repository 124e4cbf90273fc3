/* Conditions as a host uses them: its own functions, its allocator, and the values behind a result.
 */
#include "tools/fixture.h"

#include <stdlib.h>
#include <string.h>

static const char scene[] =
    "actor = [{ id = 'hero', player = true, at = [5.5, 5.5], hp = 62.5 },\n"
    "         { id = 'wolf', name = 'Żółw', at = [9.5, 5.5], owner = 'hero' }]\n"
    "scenario.duration = 1\n"
    "zone.arena.size = [20, 20]\n"
    "item.coin = {}\n";

static const char *const names[] = {"hero", "wolf"};

static const char *market_at(size_t index)
{
    return (const char *[]){"harbour", "keep", NULL}[index];
}

static const fray_parameter price_parameters[] = {
    {"item", FRAY_PARAMETER_DEF, .kind = FRAY_KIND_ITEM},
    {"market", FRAY_PARAMETER_TEXT, .choice = market_at, .is_optional = true},
    {"buyer", FRAY_PARAMETER_CREATURE, .is_optional = true},
};
static const fray_function price = {"price", price_parameters, 3};

/* Keeps the arguments in `context`. There is no price at the keep. */
static bool answer_price(void *context, size_t function, const fray_value *arguments,
                         double *result)
{
    assert_int_equal(function, 0);
    memcpy(context, arguments, 3 * sizeof *arguments);
    *result = 2.5;
    return !arguments[1].is_given || strcmp(arguments[1].text, "keep") != 0;
}

static fray_condition_def def_for(const fixture *s, const char *text)
{
    fray_condition_def def = fray_condition_defaults();
    def.defs = s->runner.scenario->defs;
    def.text = text;
    def.names = names;
    def.name_count = 2;
    def.functions = &price;
    def.function_count = 1;
    return def;
}

static bool holds_with_prices(const fixture *s, const char *text, fray_value seen[3])
{
    fray_condition_def def = def_for(s, text);
    fray_condition *condition = NULL;
    assert_int_equal(fray_condition_create(&def, &condition, NULL), FRAY_OK);
    fray_situation situation = {s->runner.world, s->runner.actors, answer_price, seen, {0}};
    bool holds = fray_condition_holds(condition, &situation);
    fray_condition_destroy(condition);
    return holds;
}

TEST(a_host_function_gets_checked_arguments)
{
    fixture s = fixture_open(scene);
    fray_value seen[3] = {{0}};
    assert_true(holds_with_prices(&s, "price('Coin', buyer=wolf) * 2 == 5", seen));
    assert_int_equal(seen[0].def, fray_defs_find(s.runner.scenario->defs, FRAY_KIND_ITEM, "coin"));
    assert_false(seen[1].is_given);
    assert_int_equal(seen[2].creature.id, fixture_actor(&s, "wolf").id);
    assert_true(holds_with_prices(&s, "price('coin', 'KEEP') == None", seen));

    fray_condition_def def = def_for(&s, "price('coin', 'harbor')");
    fray_condition *condition = NULL;
    fray_condition_error error;
    assert_int_equal(fray_condition_create(&def, &condition, &error), FRAY_ERROR_CONTENT);
    assert_string_equal(error.message, "there is no market `harbor`");
    assert_string_equal(error.suggestion, "harbour");
    fixture_close(&s);
}

static void assert_described(const fixture *s, const char *text, size_t capacity,
                             const char *values)
{
    fray_condition *condition = fixture_compile(s, text, NULL);
    fray_situation situation = {.world = s->runner.world, .creatures = s->runner.actors};
    char written[256];
    fray_condition_describe(condition, &situation, written, capacity);
    assert_string_equal(written, values);
    fray_condition_destroy(condition);
}

TEST(the_values_that_it_reads_are_listed_once)
{
    fixture s = fixture_open(scene);
    assert_described(&s, "hero.hp < 5 and hero.hp > 1 and hero.target == wolf", 256,
                     "hero.hp = 62.5, hero.target = None");
    assert_described(&s, "abs(hero.x - wolf.x) < 1 or (wolf.owner).alive or wolf.owner", 256,
                     "hero.x = 5.5, wolf.x = 9.5, (wolf.owner).alive = True, wolf.owner = hero");
    assert_described(&s, "hero.count('coin') or wolf.emotion == 'sad'", 256,
                     "hero.count('coin') = 0, wolf.emotion = 'calm'");
    assert_described(&s, "wolf.name", 17, "wolf.name = 'Ż");
    fixture_close(&s);
}

/* Fails once `*context` allocations have been granted. */
static void *ration(void *context, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return (*(int *)context)-- > 0 ? realloc(block, new_size) : NULL;
}

TEST(a_want_of_memory_is_reported_and_running_needs_none)
{
    fixture s = fixture_open(scene);
    char text[4000] = "";
    for (char *end = text; end < text + sizeof text - 40;) {
        end = stpcpy(end, "hero.has('coin') or ");
    }
    stpcpy(text + strlen(text), "wolf.alive");
    fray_condition *condition = NULL;
    int granted = 0;
    int left = 0;
    for (; !condition; granted++) {
        fray_condition_def def = def_for(&s, text);
        left = granted;
        def.allocator = (fray_allocator){ration, &left};
        fray_status status = fray_condition_create(&def, &condition, NULL);
        assert_int_equal(status, condition ? FRAY_OK : FRAY_ERROR_MEMORY);
    }
    assert_true(granted > 2);
    fray_situation situation = {.world = s.runner.world, .creatures = s.runner.actors};
    assert_true(fray_condition_holds(condition, &situation));
    assert_int_equal(left, 0);
    fray_condition_destroy(condition);
    fixture_close(&s);
}

TEST(misuse_is_refused)
{
    fixture s = fixture_open(scene);
    fixture other = fixture_open(scene);
    fray_condition *condition = NULL;
    fray_condition_def def = def_for(&s, NULL);
    assert_int_equal(fray_condition_create(&def, &condition, NULL), FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_condition_create(NULL, &condition, NULL), FRAY_ERROR_ARGUMENT);
    def = def_for(&s, "True");
    def.functions = &(fray_function){"wide", price_parameters, FRAY_MAX_PARAMETERS + 1};
    assert_int_equal(fray_condition_create(&def, &condition, NULL), FRAY_ERROR_ARGUMENT);

    condition = fixture_compile(&s, "True", NULL);
    fray_situation elsewhere = {.world = other.runner.world, .creatures = other.runner.actors};
    assert_false(fray_condition_holds(condition, &elsewhere));
    assert_false(fray_condition_holds(condition, &(fray_situation){.world = s.runner.world}));
    assert_false(fray_condition_holds(condition, NULL));
    fray_condition_destroy(condition);
    fixture_close(&other);
    fixture_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_function_gets_checked_arguments),
        cmocka_unit_test(the_values_that_it_reads_are_listed_once),
        cmocka_unit_test(a_want_of_memory_is_reported_and_running_needs_none),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
