/* The keys of a scenario's own tables, and which of them each verb takes. */
#include "content/schema/scenario_keys.h"

#include "fray/world_defs.h"

#include <string.h>

#define MAX_TIME 1e6
#define MAX_AMOUNT 1e9

#define SCENARIO(...) FR_LOADER_FIELD(fr_scenario_keys, __VA_ARGS__)

static const fray_field scenario_fields[] = {
    {SCENARIO(world, TEXT, "A world to play in, by its path from this file.")},
    {SCENARIO(zone, REF, "Where it is played. Needed only where there is a choice."),
     .kind = FRAY_KIND_ZONE},
    {SCENARIO(duration, SECONDS, "How long it is played."), .max = MAX_TIME},
    {SCENARIO(seed, NUMBER, "The whole number that chance starts from."), .max = 0x1p63},
    {SCENARIO(tick_rates, INTEGER, "`fray test` plays it once at each of these rates."),
     .flags = FRAY_FIELD_LIST, .count_offset = offsetof(fr_scenario_keys, tick_rate_count),
     .min = FRAY_MIN_TICK_RATE, .max = FRAY_MAX_TICK_RATE},
};

const fr_loader_schema fr_scenario_schema = {
    FR_LOADER_SCHEMA("scenario", fr_scenario_keys, scenario_fields),
    .base.defaults = &(const fr_scenario_keys){.duration = 10, .seed = 1},
    .base.doc = "The `[scenario]` table makes a file a scenario: a small fight in one file.",
};

#define ACTOR(...) FR_LOADER_FIELD(fr_actor_keys, __VA_ARGS__)

static const fray_field actor_fields[] = {
    {ACTOR(id, NAME, "What steps and conditions call it, and its name unless it has a `name`."),
     .flags = FRAY_FIELD_REQUIRED},
    {ACTOR(mob, REF, "A mob to start from."), .kind = FRAY_KIND_MOB},
    {ACTOR(class, REF, "A class to start from."), .kind = FRAY_KIND_CLASS},
    {ACTOR(player, BOOL, "It has no mind, and only follows steps.")},
    {ACTOR(at, STRUCT, "Where it starts. Left out, the zone's start."),
     .schema = &fr_xy_schema.base},
    {ACTOR(owner, NAME, "The actor whose pet it is.")},
};

const fr_loader_schema fr_actor_schema = {
    FR_LOADER_SCHEMA("actor", fr_actor_keys, actor_fields),
    .base.doc = "An `[[actor]]` takes part in a scenario. It may also hold any key of a creature.",
};

