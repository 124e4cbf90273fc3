/* What the schema alone cannot check or work out about creatures, archetypes and dialogue. */
#include "schema/builder.h"

void fr_link_archetype(fr_builder *builder, void *given, void *compiled)
{
    const fr_archetype *archetype = compiled;
    (void)given;
    for (size_t i = 0; i < archetype->variety_state_count; i++) {
        fray_maneuver move = archetype->variety_states[i];
        if (move == FRAY_MANEUVER_NONE || move == FRAY_MANEUVER_FLEE) {
            fr_report_problem(builder, "variety_states",
                              "a variety move is `orbit`, `flank` or `strafe`");
        }
    }
}

void fr_link_loot(fr_builder *builder, void *given, void *compiled)
{
    const fray_loot_def *def = given;
    fr_loot *loot = compiled;
    if (!def->item == !def->one_of_count) {
        fr_report_problem(builder, NULL, "this loot needs `item`, or else `one_of`");
    }
    if (loot->max_count == FRAY_UNSET) {
        loot->max_count = loot->min_count > 0 ? loot->min_count : 1;
    }
    if (loot->max_count < loot->min_count) {
        fr_report_problem(builder, "max_count", "`max_count` is less than `min_count`");
    }
}

void fr_link_possession(fr_builder *builder, void *given, void *compiled)
{
    const fr_possession *possession = compiled;
    const fray_item_def *item = fray_defs_item(builder->defs, possession->item);
    (void)given;
    if (possession->equipped && item && !item->slot) {
        fr_report_problem(builder, "equipped", "`%s` has no `slot` to be equipped in", item->id);
    }
}

static void link_pools(fr_builder *builder, const fray_creature_def *def, fr_creature *creature,
                       fr_fixed *stats)
{
    const struct {
        const char *key;
        double start, max, regen, usual;
    } pools[] = {
        [FRAY_POOL_HP] = {"hp", def->hp, def->hp_max, def->hp_regen, 100},
        [FRAY_POOL_MP] = {"mp", def->mp, def->mp_max, def->mp_regen, 50},
        [FRAY_POOL_EP] = {"ep", def->ep, def->ep_max, def->ep_regen, 100},
    };
    for (size_t i = 0; i < FR_COUNT(pools); i++) {
        double max = pools[i].max >= 0 ? pools[i].max : pools[i].start;
        max = max >= 0 ? max : pools[i].usual;
        if (pools[i].start > max) {
            fr_report_problem(builder, pools[i].key, "`%s` is more than `%s_max`", pools[i].key,
                              pools[i].key);
        }
        creature->start[i] = fr_fixed_from(pools[i].start >= 0 ? pools[i].start : max);
        stats[FR_STAT_HP_MAX + i] = fr_fixed_from(max);
        stats[FR_STAT_HP_REGEN + i] = fr_fixed_from(pools[i].regen);
    }
}

static void link_resources(const fray_defs *defs, fr_creature *creature, fr_fixed *stats)
{
    creature->pools = (1U << FR_BUILT_IN_POOLS) - 1;
    for (size_t i = 0; i < creature->resource_count; i++) {
        fray_def number = creature->resources[i];
        if (number > 0 && number <= FRAY_MAX_RESOURCES) {
            const fr_resource *resource = fr_defs_resource(defs, number);
            uint32_t pool = FRAY_POOL_EP + number;
            creature->pools |= 1U << pool;
            creature->start[pool] = resource->start;
            stats[defs->pool_stats[pool].max] = resource->max;
            stats[defs->pool_stats[pool].regen] = resource->regen;
        }
    }
}

static void link_named_stats(fr_builder *builder, const fray_creature_def *def, fr_fixed *stats)
{
    const fray_defs *defs = builder->defs;
    fr_builder_enter(builder, "attributes", 0);
    for (size_t i = 0; i < def->attribute_count; i++) {
        const char *name = def->attributes[i].name;
        uint32_t stat = fr_id_find(&defs->stats, name);
        if (stat >= FR_STAT_BUILT_IN_COUNT && stat < fr_defs_resistance(defs, 0)) {
            stats[stat] = fr_fixed_from(def->attributes[i].value);
        } else if (stat != FR_NO_ID) {
            fr_report_problem(builder, name, "`%s` is a stat already, and cannot be an attribute",
                              name);
        }
    }
    fr_builder_leave(builder);
    fr_builder_enter(builder, "resistances", 0);
    for (size_t i = 0; i < def->resistance_count; i++) {
        const char *name = def->resistances[i].name;
        uint32_t school = fr_builder_find(builder, name, &defs->schools, "school", name);
        if (school != FR_NO_ID) {
            stats[fr_defs_resistance(defs, school)] = fr_fixed_from(def->resistances[i].value);
        }
    }
    fr_builder_leave(builder);
}

