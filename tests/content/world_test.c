/* What worlds may hold, and what becomes of it. */
#include "content/loading.h"

TEST(every_type_of_value_reaches_its_member)
{
    const fray_defs *defs =
        clean_defs(load_text("[world]\n"
                             "tick_rate = 20.0\n"
                             "allies = { monsters = ['players'] }\n"
                             "emotions.angry.damage = 2\n"
                             "[mob.imp]\n"
                             "hp = 60\n"
                             "can_fly = true\n"
                             "temper = 'Aggressive'\n"
                             "personality = 'cautious'\n"
                             "attributes = { intellect = 12 }\n"
                             "waypoints = [[5, 5], [20, 5.5]]\n"
                             "home = [0, 1, 25, 10]\n"
                             "triggers = [{ on = 'aggro', action = 'say(\"hi\")' }]\n"));
    const fray_settings_def *settings = fray_defs_settings(defs);
    assert_int_equal(settings->tick_rate, 20);
    assert_string_equal(settings->allies[0].with[0], "players");
    assert_int_equal(settings->emotions[0].emotion, FRAY_EMOTION_ANGRY);
    assert_true(settings->emotions[0].damage == 2 && settings->emotions[0].speed == FRAY_UNSET);
    const fray_creature_def *imp = mob_named(defs, "IMP");
    assert_true(imp->hp == 60 && imp->can_fly && imp->speed == 5);
    assert_int_equal(imp->temper, FRAY_TEMPER_AGGRESSIVE);
    assert_int_equal(imp->personality->style, FRAY_STYLE_CAUTIOUS);
    assert_string_equal(imp->attributes[0].name, "intellect");
    assert_true(imp->waypoint_count == 2 && imp->waypoints[1].y == 5.5);
    assert_true(imp->home->y_min == 1 && imp->home->x_max == 25);
    assert_int_equal(imp->triggers[0].action_count, 1);
    assert_string_equal(imp->triggers[0].action[0], "say(\"hi\")");
}

TEST(a_file_in_a_folder_of_a_kind_is_one_definition)
{
    const fray_defs *defs = clean_defs(load_files(
        "w", LIST("w/Mobs/forest/Dire Wolf.toml", "abilities = ['bite']\n[aura.mange]\n",
                  "w/abilities/bite.toml", "cooldown = 2\n", "w/mobs/several.toml",
                  "[mob.rat]\n[mob.bat]\n", "w/dialogue/rat.toml", "[greeting]\ntext = 'eek'\n")));
    assert_string_equal(mob_named(defs, "dire-wolf")->abilities[0], "bite");
    assert_int_equal(fray_defs_count(defs, FRAY_KIND_MOB), 3);
    assert_true(fray_defs_find(defs, FRAY_KIND_AURA, "mange"));
    assert_string_equal(fray_defs_dialogue(defs, 1)->nodes[0].text, "eek");
}

TEST(a_folder_above_the_world_does_not_name_a_kind)
{
    assert_said(load_files("mobs/w", LIST("mobs/w/a.toml", "hp = 5\n")),
                LIST("`hp` is outside any table"));
}

TEST(definitions_keep_the_order_of_their_files)
{
    const fray_defs *defs = clean_defs(
        load_files(NULL, LIST("b.toml", "[class.a]\n", "a.toml", "[class.z]\n[class.m]\n")));
    assert_string_equal(fray_defs_id(defs, FRAY_KIND_CLASS, 1), "z");
    assert_string_equal(fray_defs_id(defs, FRAY_KIND_CLASS, 2), "m");
    assert_string_equal(fray_defs_id(defs, FRAY_KIND_CLASS, 3), "a");
}

