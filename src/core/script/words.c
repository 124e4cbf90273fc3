/* What a condition can read about creatures and the world. */
#include "script/vocabulary.h"

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "defs/wording.h"
#include "dialogue/talk.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "state/clock.h"
#include "state/sheet.h"

/* Rounded as fr_time_out does, and never negative. */
static fr_value seconds(fr_time time)
{
    return fr_number((fr_clamp(time, 0, FR_FIXED_MAX) + 5) / 10 * 10);
}

static fr_value def_value(const fr_call *call, fray_kind kind, fray_def def)
{
    return fr_text_value(def ? fray_defs_id(call->world->defs, kind, def) : NULL, def);
}

/* States. */

enum {
    EXISTS,
    ALIVE,
    IS_PLAYER,
    MOVING,
    SPRINTING,
    FLYING,
    LOCKED,
    STUNNED,
    ROOTED,
    EVADING,
    ATTACKING,
    IN_COMBAT,
    FEARED,
    HIDDEN,
    PROTECTED
};

static fr_value read_state(const fr_call *call)
{
    const fray_world *world = call->world;
    fr_index index = call->receiver;
    const bool states[] = {
        [EXISTS] = true,
        [ALIVE] = world->entities[index].life != FR_LIFE_DEAD,
        [IS_PLAYER] = world->entities[index].is_player,
        [MOVING] = world->bodies[index].is_moving,
        [SPRINTING] = world->bodies[index].is_sprinting,
        [FLYING] = world->bodies[index].is_flying,
        [LOCKED] = world->bodies[index].is_locked,
        [STUNNED] = world->vitals[index].is_stunned,
        [ROOTED] = world->vitals[index].is_rooted,
        [EVADING] = world->entities[index].is_evading,
        [ATTACKING] = world->casters[index].is_attacking,
        [IN_COMBAT] = fr_is_fighting(world, index),
        [FEARED] = world->vitals[index].is_feared,
        [HIDDEN] = world->entities[index].is_hidden,
        [PROTECTED] = world->entities[index].is_protected,
    };
    return fr_truth(states[fr_variant_of(call)]);
}

static fr_value read_emotion(const fr_call *call)
{
    fray_emotion emotion = call->world->vitals[call->receiver].emotion;
    return fr_text_value(fray_emotion_name(emotion), emotion);
}

static fr_value read_interaction(const fr_call *call)
{
    const fr_emotion *emotion = fr_emotion_of(call->world, call->receiver);
    return fr_number(emotion->interaction_bonus - emotion->interaction_penalty);
}

static fr_value read_emotion_accuracy(const fr_call *call)
{
    return fr_number(fr_emotion_of(call->world, call->receiver)->accuracy);
}

static fr_value read_emotion_defence(const fr_call *call)
{
    return fr_number(fr_emotion_of(call->world, call->receiver)->defence);
}

static fr_value read_behavior(const fr_call *call)
{
    fray_behavior behavior = fr_behavior_of(call->world, call->receiver);
    return fr_text_value(fray_behavior_name(behavior), behavior);
}

static fr_value read_combat(const fr_call *call)
{
    fray_combat_state state = call->world->fighters[call->receiver].state;
    return fr_text_value(fray_combat_state_name(state), state);
}

static fr_value read_posture(const fr_call *call)
{
    fray_posture posture = fr_posture_of(call->world, call->receiver);
    return fr_text_value(fray_posture_name(posture), posture);
}

static fr_value read_talking(const fr_call *call)
{
    return fr_truth(fr_is_talking(call->world, call->receiver));
}

static fr_value read_node(const fr_call *call)
{
    const fr_node *node = fr_talk_node(call->world, call->receiver);
    return fr_text_value(node ? node->id : NULL, 0);
}

/* Pools and stats. */

static fr_value read_pool(const fr_call *call)
{
    return fr_number(fr_pool_value(call->world, call->receiver, (fray_pool)fr_variant_of(call)));
}