static void link_stats(fr_builder *builder, const fray_creature_def *def, fr_creature *creature)
{
    fray_defs *defs = builder->defs;
    fr_fixed *stats = fr_store_allocate(&defs->store, defs->stats.names.count, sizeof *stats);
    if (!stats) {
        return;
    }
    link_pools(builder, def, creature, stats);
    stats[FR_STAT_ARMOR] = fr_fixed_from(def->armor);
    stats[FR_STAT_MAGIC_RESIST] = fr_fixed_from(def->magic_resist);
    stats[FR_STAT_SPEED] = fr_fixed_from(def->speed);
    stats[FR_STAT_SPEED_MULTIPLIER] = fr_fixed_from(def->speed_multiplier);
    stats[FR_STAT_ACCURACY] = fr_fixed_from(def->accuracy);
    stats[FR_STAT_CRIT_CHANCE] = fr_fixed_from(def->crit_chance);
    stats[FR_STAT_CRIT_MULTIPLIER] = fr_fixed_from(def->crit_multiplier);
    link_resources(defs, creature, stats);
    link_named_stats(builder, def, stats);
    fr_builder_derive_stats(builder, def, creature, stats);
    creature->stats = stats;
}

static size_t append_new(fray_def *all, size_t count, const fray_def *more, size_t more_count)
{
    for (size_t i = 0; i < more_count; i++) {
        size_t at = 0;
        while (at < count && all[at] != more[i]) {
            at++;
        }
        if (at == count && more[i]) {
            all[count++] = more[i];
        }
    }
    return count;
}

static fray_def default_attack(const fray_defs *defs, const fray_def *abilities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const fr_ability *ability = fr_defs_ability(defs, abilities[i]);
        if (ability->target == FRAY_TARGET_ENEMY ||
            (ability->target != FRAY_TARGET_ALLY && ability->harms)) {
            return abilities[i];
        }
    }
    return count > 0 ? abilities[0] : 0;
}

static void link_abilities(fr_builder *builder, fr_creature *creature)
{
    size_t room = creature->ability_count + creature->move_count + 1;
    fray_def *all = fr_store_allocate(&builder->defs->store, room, sizeof *all);
    if (!all) {
        return;
    }
    size_t count = append_new(all, 0, creature->abilities, creature->ability_count);
    count = append_new(all, count, creature->moves, creature->move_count);
    count = append_new(all, count, &creature->attack, 1);
    creature->abilities = all;
    creature->ability_count = count;
    if (!creature->attack) {
        creature->attack = default_attack(builder->defs, all, count);
    }
}

static void check_schedule(fr_builder *builder, const fr_creature *creature)
{
    fr_builder_enter(builder, "schedule", 0);
    for (size_t i = 0; i < creature->schedule_count; i++) {
        fr_builder_enter(builder, NULL, i);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (creature->schedule[earlier].hour == creature->schedule[i].hour) {
                fr_report_problem(builder, "hour", "an earlier entry begins at the same hour");
                break;
            }
        }
        fr_builder_leave(builder);
    }
    fr_builder_leave(builder);
}

static void check_flags(fr_builder *builder, const fr_creature *creature)
{
    fr_builder_enter(builder, "flags", 0);
    for (size_t i = 0; i < creature->flag_count; i++) {
        if (creature->flags[i].value % FR_ONE != 0) {
            fr_report_problem(builder, creature->flags[i].name, "a flag is a whole number");
        }
    }
    fr_builder_leave(builder);
}

