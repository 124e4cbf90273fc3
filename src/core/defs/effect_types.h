/*
 * Every type of effect, one row each. docs/architecture.md has the recipe for adding one.
 *
 * X(_, type, name, intent, traits, keys, handler)
 *
 *   type     its fray_effect_type, less the FRAY_EFFECT_
 *   name     what content calls it
 *   intent   its fr_intent, less the FR_INTENT_
 *   traits   FR_PREDICTED and so on, or 0
 *   keys     the groups of content keys that it takes, which schema/combat_keys.c describes, or 0
 *   handler  a function in combat/instant_effects.c or combat/aura_effects.c
 *
 * `_` is whatever the user of the list passes on to its X.
 */
#ifndef FR_DEFS_EFFECT_TYPES_H
#define FR_DEFS_EFFECT_TYPES_H

#include "fray/combat_defs.h"

/* clang-format off */
/* Those that happen once, in abilities and triggers. */
#define FR_INSTANT_EFFECTS(X, _) \
    X(_, DAMAGE,      "damage",      HARMFUL, 0,                           ON | AMOUNT | SCHOOL,     damage) \
    X(_, HEAL,        "heal",        HELPFUL, 0,                           ON | AMOUNT,              heal) \
    X(_, RESTORE,     "restore",     VARIES,  FR_PREDICTED | FR_SIGNED,    ON | AMOUNT | RESOURCE,   restore) \
    X(_, RESTORE_MP,  "restore_mp",  HELPFUL, FR_PREDICTED,                ON | AMOUNT,              restore) \
    X(_, RESTORE_EP,  "restore_ep",  HELPFUL, FR_PREDICTED,                ON | AMOUNT,              restore) \
    X(_, REVIVE,      "revive",      HELPFUL, 0,                           AMOUNT,                   revive) \
    X(_, AURA,        "aura",        VARIES,  FR_PREDICTED,                ON | AURA,                apply_aura) \
    X(_, DISPEL,      "dispel",      VARIES,  FR_PREDICTED,                ON | REMOVES | COUNT,     dispel) \
    X(_, REMOVE_AURA, "remove_aura", VARIES,  FR_PREDICTED,                ON | AURA | TAGS | COUNT, remove_aura) \
    X(_, TAUNT,       "taunt",       HARMFUL, 0,                           0,                        taunt) \
    X(_, THREAT,      "threat",      VARIES,  FR_SIGNED,                   ON | AMOUNT,              change_threat) \
    X(_, INTERRUPT,   "interrupt",   HARMFUL, 0,                           0,                        interrupt) \
    X(_, TELEPORT,    "teleport",    NEUTRAL, FR_PREDICTED | FR_ON_CASTER, DISTANCE,                 leap) \
    X(_, DASH,        "dash",        NEUTRAL, FR_PREDICTED | FR_ON_CASTER, DISTANCE,                 leap) \
    X(_, KNOCKBACK,   "knockback",   HARMFUL, 0,                           DISTANCE,                 knock_back) \
    X(_, PULL,        "pull",        VARIES,  0,                           DISTANCE,                 pull) \
    X(_, SUMMON,      "summon",      NEUTRAL, FR_ON_CASTER,                MOB | COUNT | TIME,       summon) \
    X(_, EMOTION,     "emotion",     VARIES,  0,                           ON | EMOTION | TIME,      set_emotion)

/* Those that last, in auras. Pulses and shields act over time, so they modify nothing. */
#define FR_AURA_EFFECTS(X, _) \
    X(_, PERIODIC_DAMAGE, "periodic_damage", HARMFUL, FR_PREDICTED,              AMOUNT | SCHOOL | PERIOD, NULL) \
    X(_, PERIODIC_HEAL,   "periodic_heal",   HELPFUL, FR_PREDICTED,              AMOUNT | PERIOD,          NULL) \
    X(_, STAT,            "stat",            VARIES,  FR_PREDICTED,              STAT,                     modify_stat) \
    X(_, SPEED_BOOST,     "speed_boost",     HELPFUL, FR_PREDICTED,              MAGNITUDE,                boost_speed) \
    X(_, SLOW,            "slow",            HARMFUL, FR_PREDICTED | FR_HINDERS, MAGNITUDE,                slow) \
    X(_, STUN,            "stun",            HARMFUL, FR_PREDICTED | FR_CONTROL, 0,                        stun) \
    X(_, ROOT,            "root",            HARMFUL, FR_PREDICTED | FR_CONTROL, 0,                        root) \
    X(_, FLEE,            "flee",            HARMFUL, FR_PREDICTED | FR_CONTROL, 0,                        frighten) \
    X(_, BLOCK,           "block",           HARMFUL, FR_PREDICTED | FR_HINDERS, TAGS,                     block) \
    X(_, ABSORB,          "absorb",          HELPFUL, FR_PREDICTED,              AMOUNT,                   NULL) \
    X(_, IMMUNE,          "immune",          HELPFUL, FR_PREDICTED,              TAGS | SCHOOLS,           make_immune) \
    X(_, HIDDEN,          "hidden",          HELPFUL, FR_PREDICTED,              DISTANCE,                 hide)
/* clang-format on */

#define FR_EFFECTS(X, _) FR_INSTANT_EFFECTS(X, _) FR_AURA_EFFECTS(X, _)

/* What an effect means for whoever gets it. */
typedef enum fr_intent {
    FR_INTENT_NEUTRAL,
    FR_INTENT_HARMFUL,
    FR_INTENT_HELPFUL,
    FR_INTENT_VARIES /* with its keys or its recipient: fr_effect_intent decides */
} fr_intent;

enum {
    FR_PREDICTED = 1 << 0, /* a client's predictor runs it; without this it waits for the server */
    FR_ON_CASTER = 1 << 1, /* it goes to the caster, whoever the target is */
    FR_CONTROL = 1 << 2,   /* crowd control: repeats on a player get shorter */
    FR_HINDERS = 1 << 3,   /* like crowd control, it keeps a fight going while it lasts */
    FR_SIGNED = 1 << 4     /* its amount may be negative */
};

/* A set of effect types. */
typedef uint64_t fr_effect_set;
#define FR_EFFECT_BIT(type) (UINT64_C(1) << (type))

#define FR_BIT_IF_ROW(_, type, ...) | FR_EFFECT_BIT(FRAY_EFFECT_##type)
#define FR_BIT_IF_TRAIT(trait, type, name, intent, traits, ...) \
    | ((traits) & (trait) ? FR_EFFECT_BIT(FRAY_EFFECT_##type) : 0)

/* The set of aura effects, and the set of effects that have a trait. */
#define FR_LASTING_EFFECTS (0 FR_AURA_EFFECTS(FR_BIT_IF_ROW, _))
#define FR_EFFECTS_WITH(trait) (0 FR_EFFECTS(FR_BIT_IF_TRAIT, trait))

#endif