static fr_value read_named_pool(const fr_call *call)
{
    return fr_number(fr_pool_value(call->world, call->receiver, (fray_pool)call->term->number));
}

static fr_value read_max_stamina(const fr_call *call)
{
    return fr_number(fr_stat_of(call->world, call->receiver, FR_STAT_EP_MAX));
}

static fr_value read_hp_fraction(const fr_call *call)
{
    return fr_number(fr_hp_fraction(call->world, call->receiver));
}

static fr_value read_named_stat(const fr_call *call)
{
    return fr_number(fr_stat_of(call->world, call->receiver, call->term->number));
}

static fr_value read_stat(const fr_call *call)
{
    return fr_number(fr_stat_of(call->world, call->receiver, call->arguments[0].id));
}

static fr_value read_base_stat(const fr_call *call)
{
    return fr_number(fr_base_stat_of(call->world, call->receiver, call->arguments[0].id));
}

/* The fight. */

static fr_value read_target(const fr_call *call)
{
    return fr_creature_value(call->world, call->world->fighters[call->receiver].target);
}

static fr_value read_hostile(const fr_call *call)
{
    return fr_truth(fr_is_hostile(call->world, call->receiver, fr_creature_argument(call)));
}

static fr_value read_threat(const fr_call *call)
{
    const fr_threat *threat =
        fr_threat_find(call->world, call->receiver, fr_creature_argument(call));
    return fr_number(threat ? threat->amount : 0);
}

static fr_value read_threat_count(const fr_call *call)
{
    return fr_whole_number(call->world->fighters[call->receiver].threats.count);
}

static fr_value read_casting(const fr_call *call)
{
    return def_value(call, FRAY_KIND_ABILITY, call->world->casters[call->receiver].cast.ability);
}

static fr_value read_cooldown(const fr_call *call)
{
    fr_time end = fr_cooldown_end(call->world, call->receiver, call->arguments[0].id);
    return seconds(fr_max(end, call->world->now) - call->world->now);
}

static fr_value read_charges(const fr_call *call)
{
    return fr_whole_number(fr_cooldown_charges(call->world, call->receiver, call->arguments[0].id));
}

static fr_value read_has_aura(const fr_call *call)
{
    return fr_truth(fr_aura_stacks(call->world, call->receiver, call->arguments[0].id) > 0);
}

static fr_value read_stacks(const fr_call *call)
{
    return fr_whole_number(fr_aura_stacks(call->world, call->receiver, call->arguments[0].id));
}

static fr_value read_aura_remaining(const fr_call *call)
{
    return seconds(fr_aura_remaining(call->world, call->receiver, call->arguments[0].id));
}

/* Who it is. */

static fr_value read_name(const fr_call *call)
{
    return fr_text_value(fr_name_of(call->world, call->receiver), 0);
}

static fr_value read_faction(const fr_call *call)
{
    uint32_t faction = call->world->entities[call->receiver].faction;
    return fr_text_value(call->world->defs->factions.names.items[faction], faction);
}

static fr_value read_owner(const fr_call *call)
{
    return fr_creature_value(call->world, call->world->identities[call->receiver].owner);
}

static fr_value read_pet_count(const fr_call *call)
{
    return fr_whole_number(fr_sheet_of(call->world, call->receiver)->pets.count);
}

/* The world. */

static fr_value read_time(const fr_call *call)
{
    return seconds(call->world->now);
}

static fr_value read_tick(const fr_call *call)
{
    return fr_whole_number(call->world->ticks);
}

static fr_value read_tick_rate(const fr_call *call)
{
    return fr_whole_number(call->world->tick_rate);
}

static fr_value read_hour(const fr_call *call)
{
    return fr_number(fr_hour(call->world));
}

static fr_value read_zone(const fr_call *call)
{
    return def_value(call, FRAY_KIND_ZONE, call->world->zone_number);
}