static const fray_choice verb_names[] = {
    {"input", FRAY_ORDER_INPUT},
    {"move", FRAY_ORDER_MOVE},
    {"walk_to", FRAY_ORDER_WALK_TO},
    {"stop", FRAY_ORDER_STOP},
    {"face", FRAY_ORDER_FACE},
    {"attack", FRAY_ORDER_ATTACK},
    {"cast", FRAY_ORDER_CAST},
    {"release", FRAY_ORDER_RELEASE},
    {"finish", FRAY_ORDER_FINISH},
    {"loot", FRAY_ORDER_LOOT},
    {"use", FRAY_ORDER_USE},
    {"equip", FRAY_ORDER_EQUIP},
    {"unequip", FRAY_ORDER_UNEQUIP},
    {"posture", FRAY_ORDER_POSTURE},
    {"talk", FRAY_ORDER_TALK},
    {"reply", FRAY_ORDER_REPLY},
    {"pet_attack", FRAY_ORDER_PET_ATTACK},
    {"pet_follow", FRAY_ORDER_PET_FOLLOW},
    {"pet_stay", FRAY_ORDER_PET_STAY},
    {"pet_stance", FRAY_ORDER_PET_STANCE},
    {"buy", FRAY_ORDER_BUY},
    {"sell", FRAY_ORDER_SELL},
    {"deposit", FRAY_ORDER_DEPOSIT},
    {"withdraw", FRAY_ORDER_WITHDRAW},
    {"trade", FRAY_ORDER_TRADE},
    {"offer", FRAY_ORDER_OFFER},
    {"accept_trade", FRAY_ORDER_ACCEPT_TRADE},
    {"cancel_trade", FRAY_ORDER_CANCEL_TRADE},
    {"open_door", FRAY_ORDER_OPEN_DOOR},
    {"close_door", FRAY_ORDER_CLOSE_DOOR},
    {"despawn", FRAY_ORDER_DESPAWN},
    {"damage", FRAY_ORDER_DAMAGE},
    {"heal", FRAY_ORDER_HEAL},
    {"apply_aura", FRAY_ORDER_APPLY_AURA},
    {"remove_aura", FRAY_ORDER_REMOVE_AURA},
    {"teleport", FRAY_ORDER_TELEPORT},
    {"lock_movement", FRAY_ORDER_LOCK_MOVEMENT},
    {"set_tile", FRAY_ORDER_SET_TILE},
    {"give", FRAY_ORDER_GIVE},
    {"take", FRAY_ORDER_TAKE},
    {"set_flag", FRAY_ORDER_SET_FLAG},
    {"add_stat", FRAY_ORDER_ADD_STAT},
    {"learn", FRAY_ORDER_LEARN},
    {"forget", FRAY_ORDER_FORGET},
    {"set_emotion", FRAY_ORDER_SET_EMOTION},
    {"set_party", FRAY_ORDER_SET_PARTY},
    {"flee", FRAY_ORDER_FLEE},
    {"set_zone_flag", FRAY_ORDER_SET_ZONE_FLAG},
    {"set_calendar", FRAY_ORDER_SET_CALENDAR},
    {"set_hour", FRAY_ORDER_SET_HOUR},

    {0},
};

static const fr_verb verbs[] = {
    {FRAY_ORDER_INPUT, "actor direction", "sprint"},
    {FRAY_ORDER_MOVE, "actor direction", "sprint"},
    {FRAY_ORDER_WALK_TO, "actor to", "sprint append no_run"},
    {FRAY_ORDER_STOP, "actor", ""},
    {FRAY_ORDER_FACE, "actor", "target to"},
    {FRAY_ORDER_ATTACK, "actor target", "sprint"},
    {FRAY_ORDER_CAST, "actor ability", "target to"},
    {FRAY_ORDER_RELEASE, "actor", ""},
    {FRAY_ORDER_FINISH, "actor target", ""},
    {FRAY_ORDER_LOOT, "actor target", "item"},
    {FRAY_ORDER_USE, "actor item", "target to"},
    {FRAY_ORDER_EQUIP, "actor item", ""},
    {FRAY_ORDER_UNEQUIP, "actor item", ""},
    {FRAY_ORDER_POSTURE, "actor posture", ""},
    {FRAY_ORDER_TALK, "actor target", ""},
    {FRAY_ORDER_REPLY, "actor choice", ""},
    {FRAY_ORDER_PET_ATTACK, "actor target", ""},
    {FRAY_ORDER_PET_FOLLOW, "actor", ""},
    {FRAY_ORDER_PET_STAY, "actor", ""},
    {FRAY_ORDER_PET_STANCE, "actor stance", ""},
    {FRAY_ORDER_BUY, "actor target item", "count"},
    {FRAY_ORDER_SELL, "actor target item", "count"},
    {FRAY_ORDER_DEPOSIT, "actor target item", "count"},
    {FRAY_ORDER_WITHDRAW, "actor target item", "count"},
    {FRAY_ORDER_TRADE, "actor target", ""},
    {FRAY_ORDER_OFFER, "actor item", "count"},
    {FRAY_ORDER_ACCEPT_TRADE, "actor", ""},
    {FRAY_ORDER_CANCEL_TRADE, "actor", "target"},
    {FRAY_ORDER_OPEN_DOOR, "actor door", ""},
    {FRAY_ORDER_CLOSE_DOOR, "actor door", ""},
    {FRAY_ORDER_DESPAWN, "actor", ""},
    {FRAY_ORDER_DAMAGE, "target amount", "actor damage_type school"},
    {FRAY_ORDER_HEAL, "target amount", "actor pool"},
    {FRAY_ORDER_APPLY_AURA, "target aura", "actor"},
    {FRAY_ORDER_REMOVE_AURA, "target aura", "actor"},
    {FRAY_ORDER_TELEPORT, "actor to", ""},
    {FRAY_ORDER_LOCK_MOVEMENT, "actor", "locked"},
    {FRAY_ORDER_SET_TILE, "at tile", ""},
    {FRAY_ORDER_GIVE, "actor item", "count"},
    {FRAY_ORDER_TAKE, "actor item", "count"},
    {FRAY_ORDER_SET_FLAG, "actor flag", "value"},
    {FRAY_ORDER_ADD_STAT, "actor stat amount", ""},
    {FRAY_ORDER_LEARN, "actor ability", ""},
    {FRAY_ORDER_FORGET, "actor ability", ""},
    {FRAY_ORDER_SET_EMOTION, "actor emotion", "duration"},
    {FRAY_ORDER_SET_PARTY, "actor party", ""},
    {FRAY_ORDER_FLEE, "actor", "target from"},
    {FRAY_ORDER_SET_ZONE_FLAG, "flag", "value"},
    {FRAY_ORDER_SET_CALENDAR, "amount", ""},
    {FRAY_ORDER_SET_HOUR, "amount", ""},

};