TEST(extends_merges_tables_and_replaces_lists)
{
    const fray_defs *defs = clean_defs(load_text("[mob.cub]\n"
                                                 "extends = 'Wolf'\n"
                                                 "abilities = ['sweep']\n"
                                                 "attributes = { Strength = 1 }\n"
                                                 "personality = { flee_at = 0.5 }\n"
                                                 "[mob.wolf]\n"
                                                 "extends = 'beast'\n"
                                                 "abilities = ['strike', 'duck']\n"
                                                 "attributes = { strength = 9, agility = 7 }\n"
                                                 "personality = 'berserker'\n"
                                                 "[mob.beast]\n"
                                                 "armor = 3\n"));
    const fray_creature_def *cub = mob_named(defs, "cub");
    assert_true(cub->armor == 3 && cub->ability_count == 1 && cub->attribute_count == 2);
    assert_true(cub->attributes[0].value == 1 && cub->attributes[1].value == 7);
    assert_true(cub->personality->style == FRAY_STYLE_BERSERKER &&
                cub->personality->flee_at == 0.5);
    assert_true(mob_named(defs, "wolf")->attributes[0].value == 9);
}

TEST(custom_tables_are_free_and_inherited)
{
    const fray_defs *defs = clean_defs(
        load_text("[item.a]\n"
                  "custom = { price = 5, Price = 6, drops = [{ name = 'x' }], made = 2020-01-02 }\n"
                  "[item.b]\n"
                  "extends = 'a'\n"
                  "custom = { price = 7, rare = true }\n"));
    const fray_item_def *item = fray_defs_item(defs, 2);
    assert_int_equal(item->custom_count, 5);
    assert_true(item->custom[0].number == 7 && item->custom[1].number == 6);
    assert_string_equal(fray_defs_custom(defs, FRAY_KIND_ITEM, 2, "drops.0.name")->text, "x");
    assert_string_equal(fray_defs_custom(defs, FRAY_KIND_ITEM, 2, "made")->text, "2020-01-02");
    assert_true(fray_defs_custom(defs, FRAY_KIND_ITEM, 2, "rare")->number == 1);
}

TEST(mud_files_load_unchanged)
{
    const char *ferryman = "name = \"the ferryman\"\n"
                           "pl = 45.0\n"
                           "stamina = 20.0\n"
                           "max_stamina = 30.0\n"
                           "moves = [\"punch left\", \"sweep\"]\n"
                           "npc_name = \"ferryman\"\n"
                           "[[loot]]\n"
                           "name = \"worn pole\"\n"
                           "chance = 0.5\n"
                           "description = \"a pole, smooth with use\"\n"
                           "[[schedule]]\n"
                           "hour = 6\n"
                           "state = \"working\"\n"
                           "location = [12, 4, \"docks\"]\n";
    const char *talk = "[dialogue.ferryman.greeting]\n"
                       "text = \"crossing today?\"\n"
                       "[[dialogue.ferryman.greeting.choices]]\n"
                       "text = \"here is the fare\"\n"
                       "next_node = \"aboard\"\n"
                       "condition = \"player.has('coin') and hour < 20\"\n"
                       "action = \"take('coin')\"\n"
                       "[dialogue.ferryman.aboard]\n"
                       "text = \"mind the gap\"\n";
    const fray_defs *defs = clean_defs(
        load_files(".", LIST("mobs/ferryman.toml", ferryman, "dialogue/ferryman.toml", talk,
                             "rest.toml", "[item.coin]\n[zone.docks]\nsize = [20, 20]\n")));
    const fray_creature_def *mob = mob_named(defs, "ferryman");
    assert_true(mob->hp == 45 && mob->ep == 20 && mob->ep_max == 30 && mob->move_count == 2);
    assert_string_equal(mob->attributes[0].name, "power");
    assert_true(mob->attributes[0].value == 45 && mob->loot[0].chance == 0.5);
    assert_string_equal(mob->dialogue, "ferryman");
    assert_string_equal(mob->schedule[0].location->zone, "docks");
    fray_def pole = fray_defs_find(defs, FRAY_KIND_ITEM, mob->loot[0].item);
    assert_string_equal(fray_defs_item(defs, pole)->description, "a pole, smooth with use");
}