static void check_unlocks(fr_builder *builder, const fray_creature_def *def,
                          const fr_creature *creature)
{
    fr_builder_enter(builder, "unlocks", 0);
    for (size_t i = 0; i < creature->unlock_count; i++) {
        if (fr_list_has((fr_number_list){creature->abilities, creature->ability_count},
                        creature->unlocks[i].ability)) {
            fr_report_problem(builder, def->unlocks[i].ability, "it knows `%s` from the start",
                              def->unlocks[i].ability);
        }
    }
    fr_builder_leave(builder);
}

static void link_mind(fr_builder *builder, fr_creature *creature)
{
    const fray_defs *defs = builder->defs;
    const fr_archetype *archetypes = defs->tables[FRAY_KIND_ARCHETYPE].compiled;
    if (!creature->archetype) {
        creature->archetype = fray_defs_find(defs, FRAY_KIND_ARCHETYPE, "melee");
    }
    creature->tactics = creature->archetype
                            ? &archetypes[creature->archetype - 1]
                            : fr_builder_convert_defaults(builder, &fr_archetype_schema);
    if (!creature->personality) {
        creature->personality = fr_builder_convert_defaults(builder, &fr_personality_schema);
    }
    check_schedule(builder, creature);
}

void fr_link_creature(fr_builder *builder, void *given, void *compiled)
{
    const fray_creature_def *def = given;
    fr_creature *creature = compiled;
    bool is_blank = builder->kind == FRAY_KIND_WORLD;
    creature->kind = is_blank ? FRAY_KIND_CLASS : builder->kind;
    creature->number = is_blank ? 0 : (fray_def)builder->index + 1;
    creature->name = fray_defs_name(builder->defs, creature->kind, creature->number);
    creature->can_fly |= creature->flying;
    creature->faction_number = fr_id_find(&builder->defs->factions, def->faction);
    if (creature->defeat == FRAY_DEFEAT_DEFAULT) {
        creature->defeat = fr_defs_settings(builder->defs)->defeat;
    }
    for (size_t i = 0; i < def->immune_count; i++) {
        if (fr_choice_name(fr_effect_type_choices, (int)def->immune[i])) {
            creature->immunities |= FR_EFFECT_BIT(def->immune[i]);
        }
    }
    link_stats(builder, def, creature);
    link_abilities(builder, creature);
    link_mind(builder, creature);
    check_flags(builder, creature);
    check_unlocks(builder, def, creature);
}

static void link_choices(fr_builder *builder, const fr_id_table *ids, const fray_node_def *def,
                         const fr_node *node)
{
    fr_builder_enter(builder, def->id, 0);
    fr_builder_enter(builder, "choices", 0);
    for (size_t i = 0; i < node->choice_count; i++) {
        fr_builder_enter(builder, NULL, i);
        uint32_t next =
            fr_builder_find(builder, "next_node", ids, "node", def->choices[i].next_node);
        ((fr_choice *)node->choices)[i].next = next == FR_NO_ID ? -1 : (int32_t)next;
        fr_builder_leave(builder);
    }
    fr_builder_leave(builder);
    fr_builder_leave(builder);
}

static bool has_quests(const fr_node *node)
{
    bool has_any = false;
    for (const fr_choice *choice = node->choices;
         choice && choice < node->choices + node->choice_count; choice++) {
        for (size_t i = 0; i < choice->action_count; i++) {
            has_any |= fr_action_quest_mark(choice->action[i]) != FRAY_MARK_NONE;
        }
    }
    return has_any;
}

void fr_link_dialogue(fr_builder *builder, void *given, void *compiled)
{
    const fray_dialogue_def *def = given;
    fr_dialogue *dialogue = compiled;
    fr_id_table ids = {0};
    for (size_t i = 0; i < dialogue->node_count; i++) {
        fr_id_add(&ids, &builder->defs->store, def->nodes[i].id ? def->nodes[i].id : "");
    }
    dialogue->greeting = (int32_t)fr_id_find(&ids, "greeting");
    if (dialogue->greeting < 0) {
        fr_report_problem(builder, NULL, "a dialogue needs a node called `greeting` to start at");
    }
    for (size_t i = 0; i < dialogue->node_count; i++) {
        link_choices(builder, &ids, &def->nodes[i], &dialogue->nodes[i]);
        dialogue->has_quests |= has_quests(&dialogue->nodes[i]);
    }
}
