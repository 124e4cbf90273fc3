/* The keys and defaults of creatures, archetypes and dialogue. */
#include "base/sized.h"
#include "fray/talk.h"
#include "schema/builder.h"

enum {
    MOST_ABILITIES = 256,
    MOST_ENTRIES = 256
};

/* clang-format off */

#define GIVEN fray_archetype_def
#define COMPILED fr_archetype
static const GIVEN archetype_defaults = {
    .struct_size = sizeof(GIVEN),
    .emergency_retreat_threshold = 0.5, .retreat_time = 2.5, .retreat_cooldown = 5,
    .attack_cooldown = 1.2, .attack_cooldown_jitter = 0.5,
    .retarget_interval = 3, .switch_threshold = 50,
    .variety_chance = 0.15, .variety_range_multiplier = 1.5, .variety_time = 2,
    .use_slots = true, .unreachable_timeout = 6, .owner_leash_range = 30,
    .heal_below = 0.75, .heal_range = 20, .opener_time = 3,
};
static const fr_field archetype_fields[] = {
    ID_ROW,
    {LENGTH(preferred_distance, 0, FARTHEST, "Where it likes to fight from; 0 is melee reach.")},
    {LENGTH(min_comfort_distance, 0, FARTHEST, "It backs away from a target nearer than this.")},
    {NUMBER(emergency_retreat_threshold, 0, 1, "The share of the comfort distance within which it breaks off even a cast.")},
    {ENUM(emergency_retreat_state, maneuver, "What it does then; `none` backs away.")},
    {SECONDS(retreat_time, 0, "The longest that it backs away at a stretch.")},
    {SECONDS(retreat_cooldown, 0, "How long it then stands its ground.")},
    {SECONDS(attack_cooldown, 0, "The pause after each activation.")},
    {SECONDS(attack_cooldown_jitter, 0, "The most that is added to that pause at random.")},
    {SECONDS(retarget_interval, 0, "How often it looks for a better target; 0 is never.")},
    {NUMBER(switch_threshold, 0, LARGEST, "The lead in threat that makes it switch.")},
    {NUMBER(variety_chance, 0, 1, "How likely a variety move is to take an attack's place.")},
    {LIST(variety_states, variety_state_count, "The variety moves to choose from."), OF_ENUM(maneuver), .longest = 16},
    {NUMBER(variety_range_multiplier, 0, 100, "Variety happens only within this many times the preferred distance.")},
    {SECONDS(variety_time, 0, "How long a variety move lasts.")},
    {BOOL(use_slots, "It spreads around a shared target.")},
    {SECONDS(unreachable_timeout, 0, "When it gives up a target that it cannot get at; 0 is never.")},
    {LENGTH(owner_leash_range, 0, FARTHEST, "As a pet, how far from its owner it gives up a fight; 0 is no limit.")},
    {ENUM(specialty, specialty, "What it does beyond the planner.")},
    {NUMBER(heal_below, 0, 1, "A healer heals allies under this HP fraction.")},
    {LENGTH(heal_range, 0, FARTHEST, "How far a healer looks for them.")},
    {SECONDS(opener_time, 0, "How long a rogue tries to get behind its target.")},
    {FORMULA(target_score, 0, LARGEST, "Replaces the built-in choice of target: the enemy with the highest score wins, and 0 is never. It reads `self` and `target`."), .site = FR_SITE_ABILITY, .is_read_once = true},
    {BOOL(intercepts, "A projectile or melee blow aimed at its ward hits it instead, while it stands between them.")},
    CUSTOM_ROW,
};
const fr_schema fr_archetype_schema = {
    SCHEMA("archetype", archetype_fields, archetype_defaults, "A way of fighting."),
    SIZED, CONVERTED, .link = fr_link_archetype};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_personality_def
