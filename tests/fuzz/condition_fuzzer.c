/* The condition language. What compiles is asked of a world in the middle of a fight. */
#include "fuzz/fuzz.h"

#include "fray/history.h"
#include "memory/heap.h"

#include <string.h>

static const char *const names[] = {"hero", "wolf", "gone"};
static fray_entity creatures[COUNT_OF(names)];
static fray_situation situation;

static void set_scene(void)
{
    fray_world *world = fuzz_medley_after(1, 60);
    fray_history *history = NULL;
    REQUIRE(fray_history_create(NULL, &history) == FRAY_OK);
    REQUIRE(fray_history_record(history, world) == FRAY_OK);
    creatures[0] = fray_world_find_named(world, (fray_point){0}, 100, "hero", (fray_entity){0});
    creatures[1] = fray_world_next(world, (fray_entity){0});
    situation = (fray_situation){world, creatures, fray_history_call, history, {0}};
}

bool fuzz_one(const uint8_t *data, size_t size)
{
    if (situation.world == NULL) {
        set_scene();
    }
    char *text = memcpy(heap_zeroed(size + 1, 1), data, size);
    fray_condition_def def = fray_condition_defaults();
    def.defs = fuzz_medley();
    def.text = text;
    def.names = names;
    def.name_count = COUNT_OF(names);
    def.functions = fray_history_functions(&def.function_count);
    fray_condition *condition = NULL;
    fray_condition_error error;
    fray_status status = fray_condition_create(&def, &condition, &error);
    free(text);
    if (status != FRAY_OK) {
        REQUIRE(status == FRAY_ERROR_CONTENT && error.message[0] != '\0');
        REQUIRE(error.offset >= 0 && (size_t)error.offset <= size);
        return false;
    }
    char values[100];
    fray_condition_holds(condition, &situation);
    fray_condition_describe(condition, &situation, values, sizeof values);
    REQUIRE(strlen(values) < sizeof values);
    fray_condition_destroy(condition);
    return true;
}

void fuzz_sow(void)
{
    static const char *const seeds[] = {
        "hero.has('potion', 2) and hour < 20 or not wolf.alive",
        "0.2 < hero.hp_fraction <= 0.5 and hero.has_aura(\"burning\")",
        "wolf.behavior in ['chase', 'attack'] and wolf.target is not hero",
        "(gone or hero).x // 1e3 % -1_000 * +2 / 0 - 1 if True else None",
        "round(min(abs(hero.facing_x), max(time, tick, tick_rate)), 2) not in (1, 2)",
        "distance(hero, wolf) + hero.distance_to(1, y=2) + wolf.threat(hero) >= hero.speed",
        "hero.in_reach(wolf, 'bolt') == hero.can_see(wolf) != wolf.hostile(gone)",
        "hero.stat('power') - hero.base_stat('armor') + hero.fire_resist + hero.stacks('chill')",
        "hero.cooldown('ray') + hero.aura_remaining('vigour') + hero.flag('kills')",
        "hero.casting == 'ray' or hero.node is None or wolf.owner.faction == hero.name != zone",
        "hero.equipped('helm') and hero.knows('bolt') and population('imp') > hero.count('helm')",
        "events('refused', reason='range') == 1 and damage(source=hero) > first_time('death')",
    };
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        fuzz_add_seed(seeds[i], strlen(seeds[i]));
    }
}
