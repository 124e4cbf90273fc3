/* The keys and defaults of effects, abilities, triggers, auras and items. */
#include "base/sized.h"
#include "schema/builder.h"

enum {
    MOST_EFFECTS = 64,
    MOST_TRIGGERS = 64,
    MOST_TAGS = 32
};

/* clang-format off */

/* The groups of keys that the rows of defs/effect_types.h name. */
enum {
    ON = 1 << 0, AMOUNT = 1 << 1, SCHOOL = 1 << 2, AURA = 1 << 3, REMOVES = 1 << 4, COUNT = 1 << 5,
    DISTANCE = 1 << 6, MOB = 1 << 7, TIME = 1 << 8, EMOTION = 1 << 9, PERIOD = 1 << 10,
    MAGNITUDE = 1 << 11, STAT = 1 << 12, RESOURCE = 1 << 13, TAGS = 1 << 14, SCHOOLS = 1 << 15
};

#define BIT_IF_TAKES(group, type, name, intent, traits, keys, handler) \
    | ((keys) & (group) ? BIT(FRAY_EFFECT_##type) : 0)
#define IN_GROUP(group) ONLY(0 FR_EFFECTS(BIT_IF_TAKES, group))

#define GIVEN fray_effect_def
#define COMPILED fr_effect
static const GIVEN effect_defaults = {.struct_size = sizeof(GIVEN), .count = FRAY_UNSET, .rewards = true, .chance = 1};
static const fr_field effect_fields[] = {
    {ENUM(type, effect_type, "What it does. Those from `periodic_damage` to `hidden` belong in auras, the rest in abilities and triggers."), REQUIRED},
    {ENUM(on, recipient, "Who gets it. An effect on `self` happens once, however many an area hits."), IN_GROUP(ON)},
    {NUMBER(amount, -LARGEST, LARGEST, "How much, or how much a pulse, before scaling. Only `restore` and `threat` take less than 0."), IN_GROUP(AMOUNT), OR_ROLL(amount, 0)},
    {NUMBER(scaling, -1e6, 1e6, "Adds this many times the source's `attribute`."), IN_GROUP(AMOUNT)},
    {KEPT(attribute, "The attribute, or any other stat, that it scales with."), OF(NAME), IN_GROUP(AMOUNT)},
    {ENUM(damage_type, damage_type, "What resists it; by default that of its school, or else physical."), IN_GROUP(SCHOOL)},
    {KEPT(school, "One of the world's `schools`, whose resistance also counts."), OF(NAME), IN_GROUP(SCHOOL)},
    {REF(aura, AURA, "The aura to apply, or to remove."), IN_GROUP(AURA)},
    {ENUM(removes, aura_kind, "What to dispel; by default an enemy's buffs and anyone else's debuffs."), IN_GROUP(REMOVES)},
    {INTEGER(count, 1, 100, "How many to summon (1), how many auras to dispel, newest first, or stacks to remove (all)."), OR_ROLL(count, FRAY_FIELD_OPTIONAL), IN_GROUP(COUNT)},
    {LENGTH(distance, 0, FARTHEST, "How far. A dash or a teleport with none goes all the way to its target; with no target, the way it faces. A pull with none goes all the way. For `hidden`, how near enemies can still notice it."), IN_GROUP(DISTANCE), OR_ROLL(distance, 0)},
    {REF(mob, MOB, "The mob to summon as a pet."), REQUIRED, IN_GROUP(MOB)},
    {SECONDS(duration, 0, "How long it lasts. A summon with none stays, and replaces those of its mob from earlier casts."), IN_GROUP(TIME), OR_ROLL(duration, 0)},
    {ENUM(emotion, emotion, "The emotion to set."), REQUIRED, IN_GROUP(EMOTION)},
    {SECONDS(period, SHORTEST_PERIOD, "The time between pulses."), REQUIRED, IN_GROUP(PERIOD)},
    {NUMBER(magnitude, 0, 100, "The fraction of speed gained or lost."), OR_ROLL(magnitude, FRAY_FIELD_REQUIRED), IN_GROUP(MAGNITUDE)},
    {KEPT(stat, "A built-in stat such as `armor` or `hp_max`, an attribute, or a school's, such as `fire_resist`."), OF(NAME), REQUIRED, IN_GROUP(STAT)},
    {NUMBER(add, -LARGEST, LARGEST, "A flat modifier."), IN_GROUP(STAT), OR_ROLL(add, 0)},
    {NUMBER(percent, -1e4, 1e6, "A percentage modifier: 10 is a tenth more."), IN_GROUP(STAT), OR_ROLL(percent, 0)},
    {KEPT(resource, "The pool: `hp`, `mp`, `ep` or one of the world's resources."), OF(NAME), REQUIRED, IN_GROUP(RESOURCE)},
    {KEPT_LIST(tags, tag_count, "Tags of the abilities to block, of the auras to remove, or of the abilities and auras to be immune to."), OF(NAME), .longest = MOST_TAGS, IN_GROUP(TAGS)},
    {KEPT_LIST(schools, school_count, "Schools of damage to be immune to. With neither these nor `tags`, it is immune to all harm."), OF(NAME), .longest = MOST_TAGS, IN_GROUP(SCHOOLS)},
    {BOOL(rewards, "Whether killing the summon gives loot, experience and `credited` triggers."), IN_GROUP(MOB)},
    {KEY(condition, "This effect happens only if it holds. In an aura it is read when that is applied."), OF(CONDITION), .is_read_once = true},
    {NUMBER(chance, 0, 1, "How likely this effect is to happen."), OR_ROLL(chance, 0)},
    FORMULAS_ROW,
};
const fr_schema fr_effect_schema = {
    SCHEMA("effect", effect_fields, effect_defaults, "One thing that an ability, an aura or a trigger does."),
    SIZED, CONVERTED, .info.variant = "type", .link = fr_link_effect};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_area_def
#define COMPILED fr_area
static const GIVEN area_defaults = {.struct_size = sizeof(GIVEN), .angle = 90, .width = 1, .falloff = 1, .period = 1,
    .max_targets = FRAY_UNSET};
static const fr_field area_fields[] = {
    {ENUM(shape, shape, "A circle lies around the target. A cone or a line starts at the caster and points at the target. A chain hops from the target to the nearest not yet hit.")},
    {LENGTH(radius, 0.01, FARTHEST, "How far it reaches, or a chain hops."), REQUIRED, ONLY(BIT(FRAY_SHAPE_CIRCLE) | BIT(FRAY_SHAPE_CONE) | BIT(FRAY_SHAPE_CHAIN))},
    {NUMBER(angle, 1, 360, "Degrees from edge to edge."), ONLY(BIT(FRAY_SHAPE_CONE))},
    {LENGTH(length, 0.01, FARTHEST, "How far it reaches."), REQUIRED, ONLY(BIT(FRAY_SHAPE_LINE))},
    {LENGTH(width, 0.01, FARTHEST, "From side to side."), ONLY(BIT(FRAY_SHAPE_LINE))},
    {ENUM(affects, affects, "Whom it hits; by default enemies if any effect does harm, else allies.")},
    {INTEGER(max_targets, 1, 1000, "The most that it hits: the aimed target, then the nearest. By default all, or 100 for a chain."), OPTIONAL},
    {NUMBER(falloff, 0, 10, "Multiplies amounts at each hop."), ONLY(BIT(FRAY_SHAPE_CHAIN))},
    {SECONDS(duration, 0, "Makes it stay for this long, and hit every `period`."), ONLY(~BIT(FRAY_SHAPE_CHAIN))},
    {SECONDS(period, SHORTEST_PERIOD, "The time between the pulses of one that stays."), ONLY(~BIT(FRAY_SHAPE_CHAIN))},
    {BOOL(follows, "One that stays moves with its caster, and is not left on the ground."), ONLY(~BIT(FRAY_SHAPE_CHAIN))},
};
static const fr_schema area_schema = {
    SCHEMA("area", area_fields, area_defaults, "Hits everyone whose centre lies inside it and in sight of its origin."),
    SIZED, CONVERTED, .info.variant = "shape", .link = fr_link_area};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_cost_def
#define COMPILED fr_cost
static const GIVEN cost_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field cost_fields[] = {
    {KEPT(resource, "The pool."), OF(NAME), REQUIRED},
    {NUMBER(amount, 0, LARGEST, "How much."), OR_FORMULA(amount, FRAY_FIELD_REQUIRED)},
    FORMULAS_ROW,
};
static const fr_schema cost_schema = {
    SCHEMA("cost", cost_fields, cost_defaults, "What an ability takes from one pool."),
    SIZED, CONVERTED, .info.shorthand = "amount", .link = fr_link_cost};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_ability_def
#define COMPILED fr_ability
static const GIVEN ability_defaults = {.struct_size = sizeof(GIVEN), .channel_period = 1, .charge_minimum = 0.25,
    .charges = 1, .score = FRAY_UNSET};
static const fr_field ability_fields[] = {
    ID_ROW, NAME_ROW, DESCRIPTION_ROW, ICON_ROW,
    {KEY(sound, "Passed on in its events, for the host to play."), OF(TEXT)},
    {KEY(graphic, "Passed on in its events, for the host to draw."), OF(TEXT)},
    {ENUM(target, target, "What it is aimed at. A defence is always for `self`.")},
    {LENGTH(range, 0, FARTHEST, "How far it can be aimed; 0 is melee reach. On tiles, 2 is a polearm's.")},
    {STRUCT(area, area_schema, "Makes it hit everyone in a shape.")},
    {LENGTH(projectile_speed, 0, 1000, "Tiles a second until it lands; 0 lands at once.")},
    {NUMBER(mp_cost, 0, LARGEST, "Paid when it executes."), OR_FORMULA(mp_cost, 0), .site = FR_SITE_ABILITY},
    {NUMBER(ep_cost, 0, LARGEST, "Paid when it executes."), OR_FORMULA(ep_cost, 0), .site = FR_SITE_ABILITY},
    {TABLE(cost, cost_count, "What it takes from any pool when it executes. A cost in `hp` must leave some."), OF_STRUCT(cost_schema), .site = FR_SITE_ABILITY, .longest = FR_MAX_POOLS},
    {SECONDS(cast_time, 0, "The wind-up."), OR_ROLL(cast_time, 0), .site = FR_SITE_ABILITY},
    {SECONDS(channel_time, 0, "Makes it a channel, which executes every `channel_period` for this long.")},
    {SECONDS(channel_period, SHORTEST_PERIOD, "The time between a channel's pulses.")},
    {SECONDS(charge_time, 0, "Makes it charged: held until released, and at full strength after this long.")},
    {NUMBER(charge_minimum, 0, 1, "The share of its amounts when it is released at once.")},
    {SECONDS(cooldown, 0, "From its execution until it can be used again."), OR_ROLL(cooldown, 0), .site = FR_SITE_ABILITY},
    {INTEGER(charges, 1, 100, "Uses that it can bank. They come back one at a time, each after `cooldown`.")},
    {KEPT(cooldown_group, "Abilities that share this name share one cooldown."), OF(NAME)},
    {BOOL(off_global_cooldown, "It neither waits for the global cooldown nor starts it.")},
    {BOOL(while_moving, "Moving does not cancel it.")},
    {KEY(condition, "Must hold, of `self` and `target`, at the start and at execution."), OF(CONDITION), .site = FR_SITE_ABILITY},
    {NUMBER(score, 0, LARGEST, "Replaces an NPC's built-in choice of ability: the highest score wins, 0 is never, and an ability without one counts as 1."), OR_ROLL(score, FRAY_FIELD_OPTIONAL), .site = FR_SITE_ABILITY},
    REFUSAL_ROW,
    {LIST(effects, effect_count, "What it does, in order."), OF_STRUCT(fr_effect_schema), .longest = MOST_EFFECTS, .site = FR_SITE_EFFECT},
    {KEY(telegraph, "Shown when its wind-up starts."), TEMPLATE},
    {LIST(countered_by, countered_by_count, "Makes it a telegraphed attack, which these defences stop."), OF_REF(ABILITY), .longest = 64},
    {SECONDS(active, 0, "Makes it a defence, live for this long.")},
    {SECONDS(recovery, 0, "After a defence that countered nothing, how long no other can be raised.")},
    {KEPT_LIST(tags, tag_count, "Free names, by which effects and formulas can refer to it."), OF(NAME), .longest = MOST_TAGS},
    CUSTOM_ROW,
    FORMULAS_ROW,
};
const fr_schema fr_ability_schema = {
    SCHEMA("ability", ability_fields, ability_defaults, "A swing, a spell, a move or a defence."),
    SIZED, CONVERTED, .link = fr_link_ability};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_trigger_def
#define COMPILED fr_trigger
static const GIVEN trigger_defaults = {.struct_size = sizeof(GIVEN), .chance = 1};
static const fr_field trigger_fields[] = {
    {ENUM(on, trigger_type, "What sets it off. A `timer` runs while a creature is in combat, or for as long as its aura lasts."), REQUIRED},
    {ENUM(target, trigger_target, "Whom its effects and actions apply to: the creature, the other party, or the credited player and party.")},
    {KEY(condition, "Must hold, of `self` and `other`."), OF(CONDITION), .site = FR_SITE_TRIGGER, .is_read_once = true},
    {NUMBER(chance, 0, 1, "How likely it is to fire."), OR_ROLL(chance, 0), .site = FR_SITE_TRIGGER},
    {SECONDS(cooldown, 0, "The least time between two firings.")},
    {NUMBER(threshold, 0.000001, 1, "Fires once, when the HP fraction falls below this."), REQUIRED, ONLY(BIT(FRAY_TRIGGER_HEALTH_BELOW))},
    {SECONDS(interval, 0.1, "The time between firings."), REQUIRED, ONLY(BIT(FRAY_TRIGGER_TIMER))},
    {STRUCT(region, fr_rect_schema, "For a zone's trigger: it fires on coming into this region, and not into the zone."), ONLY(BIT(FRAY_TRIGGER_ENTER))},
    {LIST(effects, effect_count, "What it does."), OF_STRUCT(fr_effect_schema), .longest = MOST_EFFECTS, .site = FR_SITE_TRIGGER_EFFECT},
    {LIST(action, action_count, "Actions, which happen whole or not at all."), OF(ACTION), .site = FR_SITE_TRIGGER, .longest = FR_MAX_ACTIONS},
    FORMULAS_ROW,
};
const fr_schema fr_trigger_schema = {
    SCHEMA("trigger", trigger_fields, trigger_defaults, "A reaction of a creature, or of an aura's bearer."),
    SIZED, CONVERTED, .info.variant = "on", .link = fr_link_trigger};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_aura_def
#define COMPILED fr_aura
static const GIVEN aura_defaults = {.struct_size = sizeof(GIVEN), .max_stacks = 1, .dispellable = true,
    .charges = FRAY_UNSET};
static const fr_field aura_fields[] = {
    ID_ROW, NAME_ROW, DESCRIPTION_ROW, ICON_ROW,
    {SECONDS(duration, 0, "How long it lasts; 0 is until it is removed."), OR_ROLL(duration, 0), .site = FR_SITE_BLOW},
    {INTEGER(max_stacks, 1, 1000, "Each stack counts its effects once more.")},
    {KEPT(group, "Of the auras that share this name, only the strongest acts."), OF(NAME)},
    {ENUM(kind, aura_kind, "For dispels; by default a debuff if any effect does harm.")},
    {BOOL(dispellable, "Whether a dispel can remove it.")},
    {LIST(effects, effect_count, "What it does while it lasts."), OF_STRUCT(fr_effect_schema), .longest = FRAY_MAX_AURA_EFFECTS, .site = FR_SITE_BLOW},
    {LIST(triggers, trigger_count, "Reactions that it lends its bearer."), OF_STRUCT(fr_trigger_schema), .longest = MOST_TRIGGERS},
    {KEPT_LIST(tags, tag_count, "Free names, by which effects and formulas can refer to it."), OF(NAME), .longest = MOST_TAGS},
    {KEPT_LIST(ends_on, ends_on_count, "What ends it early: its bearer being damaged, dealing damage, using an ability, moving or being in combat."), OF_ENUM(aura_end), .longest = 16},
    {KEY(lasts_while, "It ends when this no longer holds, of `self`, who applied it, and `target`, its bearer."), OF(CONDITION), .site = FR_SITE_ABILITY},
    {INTEGER(charges, 1, 1000, "It ends once its triggers have fired this often."), OPTIONAL},
    {BOOL(keeps_through_death, "Death and knockouts do not remove it.")},
    CUSTOM_ROW,
    FORMULAS_ROW,
};
const fr_schema fr_aura_schema = {
    SCHEMA("aura", aura_fields, aura_defaults, "A buff or a debuff."),
    SIZED, CONVERTED, .link = fr_link_aura};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_item_def
#define COMPILED fr_item
static const GIVEN item_defaults = {.struct_size = sizeof(GIVEN), .price = FRAY_UNSET};
static const fr_field item_fields[] = {
    ID_ROW, NAME_ROW, DESCRIPTION_ROW, ICON_ROW,
    {KEPT(plural, "What several are called; by default its name with an s."), OF(TEXT)},
    {REF(ability, ABILITY, "What using it casts.")},
    {LIST(action, action_count, "What using it does, whole or not at all."), OF(ACTION), .site = FR_SITE_ABILITY, .longest = FR_MAX_ACTIONS},
    {BOOL(reusable, "Using it does not use it up. Equipment never is.")},
    {KEY(slot, "Makes it equipment; one item fits each slot, unless the world's `slots` say otherwise."), OF(NAME)},
    {REF(aura, AURA, "Holds while it is equipped, through death and dispel.")},
    {KEPT_TABLE(stats, stat_count, "What it adds to stats while it is equipped."), OF_STRUCT(fr_named_number_schema), .longest = 256},
    {REF(attack, ABILITY, "Replaces its wearer's attack.")},
    {KEY(condition, "Must hold, of `self`, to equip or use it."), OF(CONDITION), .site = FR_SITE_ABILITY},
    REFUSAL_ROW,
    {INTEGER(price, 0, LARGEST, "What a shop asks for it. Without one, shops neither sell nor buy it."), OPTIONAL},
    {BOOL(bound, "It cannot be traded to another player.")},
    CUSTOM_ROW,
};
const fr_schema fr_item_schema = {
    SCHEMA("item", item_fields, item_defaults, "Something to carry, use or wear."),
    SIZED, CONVERTED, .link = fr_link_item};
#undef GIVEN
#undef COMPILED

/* clang-format on */

void fray_effect_defaults_into(fray_effect_def *def, size_t size)
{
    fr_sized_start(def, size, &effect_defaults, sizeof *def);
}

void fray_area_defaults_into(fray_area_def *def, size_t size)
{
    fr_sized_start(def, size, &area_defaults, sizeof *def);
}

void fray_ability_defaults_into(fray_ability_def *def, size_t size)
{
    fr_sized_start(def, size, &ability_defaults, sizeof *def);
}

void fray_trigger_defaults_into(fray_trigger_def *def, size_t size)
{
    fr_sized_start(def, size, &trigger_defaults, sizeof *def);
}

void fray_aura_defaults_into(fray_aura_def *def, size_t size)
{
    fr_sized_start(def, size, &aura_defaults, sizeof *def);
}

void fray_item_defaults_into(fray_item_def *def, size_t size)
{
    fr_sized_start(def, size, &item_defaults, sizeof *def);
}

void fray_cost_defaults_into(fray_cost_def *def, size_t size)
{
    fr_sized_start(def, size, &cost_defaults, sizeof *def);
}