#define COMPILED fr_personality
static const GIVEN personality_defaults = {.struct_size = sizeof(GIVEN), .flee_at = FRAY_UNSET, .retarget_chance = 0.5};
static const fr_field personality_fields[] = {
    {ENUM(style, style, "Weights its choice of ability, and decides whether it flees.")},
    {ENUM(targeting, targeting, "How it picks a target.")},
    {NUMBER(flee_at, 0, 1, "It flees at or under this HP fraction; by default its style's, or its emotion's."), OPTIONAL},
    {NUMBER(retarget_chance, 0, 1, "How likely a rampager is to switch at each interval.")},
};
const fr_schema fr_personality_schema = {
    SCHEMA("personality", personality_fields, personality_defaults, "How an NPC chooses."),
    SIZED, CONVERTED, .info.shorthand = "style"};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_pick_def
#define COMPILED fr_pick
static const GIVEN pick_defaults = {.struct_size = sizeof(GIVEN), .weight = 1};
static const fr_field pick_fields[] = {
    {REF(item, ITEM, "What drops; left out, nothing.")},
    {NUMBER(weight, 0.000001, 1e6, "Its share of the picks.")},
};
static const fr_schema pick_schema = {
    SCHEMA("pick", pick_fields, pick_defaults, "One of the things that a loot entry picks from."),
    SIZED, CONVERTED, .info.shorthand = "item"};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_loot_def
#define COMPILED fr_loot
static const GIVEN loot_defaults = {.struct_size = sizeof(GIVEN), .chance = 1, .min_count = 1, .max_count = FRAY_UNSET};
static const fr_field loot_fields[] = {
    {REF(item, ITEM, "What drops.")},
    {LIST(one_of, one_of_count, "In place of `item`: one of these drops, picked by weight."), OF_STRUCT(pick_schema), .longest = MOST_ENTRIES},
    {NUMBER(chance, 0, 1, "How likely it is to. In a formula, `self` is the dead and `target` the credited."), OR_ROLL(chance, 0), .site = FR_SITE_ABILITY},
    {INTEGER(min_count, 0, LARGEST, "The fewest.")},
    {INTEGER(max_count, 1, LARGEST, "The most; by default `min_count`."), OPTIONAL},
    FORMULAS_ROW,
};
static const fr_schema loot_schema = {
    SCHEMA("loot", loot_fields, loot_defaults, "One independent roll for a corpse."),
    SIZED, CONVERTED, .info.shorthand = "item", .link = fr_link_loot};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_possession_def
#define COMPILED fr_possession
static const GIVEN possession_defaults = {.struct_size = sizeof(GIVEN), .count = 1};
static const fr_field possession_fields[] = {
    {REF(item, ITEM, "The item."), REQUIRED},
    {INTEGER(count, 1, LARGEST, "How many.")},
    {BOOL(equipped, "It is worn from the start.")},
};
static const fr_schema possession_schema = {
    SCHEMA("possession", possession_fields, possession_defaults, "Something that a creature starts with."),
    SIZED, CONVERTED, .info.shorthand = "item", .link = fr_link_possession};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_schedule_def
