/* The keys and defaults of zones and of the world's settings. */
#include "base/sized.h"
#include "schema/builder.h"

/* clang-format off */

#define GIVEN fray_spawner_def
#define COMPILED fr_spawner
static const GIVEN spawner_defaults = {.struct_size = sizeof(GIVEN), .count = 1, .respawn = FRAY_UNSET};
static const fr_field spawner_fields[] = {
    {REF(mob, MOB, "What it spawns."), REQUIRED},
    {INTEGER(count, 0, FRAY_MAX_ENTITIES, "How many it keeps alive.")},
    {PLACE(region, fr_rect_schema, "Where they appear, and their home; by default the whole zone.")},
    {SECONDS(respawn, 0, "The time to replace one; by default the mob's, or else the world's `mob_respawn`."), OPTIONAL},
    {PLACES(patrol, patrol_count, fr_point_schema, "Waypoints that they patrol, in a loop.")},
    {KEY(group, "The group that they fight in."), OF(NAME)},
};
static const fr_schema spawner_schema = {
    SCHEMA("spawner", spawner_fields, spawner_defaults, "Keeps a number of mobs in a region."),
    SIZED, CONVERTED, .link = fr_link_spawner};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_warp_def
#define COMPILED fr_warp
static const GIVEN warp_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field warp_fields[] = {
    {PLACE(region, fr_rect_schema, "Where it is."), REQUIRED},
    {PLACE(to, fr_location_schema, "Where it leads."), REQUIRED},
    {KEY(condition, "Must hold of the player."), OF(CONDITION), .site = FR_SITE_PLAYER},
    REFUSAL_ROW,
};
static const fr_schema warp_schema = {
    SCHEMA("warp", warp_fields, warp_defaults, "Takes a player who walks into it elsewhere."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_door_def
#define COMPILED fr_door
static const GIVEN door_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field door_fields[] = {
    {KEY(id, "What orders and actions call it."), OF(NAME), REQUIRED},
    {KEY(name, "The name shown to players; by default its id."), OF(TEXT)},
    {STRUCT(region, fr_rect_schema, "The tiles that are a wall while it is closed, and open ground while it is open."), REQUIRED},
    {BOOL(open, "It starts open.")},
    {KEY(condition, "Must hold of a player who opens or closes it."), OF(CONDITION), .site = FR_SITE_PLAYER},
    REFUSAL_ROW,
    {SECONDS(closes_after, 0, "It closes this long after it is opened, once nobody is in the way; 0 is never.")},
};
static const fr_schema door_schema = {
    SCHEMA("door", door_fields, door_defaults, "A part of a zone's terrain that opens and closes."),
    SIZED, CONVERTED, .link = fr_link_door};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_zone_def
#define COMPILED fr_zone
#define ON_GRID ONLY(BIT(FRAY_MOVEMENT_FREE) | BIT(FRAY_MOVEMENT_TILE))
static const GIVEN zone_defaults = {.struct_size = sizeof(GIVEN), .step_time = 0.6, .keep_empty = FRAY_UNSET};
static const fr_field zone_fields[] = {
    ID_ROW, NAME_ROW, DESCRIPTION_ROW,
    {INTEGER(width, 1, FRAY_MAX_ZONE_SIDE, "In tiles."), .info.flags = FRAY_FIELD_IMPLICIT, ON_GRID},
    {INTEGER(height, 1, FRAY_MAX_ZONE_SIDE, "In tiles."), .info.flags = FRAY_FIELD_IMPLICIT, ON_GRID},
    {ENUM(movement, movement, "Whether bodies glide, step from tile to tile, or are moved by the game that embeds Fray.")},
    {BOOL(wrap, "Its edges join, as on a torus."), ON_GRID},
    {BOOL(pvp, "Players of different parties can harm each other.")},
    {SECONDS(step_time, 0.1, "The beat on which a walker steps one tile, and a runner two."), ONLY(BIT(FRAY_MOVEMENT_TILE))},
    {PLACE(start, fr_point_schema, "Where players appear; by default the map's, or in the largest open area.")},
    {LIST(spawners, spawner_count, "Its spawners, beside those of its map."), OF_STRUCT(spawner_schema)},
    {LIST(warps, warp_count, "Its warps, beside those of its map."), OF_STRUCT(warp_schema)},
    {LIST(doors, door_count, "Its doors, beside those of its map."), OF_STRUCT(door_schema), .longest = 1024},
    {LIST(triggers, trigger_count, "Triggers that every player has while in it. A `timer` is the zone's own."), OF_STRUCT(fr_trigger_schema), .longest = FR_MAX_ZONE_TRIGGERS},
    {KEPT_LIST(saved, saved_count, "Those of its zone flags that outlast a restart."), OF(NAME), .longest = 1024},
    {STRUCT(respawn_at, fr_location_schema, "Where its dead players come back; by default its start.")},
    {KEPT(instance, "Whether it has a copy for each party, or another whenever its copies are full."), OF_ENUM(instance)},
    {KEPT(max_players, "The most players in one copy; 0 is no limit."), OF(INTEGER), RANGE(0, FRAY_MAX_ENTITIES)},
    {KEPT(keep_empty, "How long an empty copy lasts; by default 1,800."), OF(SECONDS), RANGE(0, LONGEST_TIME), OPTIONAL},
    {SECONDS(lockout, 0, "How long the death of a `boss` binds those present to that copy, where it stays dead; 0 for no lockout.")},
    CUSTOM_ROW,
};
const fr_schema fr_zone_schema = {
    SCHEMA("zone", zone_fields, zone_defaults, "A map and its rules of movement."),
    SIZED, CONVERTED, .info.variant = "movement", .link = fr_link_zone};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_school_def
static const GIVEN school_defaults = {NULL, FRAY_DAMAGE_MAGICAL};
static const fray_choice fr_school_type_choices[] = {
    {"physical", FRAY_DAMAGE_PHYSICAL}, {"magical", FRAY_DAMAGE_MAGICAL}, {NULL, 0}};
static const fr_field school_fields[] = {
    {KEPT(name, "Its name."), OF(NAME), REQUIRED},
    {KEPT(damage_type, "What else resists it."), OF_ENUM(school_type), REQUIRED},
};
static const fr_schema school_schema = {
    SCHEMA("school", school_fields, school_defaults, "A kind of damage with a resistance of its own."),
    .info.shorthand = "damage_type"};
#undef GIVEN

#define GIVEN fray_alliance_def
static const GIVEN alliance_defaults = {NULL, NULL, 0};
static const fr_field alliance_fields[] = {
    {KEPT(faction, "A faction."), OF(NAME), REQUIRED},
    {KEPT_LIST(with, with_count, "Those that it is not hostile to, nor they to it."), OF(NAME)},
};
static const fr_schema alliance_schema = {
    SCHEMA("alliance", alliance_fields, alliance_defaults, "A faction's allies."), .info.shorthand = "with"};
#undef GIVEN

#define GIVEN fray_emotion_def
#define COMPILED fr_emotion
static const GIVEN emotion_defaults = {
    .struct_size = sizeof(GIVEN), .damage = FRAY_UNSET, .defence = FRAY_UNSET, .accuracy = FRAY_UNSET,
    .speed = FRAY_UNSET, .hp_regen = FRAY_UNSET, .detection = FRAY_UNSET, .aggro_range = FRAY_UNSET,
    .reaction_time = FRAY_UNSET, .flee_at = FRAY_UNSET, .interaction_bonus = FRAY_UNSET,
    .interaction_penalty = FRAY_UNSET,
};
static const fr_field emotion_fields[] = {
    {ENUM(emotion, emotion, "The emotion."), REQUIRED},
    {NUMBER(damage, 0, 100, "Multiplies damage dealt."), OPTIONAL},
    {NUMBER(defence, 0.01, 100, "Divides damage taken."), OPTIONAL},
    {NUMBER(accuracy, 0, 100, "Multiplies accuracy."), OPTIONAL},
    {NUMBER(speed, 0, 10, "Multiplies speed."), OPTIONAL},
    {NUMBER(hp_regen, 0, 100, "Multiplies HP regeneration."), OPTIONAL},
    {NUMBER(detection, 0, 100, "Multiplies `detection_range`."), OPTIONAL},
    {NUMBER(aggro_range, 0, 100, "Multiplies `aggro_range`."), OPTIONAL},
    {NUMBER(reaction_time, 0, 100, "Multiplies `reaction_time`."), OPTIONAL},
    {NUMBER(flee_at, 0, 1, "The HP fraction at which an NPC flees."), OPTIONAL},
    {NUMBER(interaction_bonus, 0, LARGEST, "Adds to the `interaction` that conditions read."), OPTIONAL},
    {NUMBER(interaction_penalty, 0, LARGEST, "Takes from it."), OPTIONAL},
};
static const fr_schema emotion_schema = {
    SCHEMA("emotion", emotion_fields, emotion_defaults, "Changes to an emotion's built-in modifiers."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_regen_def
#define COMPILED fr_regen
static const GIVEN regen_defaults = {.struct_size = sizeof(GIVEN), .hp_regen = FRAY_UNSET, .ep_regen = FRAY_UNSET};
static const fr_field regen_fields[] = {
    {ENUM(state, combat_state, "Any combat state but `dead`."), REQUIRED},
    {NUMBER(hp_regen, 0, 100, "Multiplies HP regeneration."), OPTIONAL},
    {NUMBER(ep_regen, 0, 100, "Multiplies EP regeneration."), OPTIONAL},
};
static const fr_schema regen_schema = {
    SCHEMA("combat state", regen_fields, regen_defaults, "Changes to a combat state's built-in multipliers."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_behavior_speed
static const GIVEN behavior_speed_defaults = {FRAY_BEHAVIOR_IDLE, 0};
static const fr_field behavior_speed_fields[] = {
    {KEPT(behavior, "A behaviour that moves."), OF_ENUM(behavior), REQUIRED},
    {KEPT(speed, "Multiplies an NPC's speed."), OF_NUMBER(0, 10), REQUIRED},
};
static const fr_schema behavior_speed_schema = {
    SCHEMA("behaviour speed", behavior_speed_fields, behavior_speed_defaults, "How fast a behaviour moves."),
    .info.shorthand = "speed"};
#undef GIVEN

#define GIVEN fray_formulas_def
#define COMPILED fr_formulas
static const GIVEN formulas_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field formulas_fields[] = {
    {FORMULA(hit, 0, 1, "The chance to hit. Built in: `self.accuracy * self.emotion_accuracy`."), .site = FR_SITE_BLOW, .is_read_once = true},
    {FORMULA(mitigation, 0, LARGEST, "What is left of damage that is not `true`. Built in: `max(floor(amount * 100 / (100 + max(resistance, -90))) / target.emotion_defence, 1) if amount else 0`."), .site = FR_SITE_MITIGATION, .is_read_once = true},
    {FORMULA(threat, 0, LARGEST, "The threat that damage or healing adds. Built in: `amount`."), .site = FR_SITE_THREAT, .is_read_once = true},
};
static const fr_schema formulas_schema = {
    SCHEMA("formulas", formulas_fields, formulas_defaults, "Replacements for the built-in formulas."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_outcome_def
#define COMPILED fr_outcome
static const GIVEN outcome_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field outcome_fields[] = {
    {KEPT(id, "What events and formulas call it."), OF(NAME), REQUIRED},
    NAME_ROW,
    {NUMBER(chance, 0, 1, "Its share of the one roll."), OR_ROLL(chance, FRAY_FIELD_REQUIRED), .site = FR_SITE_BLOW},
    {NUMBER(damage, 0, 1000, "Multiplies the damage. With 0 the ability's other harmful effects are avoided too."), OR_ROLL(damage, 0), .site = FR_SITE_BLOW},
    FORMULAS_ROW,
};
static const fr_schema outcome_schema = {
    SCHEMA("outcome", outcome_fields, outcome_defaults, "A row of the attack table, such as a dodge or a block."), SIZED, CONVERTED};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_settings_def
#define COMPILED fr_settings
static const GIVEN settings_defaults = {
    .struct_size = sizeof(GIVEN), .format = 1, .tick_rate = 10, .start_hour = 8, .hour_length = 60,
    .resting_regen = 2, .sleeping_regen = 4,
    .sprint_multiplier = 1.5, .sprint_cost = 20, .sprint_restart = 20, .slowest_player = 0.2,
    .slot_spacing = 2.7, .slots_per_ring = 12,
    .defeat = FRAY_DEFEAT_DEATH, .wake_at = 0.1, .respawn = 5, .mob_respawn = 30,
    .corpse_time = 300, .loot_lock_time = 60, .use_range = 2,
    .diminishing_window = 15, .undefended_multiplier = 1.5, .counter_chance = 0.4, .move_interval = 1,
    .combat_timeout = 10, .disengage_time = 5, .threat_timeout = 10, .healing_threat = 0.5, .taunt_time = 3,
    .evade_timeout = 10, .watch_time = 3, .follow_distance = 3, .sleep_distance = 48,
    .talk_range = 5, .talk_timeout = 60,
    .max_level = FRAY_UNSET, .share_range = 30,
};
static const fr_field settings_fields[] = {
    {KEPT(format, "The version of the content format."), OF(INTEGER), RANGE(1, 1)},
    {KEPT(name, "The world's name."), OF(TEXT)},
    {INTEGER(tick_rate, FRAY_MIN_TICK_RATE, FRAY_MAX_TICK_RATE, "Ticks a second.")},
    {REF(start_zone, ZONE, "Where new characters begin; by default the first zone.")},
    {NUMBER(start_hour, 0, 23.999, "The game clock at the first tick.")},
    {SECONDS(hour_length, SHORTEST_PERIOD, "The length of a game hour.")},
    {KEPT_LIST(attributes, attribute_count, "Attributes beside `power`, `strength`, `agility`, `intellect` and any that a creature has."), OF(NAME)},
    {KEPT_TABLE(schools, school_count, "Each school of damage, and whether it is physical or magical."), OF_STRUCT(school_schema)},
    {KEPT_TABLE(allies, ally_count, "For a faction, those that it is allied with. All others are hostile."), OF_STRUCT(alliance_schema)},
    {LIST(host_actions, host_action_count, "Names of actions that the host carries out."), OF(NAME)},
    {TABLE(emotions, emotion_count, "Changes to the emotions' modifiers."), OF_STRUCT(emotion_schema)},
    {TABLE(combat_states, combat_state_count, "Changes to regeneration in each combat state."), OF_STRUCT(regen_schema)},
    {KEPT_TABLE(behavior_speeds, behavior_speed_count, "Changes to the speed of each behaviour."), OF_STRUCT(behavior_speed_schema)},
    {STRUCT(formulas, formulas_schema, "Its own formulas for hitting, mitigation and threat.")},
    {LIST(outcomes, outcome_count, "The attack table: one roll over these in order, after a hit and before a crit."), OF_STRUCT(outcome_schema), .longest = FR_MAX_OUTCOMES},
    {NUMBER(resting_regen, 0, 100, "Multiplies HP and EP regeneration while resting.")},
    {NUMBER(sleeping_regen, 0, 100, "The same while sleeping.")},
    {NUMBER(sprint_multiplier, 1, 10, "Multiplies speed while sprinting in a free zone.")},
    {NUMBER(sprint_cost, 0, LARGEST, "EP for each second of sprinting.")},
    {NUMBER(sprint_restart, 0, LARGEST, "The EP needed to sprint again after running dry.")},
    {NUMBER(slowest_player, 0, 1, "The share of its speed that slows leave a player.")},
    {NUMBER(slot_spacing, 2, 100, "Between attackers around a target, in radii.")},
    {INTEGER(slots_per_ring, 2, 32, "The most attackers in one ring.")},
    {ENUM(defeat, defeat, "What 0 HP does.")},
    {NUMBER(wake_at, 0.001, 1, "The HP fraction at which the unconscious wake.")},
    {SECONDS(respawn, 0, "From a player's death until it lives again.")},
    {SECONDS(respawn_protection, 0, "How long a player who has respawned is safe from harm and aggro. Using an ability or attacking ends it.")},
    {KEPT(levels, "The experience that each level needs, from 0 for level 1. A formula reads `level`, and needs `max_level`."), COUNTED(level_count, FRAY_FIELD_FORMULA),
     OF(INTEGER), RANGE(0, LARGEST), .longest = FRAY_MAX_LEVEL},
    {KEPT(levels_formula, "`levels`, where that is a formula."), OF(TEXT), .info.flags = FRAY_FIELD_IMPLICIT},
    {KEPT(max_level, "The highest level; by default the last of `levels`."), OF(INTEGER), RANGE(1, FRAY_MAX_LEVEL), OPTIONAL},
    {LENGTH(share_range, 0, FARTHEST, "How near a kill the credited player's party must be, to share its experience and count it for quests.")},
    {KEPT_TABLE(slots, slot_count, "The equipment slots that have more than one place, and how many."), OF_STRUCT(fr_named_number_schema), .longest = 256},
    {SECONDS(mob_respawn, 0, "From a mob's death until its spawner replaces it.")},
    {SECONDS(corpse_time, 0, "How long a corpse lasts.")},
    {SECONDS(loot_lock_time, 0, "How long its loot is only for the credited player and party.")},
    {LENGTH(use_range, 1, 100, "How near one must be to loot or to finish.")},
    {SECONDS(global_cooldown, 0, "From the start of one ability until the next may start.")},
    {SECONDS(diminishing_window, 0, "Stuns and roots on a player this soon after the last are shorter.")},
    {NUMBER(undefended_multiplier, 0, 100, "Multiplies a telegraphed attack that meets no defence.")},
    {NUMBER(counter_chance, 0, 1, "How often a mob picks a correct counter on purpose.")},
    {SECONDS(move_interval, 0, "The least time between two of a mob's `moves`.")},
    {BOOL(abilities_while_disengaging, "Abilities other than the attack can be used while disengaging.")},
    {SECONDS(combat_timeout, 0.1, "The time with nothing hostile after which a creature disengages.")},
    {SECONDS(disengage_time, 0, "How long disengaging lasts.")},
    {SECONDS(threat_timeout, 0.1, "The time without action after which a threat entry lapses.")},
    {NUMBER(healing_threat, 0, 100, "Threat for each point healed.")},
    {SECONDS(taunt_time, 0, "How long a taunt forces the target.")},
    {BOOL(safe_spots, "An NPC takes damage even from where it cannot strike back.")},
    {SECONDS(evade_timeout, 0, "An evading NPC that is not home by then teleports.")},
    {SECONDS(watch_time, 0, "How long a watchful NPC stands guard after losing sight.")},
    {LENGTH(follow_distance, 1, FARTHEST, "A pet follows its owner beyond this.")},
    {LENGTH(sleep_distance, 1, FARTHEST, "An NPC this far from every player may sleep.")},
    {LENGTH(talk_range, 1.5, FARTHEST, "A talk ends beyond this distance.")},
    {SECONDS(talk_timeout, 0.1, "A talk ends after this much silence.")},
    CUSTOM_ROW,
};
const fr_schema fr_settings_schema = {
    SCHEMA("world", settings_fields, settings_defaults, "The settings that hold in every zone."),
    SIZED, CONVERTED, .link = fr_link_settings};
#undef GIVEN
#undef COMPILED

/* clang-format on */

void fray_spawner_defaults_into(fray_spawner_def *def, size_t size)
{
    fr_sized_start(def, size, &spawner_defaults, sizeof *def);
}

void fray_warp_defaults_into(fray_warp_def *def, size_t size)
{
    fr_sized_start(def, size, &warp_defaults, sizeof *def);
}

void fray_zone_defaults_into(fray_zone_def *def, size_t size)
{
    fr_sized_start(def, size, &zone_defaults, sizeof *def);
}

void fray_emotion_defaults_into(fray_emotion_def *def, size_t size)
{
    fr_sized_start(def, size, &emotion_defaults, sizeof *def);
}

void fray_regen_defaults_into(fray_regen_def *def, size_t size)
{
    fr_sized_start(def, size, &regen_defaults, sizeof *def);
}

void fray_settings_defaults_into(fray_settings_def *def, size_t size)
{
    fr_sized_start(def, size, &settings_defaults, sizeof *def);
}

void fray_formulas_defaults_into(fray_formulas_def *def, size_t size)
{
    fr_sized_start(def, size, &formulas_defaults, sizeof *def);
}

void fray_outcome_defaults_into(fray_outcome_def *def, size_t size)
{
    fr_sized_start(def, size, &outcome_defaults, sizeof *def);
}

void fray_door_defaults_into(fray_door_def *def, size_t size)
{
    fr_sized_start(def, size, &door_defaults, sizeof *def);
}