TEST(mud_keys_and_their_plain_names_override_each_other)
{
    const fray_defs *defs = clean_defs(load_text("[mob.a]\n"
                                                 "hp = 5\n"
                                                 "stamina = 1\n"
                                                 "[mob.b]\n"
                                                 "extends = 'a'\n"
                                                 "pl = 50\n"
                                                 "ep = 2\n"));
    assert_true(mob_named(defs, "b")->hp == 50 && mob_named(defs, "b")->ep == 2);
    assert_said(load_text("[mob.a]\nep = 1\nstamina = 2\n"),
                LIST("3:1: error: `stamina` is another name for `ep`"));
}

TEST(many_mobs_may_drop_one_named_item)
{
    const fray_content *content = load_text("[mob.a]\n"
                                            "loot = [{ name = 'Bone', description = 'dry' }]\n"
                                            "[mob.b]\n"
                                            "loot = [{ name = 'bone', description = 'dry' }]\n"
                                            "[mob.c]\n"
                                            "loot = [{ name = 'bone', description = 'wet' }]\n");
    assert_said(content,
                LIST("6:26: warning: the item `Bone` has another `description` at w.toml:2"));
    assert_int_equal(fray_defs_count(fray_content_defs(content), FRAY_KIND_ITEM), 1);
}

TEST(the_archetypes_are_built_in)
{
    static const struct {
        const char *id;
        double numbers[8];
        fray_specialty specialty;
    } rows[] = {
        {"melee", {0, 0, 0.5, 1.2, 0.5, 3, 50, 0.15}, FRAY_SPECIALTY_NONE},
        {"archer", {15, 5, 0.5, 1.5, 0.5, 3, 50, 0.2}, FRAY_SPECIALTY_NONE},
        {"caster", {22, 10, 0.4, 2.5, 0.5, 3, 50, 0}, FRAY_SPECIALTY_NONE},
        {"healer", {18, 8, 0.5, 2, 0.5, 3, 50, 0}, FRAY_SPECIALTY_HEALER},
        {"defender", {0, 0, 0.5, 1.4, 0.5, 2, 150, 0}, FRAY_SPECIALTY_DEFENDER},
        {"rogue", {0, 0, 0.5, 1, 0.3, 2, 50, 0}, FRAY_SPECIALTY_ROGUE},
    };
    const fray_defs *defs = clean_defs(load_text(""));
    for (size_t i = 0; i < COUNT(rows); i++) {
        const fray_archetype_def *def =
            fray_defs_archetype(defs, fray_defs_find(defs, FRAY_KIND_ARCHETYPE, rows[i].id));
        const double numbers[] = {
            def->preferred_distance, def->min_comfort_distance,   def->emergency_retreat_threshold,
            def->attack_cooldown,    def->attack_cooldown_jitter, def->retarget_interval,
            def->switch_threshold,   def->variety_chance};
        assert_memory_equal(numbers, rows[i].numbers, sizeof numbers);
        assert_int_equal(def->specialty, rows[i].specialty);
        assert_true(def->variety_state_count > 0 && def->use_slots);
    }
}

TEST(the_moves_are_built_in)
{
    static const struct {
        const char *id;
        double cost, share;
        const char *counters[3];
    } rows[] = {
        {"punch left", 5, 0.15, {"dodge right", "parry high"}},
        {"punch right", 5, 0.15, {"dodge left", "parry high"}},
        {"roundhouse", 8, 0.25, {"duck", "parry high", "parry low"}},
        {"sweep", 6, 0.18, {"jump", "parry low"}},
    };
    const fray_defs *defs = clean_defs(load_text(""));
    for (size_t i = 0; i < COUNT(rows); i++) {
        const fray_ability_def *move = ability_named(defs, rows[i].id);
        assert_true(move->ep_cost == rows[i].cost && move->cast_time == 3 && move->telegraph);
        assert_true(move->effects[0].amount == 0 && move->effects[0].scaling == rows[i].share);
        assert_int_equal(move->countered_by_count, rows[i].counters[2] ? 3 : 2);
        for (size_t counter = 0; counter < move->countered_by_count; counter++) {
            assert_string_equal(move->countered_by[counter], rows[i].counters[counter]);
            const fray_ability_def *defence = ability_named(defs, move->countered_by[counter]);
            assert_true(defence->ep_cost == 3 && defence->active == 0.6 &&
                        defence->recovery == 2.9);
        }
    }
}