#define COMPILED fr_schedule
static const GIVEN schedule_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field schedule_fields[] = {
    {NUMBER(hour, 0, 23.999, "When it begins. It holds until the next entry does."), REQUIRED},
    {ENUM(state, behavior, "What the NPC does.")},
    {PLACE(location, fr_location_schema, "Where it teleports to.")},
    {PLACES(waypoints, waypoint_count, fr_point_schema, "What it patrols.")},
};
static const fr_schema schedule_schema = {
    SCHEMA("schedule", schedule_fields, schedule_defaults, "A part of an NPC's day."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_unlock
#define COMPILED fr_unlock
static const GIVEN unlock_defaults = {NULL, 1};
static const fr_field unlock_fields[] = {
    {REF(ability, ABILITY, "The ability."), REQUIRED},
    {INTEGER(level, 1, FRAY_MAX_LEVEL, "The level that brings it."), REQUIRED},
};
static const fr_schema unlock_schema = {
    SCHEMA("unlock", unlock_fields, unlock_defaults, "An ability and its level."),
    CONVERTED, .info.shorthand = "level"};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_shop_def
#define COMPILED fr_shop
static const GIVEN shop_defaults = {.struct_size = sizeof(GIVEN), .buys_at = 0.25};
static const fr_field shop_fields[] = {
    {REF(currency, ITEM, "What it takes and pays in."), REQUIRED},
    {LIST(sells, sell_count, "Its wares, each at its `price`. They never run out."), OF_REF(ITEM), .longest = MOST_ENTRIES},
    {NUMBER(buys_at, 0, 1, "The share of an item's `price` that it pays, rounded down; 0 buys nothing.")},
};
static const fr_schema shop_schema = {
    SCHEMA("shop", shop_fields, shop_defaults, "What an NPC sells and buys."),
    SIZED, CONVERTED, .link = fr_link_shop};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_creature_def
#define COMPILED fr_creature
static const GIVEN creature_defaults = {
    .struct_size = sizeof(GIVEN),
    .hp = FRAY_UNSET, .hp_max = FRAY_UNSET, .hp_regen = 1,
    .mp = FRAY_UNSET, .mp_max = FRAY_UNSET, .mp_regen = 2,
    .ep = FRAY_UNSET, .ep_max = FRAY_UNSET, .ep_regen = 10,
    .speed = 5, .speed_multiplier = 1, .accuracy = 1, .crit_multiplier = 2,
    .radius = 0.4, .size = 1, .step_interval = 3,
    .combat_distance = FRAY_UNSET, .respawn = FRAY_UNSET,
    .aggro_range = 8, .detection_range = 10, .leash_range = 40, .reaction_time = 0.3, .flee_time = 15,
    .level = 1,
};
static const fr_field creature_fields[] = {
    ID_ROW, NAME_ROW, DESCRIPTION_ROW, ICON_ROW,
    {KEPT(color, "The colour that a client draws it in, such as \"#a04030\"."), OF(TEXT)},
    {KEPT(hp, "Its HP at the start; by default `hp_max`, or else 100."), OF_NUMBER(0.001, LARGEST), OPTIONAL},
    {KEPT(hp_max, "By default `hp`."), OF_NUMBER(0.001, LARGEST), OPTIONAL},
    {KEPT(hp_regen, "HP a second."), OF_NUMBER(0, LARGEST)},
    {KEPT(mp, "Its MP at the start; by default `mp_max`, or else 50."), OF_NUMBER(0, LARGEST), OPTIONAL},
    {KEPT(mp_max, "By default `mp`."), OF_NUMBER(0, LARGEST), OPTIONAL},
    {KEPT(mp_regen, "MP a second."), OF_NUMBER(0, LARGEST)},
    {KEPT(ep, "Its EP (stamina) at the start; by default `ep_max`, or else 100."), OF_NUMBER(0, LARGEST), OPTIONAL},
    {KEPT(ep_max, "By default `ep`."), OF_NUMBER(0, LARGEST), OPTIONAL},
    {KEPT(ep_regen, "EP a second."), OF_NUMBER(0, LARGEST)},
    {LIST(resources, resource_count, "The world's own resources that it has."), OF_REF(RESOURCE), .longest = FRAY_MAX_RESOURCES},
    {KEPT(armor, "Resists physical damage: 100 halves it."), OF_NUMBER(-90, LARGEST)},
    {KEPT(magic_resist, "Resists magical damage likewise."), OF_NUMBER(-90, LARGEST)},
    {KEPT(speed, "Tiles a second."), OF_NUMBER(0, 200)},
    {KEPT(speed_multiplier, "What boosts add to and slows take from."), OF_NUMBER(0, 100)},
    {KEPT(accuracy, "The chance that its blows hit."), OF_NUMBER(0, 100)},
    {KEPT(crit_chance, "The chance that a blow is critical."), OF_NUMBER(0, 1)},
    {KEPT(crit_multiplier, "What a critical blow is multiplied by."), OF_NUMBER(0, 1000)},
    {KEPT_TABLE(attributes, attribute_count, "Stats of the world's own naming, such as `intellect`."), OF_STRUCT(fr_named_number_schema), .longest = MOST_ENTRIES},
    {KEPT_TABLE(resistances, resistance_count, "Resistance by school, added to armor or magic resistance."), OF_STRUCT(fr_named_number_schema), .longest = MOST_ENTRIES},
    {LENGTH(radius, 0.05, 8, "Of its body in a free zone.")},
    {INTEGER(size, 1, 16, "Tiles to a side in a tile zone.")},
    {SECONDS(step_interval, 0.1, "In a tile zone, the time between an NPC's steps outside combat.")},
    {BOOL(can_fly, "It may take off and land.")},
    {BOOL(flying, "It starts in the air.")},
    {LIST(abilities, ability_count, "What it can use."), OF_REF(ABILITY), .longest = MOST_ABILITIES},
    {LIST(moves, move_count, "Abilities that an NPC picks from at random."), OF_REF(ABILITY), .longest = MOST_ABILITIES},
    {REF(attack, ABILITY, "What an attack order repeats; by default its first ability that can be aimed at an enemy.")},
    {LENGTH(combat_distance, 0, FARTHEST, "Overrides the range of all that it aims at enemies."), OPTIONAL},
    {KEPT_LIST(immune, immune_count, "Kinds of effect that do nothing to it."), OF_ENUM(effect_type)},
    {ENUM(defeat, defeat, "What 0 HP does to it; by default as the world says.")},
    {SECONDS(respawn, 0, "The time from its death until it is back; by default as the world says."), OPTIONAL},
    {KEY(faction, "Its side; by default `monsters`, or `players` for a player."), OF(NAME)},
    {LIST(auras, aura_count, "Auras that it starts each life with."), OF_REF(AURA), .longest = MOST_ENTRIES},
    {LIST(triggers, trigger_count, "Its reactions."), OF_STRUCT(fr_trigger_schema), .longest = MOST_ENTRIES},
    {LIST(loot, loot_count, "What an NPC's corpse may hold."), OF_STRUCT(loot_schema), .longest = FRAY_MAX_DROPS},
    {LIST(inventory, inventory_count, "What it starts with."), OF_STRUCT(possession_schema), .longest = MOST_ENTRIES},
    {TABLE(flags, flag_count, "The whole numbers that its flags start at."), OF_STRUCT(fr_named_number_schema), .longest = MOST_ENTRIES},
    {REF(archetype, ARCHETYPE, "How it fights; by default `melee`.")},
    {STRUCT(personality, fr_personality_schema, "A style, or a table.")},
    {ENUM(temper, temper, "What it does on seeing an enemy.")},
    {ENUM(behavior, behavior, "Its routine.")},
    {ENUM(emotion, emotion, "The emotion that it starts in and returns to.")},
    {PLACES(waypoints, waypoint_count, fr_point_schema, "What it patrols, in a loop.")},
    {PLACE(home, fr_rect_schema, "Its home region; by default its spawner's, or where it starts.")},
    {PLACE(flee_from, fr_point_schema, "What it runs from when it flees with no enemy.")},
    {LENGTH(aggro_range, 0, FARTHEST, "An aggressive NPC attacks what it sees within this.")},
    {LENGTH(detection_range, 0, FARTHEST, "How far it notices enemies.")},
    {LENGTH(leash_range, 0, FARTHEST, "It evades past this distance from home; 0 is never.")},
    {BOOL(boss, "It resets whenever no enemy is left: pools, auras, timers, summons and all that its triggers changed.")},
    {SECONDS(reaction_time, 0, "The delay from noticing to acting.")},
    {SECONDS(flee_time, 0, "How long it flees where there was no fight.")},
    {KEY(group, "Those that share this name join each other's fights."), OF(NAME)},
    {ENUM(role, role, "Its part in its group.")},
    {ENUM(stance, stance, "Its stance as a pet; by default defensive.")},
    {LIST(schedule, schedule_count, "Its day."), OF_STRUCT(schedule_schema), .longest = MOST_ENTRIES},
    {REF(dialogue, DIALOGUE, "What it says when talked to.")},
    {STRUCT(shop, shop_schema, "Makes an NPC a merchant.")},
    {BOOL(bank, "Players can use their bank at this NPC.")},
    {INTEGER(level, 1, FRAY_MAX_LEVEL, "Its level; for a class, the one that it starts at.")},
    {NUMBER(experience, 0, LARGEST, "What killing it gives, shared among the credited party who are near. In a formula, `target` is each of those."), OR_ROLL(experience, 0), .site = FR_SITE_ABILITY},
    {TABLE(unlocks, unlock_count, "Abilities that it knows from a level on."), OF_STRUCT(unlock_schema), .longest = MOST_ABILITIES},
    {REF(counts_as, MOB, "Another mob, quests to kill which count this one too.")},
    CUSTOM_ROW,
    FORMULAS_ROW,
};
const fr_schema fr_creature_schema = {
    SCHEMA("creature", creature_fields, creature_defaults, "A mob, or a player's class."),
    SIZED, CONVERTED, .link = fr_link_creature};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_choice_def
#define COMPILED fr_choice
static const GIVEN choice_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field choice_fields[] = {
    {KEY(text, "What the player says."), TEMPLATE, REQUIRED},
    {KEPT(next_node, "The node that follows; with none the talk ends."), OF(NAME)},
    {KEY(condition, "It is offered only while this holds, of `player` and `npc`."), OF(CONDITION), .site = FR_SITE_DIALOGUE},
    {LIST(action, action_count, "Actions, which happen whole or not at all."), OF(ACTION), .site = FR_SITE_DIALOGUE, .longest = FR_MAX_ACTIONS},
    REFUSAL_ROW,
};
static const fr_schema choice_schema = {
    SCHEMA("choice", choice_fields, choice_defaults, "A reply in a dialogue."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_node_def
#define COMPILED fr_node
static const GIVEN node_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field node_fields[] = {
    {KEY(id, "Its id."), OF(NAME), .info.flags = FRAY_FIELD_IMPLICIT | FRAY_FIELD_REQUIRED},
    {KEY(text, "What the NPC says."), TEMPLATE, REQUIRED},
    {LIST(choices, choice_count, "The replies."), OF_STRUCT(choice_schema), .longest = FRAY_MAX_CHOICES},
};
static const fr_schema node_schema = {
    SCHEMA("node", node_fields, node_defaults, "One turn of a dialogue."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_dialogue_def
#define COMPILED fr_dialogue
static const GIVEN dialogue_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field dialogue_fields[] = {
    ID_ROW,
    {KEY(nodes, "Its nodes, each a table of its own."), COUNTED(node_count, FRAY_FIELD_KEYED | FRAY_FIELD_IMPLICIT),
     .to_count = offsetof(COMPILED, node_count), OF_STRUCT(node_schema)},
    CUSTOM_ROW,
};
const fr_schema fr_dialogue_schema = {
    SCHEMA("dialogue", dialogue_fields, dialogue_defaults, "What an NPC says, starting at the node `greeting`."),
    SIZED, CONVERTED, .link = fr_link_dialogue};
#undef GIVEN
#undef COMPILED

/* clang-format on */

void fray_archetype_defaults_into(fray_archetype_def *def, size_t size)
{
    fr_sized_start(def, size, &archetype_defaults, sizeof *def);
}

void fray_personality_defaults_into(fray_personality_def *def, size_t size)
{
    fr_sized_start(def, size, &personality_defaults, sizeof *def);
}

void fray_loot_defaults_into(fray_loot_def *def, size_t size)
{
    fr_sized_start(def, size, &loot_defaults, sizeof *def);
}

void fray_possession_defaults_into(fray_possession_def *def, size_t size)
{
    fr_sized_start(def, size, &possession_defaults, sizeof *def);
}

void fray_schedule_defaults_into(fray_schedule_def *def, size_t size)
{
    fr_sized_start(def, size, &schedule_defaults, sizeof *def);
}

void fray_creature_defaults_into(fray_creature_def *def, size_t size)
{
    fr_sized_start(def, size, &creature_defaults, sizeof *def);
}

void fray_choice_defaults_into(fray_choice_def *def, size_t size)
{
    fr_sized_start(def, size, &choice_defaults, sizeof *def);
}

void fray_node_defaults_into(fray_node_def *def, size_t size)
{
    fr_sized_start(def, size, &node_defaults, sizeof *def);
}

void fray_dialogue_defaults_into(fray_dialogue_def *def, size_t size)
{
    fr_sized_start(def, size, &dialogue_defaults, sizeof *def);
}

void fray_pick_defaults_into(fray_pick_def *def, size_t size)
{
    fr_sized_start(def, size, &pick_defaults, sizeof *def);
}

void fray_shop_defaults_into(fray_shop_def *def, size_t size)
{
    fr_sized_start(def, size, &shop_defaults, sizeof *def);
}
