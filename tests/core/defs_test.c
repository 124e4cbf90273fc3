/* Definitions made in C, with no content files. */
#include "fray/fray.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct report {
    char text[2048];
} report;

static void note(void *context, const fray_problem *problem)
{
    report *r = context;
    size_t length = strlen(r->text);
    (void)snprintf(r->text + length, sizeof r->text - length, "%s: %s [%s]\n", problem->where,
                   problem->message, problem->suggestion ? problem->suggestion : "");
}

static void assert_problems(fray_catalog catalog, fray_status status, const char *expected)
{
    report r = {""};
    fray_defs *defs = NULL;
    catalog.report = note;
    catalog.report_context = &r;
    assert_int_equal(fray_defs_create(&catalog, &defs), status);
    assert_null(defs);
    assert_string_equal(r.text, expected);
}

TEST(every_problem_is_reported_with_its_place)
{
    fray_effect_def effects[3] = {fray_effect_defaults(), fray_effect_defaults(),
                                  fray_effect_defaults()};
    effects[0].amount = NAN;
    effects[1].type = FRAY_EFFECT_AURA;
    effects[1].aura = "burnnig";
    effects[2].type = FRAY_EFFECT_STUN;
    fray_ability_def ability = fray_ability_defaults();
    ability.id = "fireball";
    ability.mp_cost = -1;
    ability.effects = effects;
    ability.effect_count = 3;
    fray_aura_def auras[2] = {fray_aura_defaults(), fray_aura_defaults()};
    auras[0].id = "burning";
    auras[1].id = "Burning";
    fray_catalog catalog = fray_catalog_defaults();
    catalog.abilities = &ability;
    catalog.ability_count = 1;
    catalog.auras = auras;
    catalog.aura_count = 2;
    assert_problems(catalog, FRAY_ERROR_CONTENT,
                    "aura.Burning: there is another aura `Burning` []\n"
                    "ability.fireball.mp_cost: `mp_cost` must be at least 0, not -1 []\n"
                    "ability.fireball.effects[0].amount: `amount` must be a finite number []\n"
                    "ability.fireball.effects[1].aura: there is no aura `burnnig` [burning]\n"
                    "ability.fireball.effects[2].type: `stun` lasts, so it belongs in an aura, "
                    "which an `aura` effect applies []\n");
}

TEST(structs_not_from_their_defaults_are_refused)
{
    fray_creature_def mob = {.id = "wolf"};
    fray_catalog catalog = fray_catalog_defaults();
    catalog.mobs = &mob;
    catalog.mob_count = 1;
    assert_problems(catalog, FRAY_ERROR_ARGUMENT,
                    "mob[0]: creature was not made by its defaults function []\n");

    mob = fray_creature_defaults();
    mob.ability_count = 2;
    assert_problems(catalog, FRAY_ERROR_ARGUMENT,
                    "mob[0]: abilities has a count but no items []\n");

    mob = fray_creature_defaults();
    mob.temper = (fray_temper)99;
    assert_problems(
        catalog, FRAY_ERROR_CONTENT,
        "mob[0]: `id` is missing []\nmob[0].temper: 99 is not a value of `temper` []\n");
}

TEST(a_host_built_with_an_older_header_gets_the_new_defaults)
{
    struct older_aura {
        size_t struct_size;
        const char *id, *name, *description, *icon;
        double duration;
    } auras[2] = {{sizeof *auras, "one", .duration = 3}, {sizeof *auras, "two", .duration = 4}};
    fray_catalog catalog = fray_catalog_defaults();
    catalog.auras = (const fray_aura_def *)(const void *)auras;
    catalog.aura_count = 2;
    fray_defs *defs = NULL;
    assert_int_equal(fray_defs_create(&catalog, &defs), FRAY_OK);
    const fray_aura_def *two = fray_defs_aura(defs, fray_defs_find(defs, FRAY_KIND_AURA, "TWO"));
    assert_true(two->duration == 4 && two->max_stacks == 1 && two->dispellable);
    fray_defs_destroy(defs);
}

TEST(definitions_keep_copies)
{
    char id[] = "potion";
    fray_custom price = {"price", NULL, 12};
    fray_item_def item = fray_item_defaults();
    item.id = id;
    item.custom = &price;
    item.custom_count = 1;
    fray_catalog catalog = fray_catalog_defaults();
    catalog.items = &item;
    catalog.item_count = 1;
    fray_defs *defs = NULL;
    assert_int_equal(fray_defs_create(&catalog, &defs), FRAY_OK);
    id[0] = 'l';
    price.number = 0;
    assert_string_equal(fray_defs_name(defs, FRAY_KIND_ITEM, 1), "potion");
    assert_true(fray_defs_custom(defs, FRAY_KIND_ITEM, 1, "price")->number == 12);
    assert_null(fray_defs_custom(defs, FRAY_KIND_ITEM, 1, "weight"));
    assert_null(fray_defs_item(defs, 2));
    fray_defs_destroy(defs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_problem_is_reported_with_its_place),
        cmocka_unit_test(structs_not_from_their_defaults_are_refused),
        cmocka_unit_test(a_host_built_with_an_older_header_gets_the_new_defaults),
        cmocka_unit_test(definitions_keep_copies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