static fr_value read_population(const fr_call *call)
{
    const fray_world *world = call->world;
    const fr_creature *mob = fr_defs_creature(world->defs, FRAY_KIND_MOB, call->arguments[0].id);
    int64_t count = 0;
    FR_EACH_BIT (index, world->present, world->index_limit) {
        count += fr_def_of(world, index) == mob && world->entities[index].life != FR_LIFE_DEAD;
    }
    return fr_whole_number(count);
}

/* What a player is told who lacks these. */

static void explain_stat(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_word_lack(why, fray_defs_stat_name(call->world->defs, call->term->number), needed.number,
                 read_named_stat(call).number);
}

static void explain_pool(const fr_call *call, fr_value needed, fr_text *why)
{
    const fr_term *term = call->term;
    fray_pool pool = (fray_pool)(term->word == &fr_pool_word ? term->number : term->word->variant);
    fr_word_lack(why, fr_pool_name(call->world->defs, pool), needed.number,
                 term->word->read(call).number);
}

static void explain_combat(const fr_call *call, fr_value needed, fr_text *why)
{
    (void)call;
    fr_text_add(why, needed.number ? "You need to be in combat." : "You need to be out of combat.");
}

static void explain_aura(const fr_call *call, fr_value needed, fr_text *why)
{
    fr_word_about(why, needed.number ? "You need " : "You need to be rid of ",
                  fray_defs_name(call->world->defs, FRAY_KIND_AURA, call->arguments[0].id), ".");
}

const fr_word fr_stat_word = {"stat", FR_TYPE_NUMBER, .read = read_named_stat,
                              .explain = explain_stat, .is_steady = true};
const fr_word fr_pool_word = {"pool", FR_TYPE_NUMBER, .read = read_named_pool,
                              .explain = explain_pool};

