/* The rules' bytes against the schema: every key arrives, and no effect is taken for another. */
#include "predict/rig.h"

#include "predict/rules.h"
#include "schema/field.h"

static fray_status read_rules(rig *r, fray_defs **defs)
{
    fr_rules_header header;
    *defs = NULL;
    return fr_rules_read(&r->def, &header, defs);
}

static void write_rules(rig *r)
{
    r->def.rules_size = fray_prediction_rules(r->world, r->rules, sizeof r->rules);
}

/* Gives each key that is a number or a time a value of its own, or checks that it has that. */
static size_t mark_numbers(const fr_schema *schema, const void *compiled, bool is_checking)
{
    size_t count = 0;
    for (size_t i = 0; i < schema->info.field_count; i++) {
        const fr_field *field = &schema->fields[i];
        if (field->is_converted &&
            (field->info.type == FRAY_FIELD_NUMBER || field->info.type == FRAY_FIELD_SECONDS)) {
            int64_t *member = (int64_t *)((char *)compiled + field->to);
            int64_t mark = fr_fixed_from(field->info.max) - (int64_t)++count;
            *member = is_checking ? *member : mark;
            assert_int_equal(*member, mark);
        }
    }
    return count;
}

TEST(every_number_of_an_ability_an_aura_and_the_settings_arrives)
{
    rig *r = rig_create((rig_options){0});
    fray_defs *predicted = NULL;
    for (int is_checking = 0; is_checking <= 1; is_checking++) {
        const fray_defs *defs = is_checking ? predicted : fray_world_defs(r->world);
        assert_true(mark_numbers(&fr_ability_schema, fr_defs_ability(defs, 1), is_checking) > 0);
        assert_true(mark_numbers(&fr_aura_schema, fr_defs_aura(defs, 1), is_checking) > 0);
        assert_true(mark_numbers(&fr_settings_schema, fr_defs_settings(defs), is_checking) > 0);
        if (!is_checking) {
            write_rules(r);
            assert_int_equal(read_rules(r, &predicted), FRAY_OK);
        }
    }
    fray_defs_destroy(predicted);
    rig_destroy(r);
}

static fr_effect *first_effect_of(rig *r, fray_def aura)
{
    return (fr_effect *)fr_defs_aura(fray_world_defs(r->world), aura)->effects;
}

TEST(an_effect_that_is_not_predicted_is_left_out)
{
    rig *r = rig_create((rig_options){0});
    fray_def roll = rig_find(r, FRAY_KIND_ABILITY, "roll");
    fr_effect *effect = (fr_effect *)fr_defs_ability(fray_world_defs(r->world), roll)->effects;
    for (fray_effect_type type = 0; type < 32; type++) {
        if (!(FR_EFFECT_BIT(type) & FR_EFFECTS_WITH(FR_PREDICTED))) {
            fray_defs *predicted = NULL;
            effect->type = type;
            write_rules(r);
            assert_int_equal(read_rules(r, &predicted), FRAY_OK);
            assert_int_equal(fr_defs_ability(predicted, roll)->effect_count, 0);
            fray_defs_destroy(predicted);
        }
    }
    rig_destroy(r);
}

TEST(rules_with_an_unknown_or_misplaced_effect_are_refused)
{
    rig *r = rig_create((rig_options){0});
    uint8_t with_stun[sizeof r->rules];
    memcpy(with_stun, r->rules, sizeof with_stun);
    first_effect_of(r, rig_find(r, FRAY_KIND_AURA, "daze"))->type = FRAY_EFFECT_ROOT;
    write_rules(r);
    size_t at = 0;
    while (r->rules[at] == with_stun[at]) {
        at++;
    }
    /* These take no keys, as a root takes none. A small number's bytes are eight times its value.
     */
    static const int types[] = {FRAY_EFFECT_STUN, FRAY_EFFECT_TAUNT, 31, 200};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        fray_defs *predicted = NULL;
        r->rules[at] = (uint8_t)(8 * types[i] | 0x80);
        r->rules[at + 1] = (uint8_t)(8 * types[i] >> 7);
        assert_int_equal(read_rules(r, &predicted), i == 0 ? FRAY_OK : FRAY_ERROR_CORRUPT);
        fray_defs_destroy(predicted);
    }
    rig_destroy(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_of_an_ability_an_aura_and_the_settings_arrives),
        cmocka_unit_test(an_effect_that_is_not_predicted_is_left_out),
        cmocka_unit_test(rules_with_an_unknown_or_misplaced_effect_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