const fr_verb *fr_verb_of(fray_order_type type)
{
    for (size_t i = 0; i < FR_COUNT_OF(verbs); i++) {
        if (verbs[i].type == type) {
            return &verbs[i];
        }
    }
    return NULL;
}

bool fr_verb_lists(const char *keys, const char *key)
{
    while (*keys) {
        size_t length = strcspn(keys, " ");
        if (length == strlen(key) && memcmp(keys, key, length) == 0) {
            return true;
        }
        keys += length + (keys[length] == ' ');
    }
    return false;
}

static const fray_choice postures[] = {{"standing", FRAY_POSTURE_STANDING},
                                       {"resting", FRAY_POSTURE_RESTING},
                                       {"sleeping", FRAY_POSTURE_SLEEPING},
                                       {"flying", FRAY_POSTURE_FLYING},
                                       {0}};
static const fray_choice stances[] = {{"passive", FRAY_STANCE_PASSIVE},
                                      {"defensive", FRAY_STANCE_DEFENSIVE},
                                      {"aggressive", FRAY_STANCE_AGGRESSIVE},
                                      {0}};
static const fray_choice damage_types[] = {{"physical", FRAY_DAMAGE_PHYSICAL},
                                           {"magical", FRAY_DAMAGE_MAGICAL},
                                           {"true", FRAY_DAMAGE_TRUE},
                                           {0}};
static const fray_choice tiles[] = {
    {"open", FRAY_TILE_OPEN}, {"wall", FRAY_TILE_WALL}, {"low", FRAY_TILE_LOW}, {0}};
static const fray_choice emotions[] = {
    {"calm", FRAY_EMOTION_CALM},         {"alert", FRAY_EMOTION_ALERT},
    {"angry", FRAY_EMOTION_ANGRY},       {"afraid", FRAY_EMOTION_AFRAID},
    {"happy", FRAY_EMOTION_HAPPY},       {"sad", FRAY_EMOTION_SAD},
    {"confused", FRAY_EMOTION_CONFUSED}, {0}};

#define STEP(...) FR_LOADER_FIELD(fr_step_keys, __VA_ARGS__)
#define STEP_POINT(member, text) STEP(member, STRUCT, text), .schema = &fr_xy_schema.base