const fr_word fr_condition_words[] = {
    {"exists", FR_TYPE_BOOL, .read = read_state, .variant = EXISTS},
    {"alive", FR_TYPE_BOOL, .read = read_state, .variant = ALIVE},
    {"is_player", FR_TYPE_BOOL, .read = read_state, .variant = IS_PLAYER, .is_steady = true},
    {"moving", FR_TYPE_BOOL, .read = read_state, .variant = MOVING},
    {"sprinting", FR_TYPE_BOOL, .read = read_state, .variant = SPRINTING},
    {"flying", FR_TYPE_BOOL, .read = read_state, .variant = FLYING},
    {"locked", FR_TYPE_BOOL, .read = read_state, .variant = LOCKED},
    {"stunned", FR_TYPE_BOOL, .read = read_state, .variant = STUNNED},
    {"rooted", FR_TYPE_BOOL, .read = read_state, .variant = ROOTED},
    {"evading", FR_TYPE_BOOL, .read = read_state, .variant = EVADING},
    {"attacking", FR_TYPE_BOOL, .read = read_state, .variant = ATTACKING},
    {"in_combat", FR_TYPE_BOOL, .read = read_state, .explain = explain_combat,
     .variant = IN_COMBAT},
    {"emotion", FR_TYPE_EMOTION, .read = read_emotion},
    {"interaction", FR_TYPE_NUMBER, .read = read_interaction, .about = FR_ABOUT_SPEAKER},
    {"behavior", FR_TYPE_BEHAVIOR, .read = read_behavior},
    {"combat", FR_TYPE_COMBAT, .read = read_combat},
    {"posture", FR_TYPE_POSTURE, .read = read_posture},
    {"talking", FR_TYPE_BOOL, .read = read_talking},
    {"node", FR_TYPE_NODE, .read = read_node},

    {"hp", FR_TYPE_NUMBER, .read = read_pool, .explain = explain_pool, .variant = FRAY_POOL_HP},
    {"mp", FR_TYPE_NUMBER, .read = read_pool, .explain = explain_pool, .variant = FRAY_POOL_MP},
    {"ep", FR_TYPE_NUMBER, .read = read_pool, .explain = explain_pool, .variant = FRAY_POOL_EP},
    {"hp_fraction", FR_TYPE_NUMBER, .read = read_hp_fraction},
    {"stat", FR_TYPE_NUMBER, .read = read_stat, FR_TAKES(FR_NEEDS("stat", STAT)),
     .is_steady = true},
    {"base_stat", FR_TYPE_NUMBER, .read = read_base_stat, FR_TAKES(FR_NEEDS("stat", STAT)),
     .is_steady = true},

    {"target", FR_TYPE_CREATURE, .read = read_target},
    {"hostile", FR_TYPE_BOOL, .read = read_hostile, FR_TAKES(FR_NEEDS("other", CREATURE))},
    {"threat", FR_TYPE_NUMBER, .read = read_threat, FR_TAKES(FR_NEEDS("other", CREATURE))},
    {"threat_count", FR_TYPE_NUMBER, .read = read_threat_count},
    {"casting", FR_TYPE_ABILITY, .read = read_casting},
    {"cooldown", FR_TYPE_NUMBER, .read = read_cooldown, FR_TAKES(FR_NEEDS("ability", ABILITY))},
    {"has_aura", FR_TYPE_BOOL, .read = read_has_aura, .explain = explain_aura,
     FR_TAKES(FR_NEEDS("aura", AURA)), .is_steady = true},
    {"stacks", FR_TYPE_NUMBER, .read = read_stacks, FR_TAKES(FR_NEEDS("aura", AURA)),
     .is_steady = true},
    {"aura_remaining", FR_TYPE_NUMBER, .read = read_aura_remaining,
     FR_TAKES(FR_NEEDS("aura", AURA))},

    {"name", FR_TYPE_TEXT, .read = read_name},
    {"faction", FR_TYPE_FACTION, .read = read_faction},
    {"owner", FR_TYPE_CREATURE, .read = read_owner},
    {"pet_count", FR_TYPE_NUMBER, .read = read_pet_count},

    {"time", FR_TYPE_NUMBER, .read = read_time, OF_THE_WORLD},
    {"tick", FR_TYPE_NUMBER, .read = read_tick, OF_THE_WORLD},
    {"tick_rate", FR_TYPE_NUMBER, .read = read_tick_rate, OF_THE_WORLD},
    {"hour", FR_TYPE_NUMBER, .read = read_hour, OF_THE_WORLD},
    {"zone", FR_TYPE_ZONE, .read = read_zone, OF_THE_WORLD},
    {"population", FR_TYPE_NUMBER, .read = read_population, OF_THE_WORLD,
     FR_TAKES(FR_NEEDS("mob", MOB))},

    {"feared", FR_TYPE_BOOL, .read = read_state, .variant = FEARED, .yields = true},
    {"hidden", FR_TYPE_BOOL, .read = read_state, .variant = HIDDEN, .yields = true},
    {"protected", FR_TYPE_BOOL, .read = read_state, .variant = PROTECTED, .yields = true},
    {"charges", FR_TYPE_NUMBER, .read = read_charges, FR_TAKES(FR_NEEDS("ability", ABILITY)),
     .yields = true},
    {"emotion_accuracy", FR_TYPE_NUMBER, .read = read_emotion_accuracy, .yields = true},
    {"emotion_defence", FR_TYPE_NUMBER, .read = read_emotion_defence, .yields = true},
    {"pl", FR_TYPE_NUMBER, .read = read_pool, .explain = explain_pool, .variant = FRAY_POOL_HP,
     .yields = true},
    {"stamina", FR_TYPE_NUMBER, .read = read_pool, .explain = explain_pool, .variant = FRAY_POOL_EP,
     .yields = true},
    {"max_stamina", FR_TYPE_NUMBER, .read = read_max_stamina, .yields = true},
    {0},
};