TEST(a_world_merges_over_what_is_built_in)
{
    const fray_defs *defs = clean_defs(load_text("[ability.Strike]\n"
                                                 "cooldown = 2\n"
                                                 "[ability.jab]\n"
                                                 "extends = 'strike'\n"
                                                 "[ability.sweep]\n"
                                                 "extends = 'strike'\n"
                                                 "[world.schools]\n"
                                                 "fire = 'physical'\n"
                                                 "[mob.a]\n"
                                                 "resistances = { holy = 5 }\n"));
    const fray_ability_def *jab = ability_named(defs, "jab");
    assert_true(jab->cooldown == 2 && jab->effects[0].amount == 10 && jab->range == 0);
    assert_null(ability_named(defs, "sweep")->telegraph);
}

TEST(settings_may_be_spread_over_files)
{
    const fray_defs *defs = clean_defs(load_files(
        NULL, LIST("a.toml", "[world]\nname = 'x'\n", "b.toml", "[world]\ntick_rate = 30\n")));
    assert_string_equal(fray_defs_settings(defs)->name, "x");
    assert_int_equal(fray_defs_settings(defs)->tick_rate, 30);
    assert_said(load_files(NULL, LIST("a.toml", "[world]\nname = 'x'\n", "b.toml",
                                      "[world]\nname = 'y'\n")),
                LIST("b.toml:2:1: error: `name` is already set at a.toml:2"));
}

TEST(a_zone_has_a_size_or_rows)
{
    const fray_defs *defs = clean_defs(load_text("[zone.field]\n"
                                                 "size = [40, 30]\n"
                                                 "pvp = true\n"
                                                 "[zone.cave]\n"
                                                 "extends = 'field'\n"
                                                 "rows = '''\n"
                                                 "    #.~\n"
                                                 "    ..#\n"
                                                 "'''\n"));
    assert_true(zone_named(defs, "field")->width == 40 && zone_named(defs, "field")->height == 30);
    const fray_zone_def *cave = zone_named(defs, "cave");
    assert_true(cave->pvp);
    assert_tiles(cave->tiles, cave->width, cave->height, "#.~ ..# ");
}

TEST(any_script_line_ending_and_bom_loads)
{
    const fray_defs *defs = clean_defs(load_text(
        "\xEF\xBB\xBF[mob.\"Волк\"]\r\nname = '狼'\r\n[mob.\"Épée\"]\r\nextends = 'ВОЛК'\r\n"
        "[zone.z]\r\nmovement = 'TILE'\r\nrows = '''\r\n.#\r\n#.\r\n'''\r\n"));
    assert_string_equal(mob_named(defs, "épée")->name, "狼");
    assert_tiles(zone_named(defs, "z")->tiles, 2, 2, ".# #. ");
    assert_int_equal(zone_named(defs, "z")->movement, FRAY_MOVEMENT_TILE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_of_value_reaches_its_member),
        cmocka_unit_test(a_file_in_a_folder_of_a_kind_is_one_definition),
        cmocka_unit_test(a_folder_above_the_world_does_not_name_a_kind),
        cmocka_unit_test(definitions_keep_the_order_of_their_files),
        cmocka_unit_test(extends_merges_tables_and_replaces_lists),
        cmocka_unit_test(custom_tables_are_free_and_inherited),
        cmocka_unit_test(mud_files_load_unchanged),
        cmocka_unit_test(mud_keys_and_their_plain_names_override_each_other),
        cmocka_unit_test(many_mobs_may_drop_one_named_item),
        cmocka_unit_test(the_archetypes_are_built_in),
        cmocka_unit_test(the_moves_are_built_in),
        cmocka_unit_test(a_world_merges_over_what_is_built_in),
        cmocka_unit_test(settings_may_be_spread_over_files),
        cmocka_unit_test(a_zone_has_a_size_or_rows),
        cmocka_unit_test(any_script_line_ending_and_bom_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