static const fray_field step_fields[] = {
    {STEP(time, SECONDS, "It is queued when the clock reads this, and acts in the next tick."),
     .max = MAX_TIME},
    {.key = "do",
     .doc = "The order.",
     .type = FRAY_FIELD_ENUM,
     .offset = offsetof(fr_step_keys, verb),
     .flags = FRAY_FIELD_REQUIRED,
     .choices = verb_names},
    {STEP(actor, NAME, "Who does it. For damage, healing and auras, their source.")},
    {STEP(target, NAME, "The actor that it is aimed at.")},
    {STEP_POINT(direction, "Which way. `move` holds it, and `input` lasts one tick.")},
    {STEP_POINT(to, "The place to go to or aim at.")},
    {STEP_POINT(at, "A point in the tile to change.")},
    {STEP_POINT(from, "The place to flee from.")},
    {STEP(sprint, BOOL, "Run.")},
    {STEP(append, BOOL, "Walk there after the places already queued.")},
    {STEP(no_run, BOOL, "Do not run on the way to this place.")},
    {STEP(locked, BOOL, "False frees it again.")},
    {STEP(ability, REF, "The ability."), .kind = FRAY_KIND_ABILITY},
    {STEP(item, REF, "The item. `loot` without one takes everything."), .kind = FRAY_KIND_ITEM},
    {STEP(aura, REF, "The aura."), .kind = FRAY_KIND_AURA},
    {STEP(school, NAME, "The school of the damage.")},
    {STEP(flag, NAME, "The flag to set.")},
    {STEP(door, NAME, "A door of the zone.")},
    {STEP(stat, NAME, "The stat to change for good.")},
    {STEP(amount, NUMBER, "How much. Only `add_stat` takes a negative one."), .min = -MAX_AMOUNT,
     .max = MAX_AMOUNT},
    {STEP(duration, SECONDS, "How long the emotion lasts; 0 is until it is changed."),
     .max = MAX_TIME},
    {STEP(choice, INTEGER, "The choice, from 1; 0 leaves the talk."), .max = INT32_MAX},
    {STEP(count, INTEGER, "How many of the item. Only `offer` takes 0."), .max = INT32_MAX},
    {STEP(value, INTEGER, "What the flag becomes."), .min = INT32_MIN, .max = INT32_MAX},
    {STEP(party, INTEGER, "Any number that its members share; 0 leaves it."), .max = INT32_MAX},
    {STEP(posture, ENUM, "The posture to take."), .choices = postures},
    {STEP(stance, ENUM, "The stance for the actor's pets."), .choices = stances},
    {STEP(damage_type, ENUM, "Left out, that of the school, or else physical."),
     .choices = damage_types},
    {STEP(pool, NAME, "What is restored: `hp` (the default), `mp`, `ep` or a resource.")},
    {STEP(tile, ENUM, "What the tile becomes."), .choices = tiles},
    {STEP(emotion, ENUM, "The emotion to feel."), .choices = emotions},
};

const fr_loader_schema fr_step_schema = {
    FR_LOADER_SCHEMA("step", fr_step_keys, step_fields),
    .base.defaults = &(const fr_step_keys){.locked = true, .count = 1, .value = 1},
    .base.doc = "A `[[step]]` gives one order in a scenario.",
};

#define EXPECT_TIME(member, text)                                                         \
    FR_LOADER_FIELD(fr_expect_keys, member, SECONDS, text), .flags = FRAY_FIELD_OPTIONAL, \
                                                            .max = MAX_TIME

static const fray_field expect_fields[] = {
    {FR_LOADER_FIELD(fr_expect_keys, that, CONDITION, "What must be true."),
     .flags = FRAY_FIELD_REQUIRED},
    {EXPECT_TIME(time, "When. With no time at all, at the end.")},
    {EXPECT_TIME(from, "Or on every tick from this time; left out, from the start.")},
    {EXPECT_TIME(to, "Up to this time; left out, to the end.")},
};

const fr_loader_schema fr_expect_schema = {
    FR_LOADER_SCHEMA("expect", fr_expect_keys, expect_fields),
    .base.defaults =
        &(const fr_expect_keys){.time = FRAY_UNSET, .from = FRAY_UNSET, .to = FRAY_UNSET},
    .base.doc = "An `[[expect]]` is one check in a scenario.",
};
