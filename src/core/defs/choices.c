#include "defs/choices.h"

#include "defs/effect_types.h"
#include "fray/progress.h"
#include "fray/world_defs.h"

const fray_choice fr_affects_choices[] = {
    {"default", FRAY_AFFECTS_DEFAULT},
    {"enemies", FRAY_AFFECTS_ENEMIES},
    {"allies", FRAY_AFFECTS_ALLIES},
    {"all", FRAY_AFFECTS_ALL},
    {NULL, 0},
};

const fray_choice fr_aura_end_choices[] = {
    {"damaged", FRAY_ENDS_ON_DAMAGED}, {"hit", FRAY_ENDS_ON_HIT},       {"cast", FRAY_ENDS_ON_CAST},
    {"move", FRAY_ENDS_ON_MOVE},       {"combat", FRAY_ENDS_ON_COMBAT}, {NULL, 0},
};

const fray_choice fr_aura_kind_choices[] = {
    {"default", FRAY_AURA_DEFAULT},
    {"buff", FRAY_AURA_BUFF},
    {"debuff", FRAY_AURA_DEBUFF},
    {NULL, 0},
};

const fray_choice fr_behavior_choices[] = {
    {"idle", FRAY_BEHAVIOR_IDLE},
    {"patrol", FRAY_BEHAVIOR_PATROL},
    {"chase", FRAY_BEHAVIOR_CHASE},
    {"flee", FRAY_BEHAVIOR_FLEE},
    {"interact", FRAY_BEHAVIOR_INTERACT},
    {"return", FRAY_BEHAVIOR_RETURN},
    {"wander", FRAY_BEHAVIOR_WANDER},
    {"guard", FRAY_BEHAVIOR_GUARD},
    {"follow", FRAY_BEHAVIOR_FOLLOW},
    {"attack", FRAY_BEHAVIOR_ATTACK},
    {"working", FRAY_BEHAVIOR_WORKING},
    {"converse", FRAY_BEHAVIOR_INTERACT},
    {NULL, 0},
};

const fray_choice fr_combat_state_choices[] = {
    {"out_of_combat", FRAY_COMBAT_OUT}, {"engaging", FRAY_COMBAT_ENGAGING},
    {"in_combat", FRAY_COMBAT_IN},      {"disengaging", FRAY_COMBAT_DISENGAGING},
    {"dead", FRAY_COMBAT_DEAD},         {NULL, 0},
};

const fray_choice fr_damage_type_choices[] = {
    {"default", FRAY_DAMAGE_DEFAULT},
    {"physical", FRAY_DAMAGE_PHYSICAL},
    {"magical", FRAY_DAMAGE_MAGICAL},
    {"true", FRAY_DAMAGE_TRUE},
    {NULL, 0},
};

const fray_choice fr_defeat_choices[] = {
    {"default", FRAY_DEFEAT_DEFAULT},
    {"death", FRAY_DEFEAT_DEATH},
    {"knockout", FRAY_DEFEAT_KNOCKOUT},
    {NULL, 0},
};

#define EFFECT_CHOICE(_, type, name, ...) {name, FRAY_EFFECT_##type},

const fray_choice fr_effect_type_choices[] = {
    FR_EFFECTS(EFFECT_CHOICE, _){"knock_back", FRAY_EFFECT_KNOCKBACK},
    {NULL, 0},
};

const fray_choice fr_quest_status_choices[] = {
    {"none", FRAY_QUEST_NONE},
    {"active", FRAY_QUEST_ACTIVE},
    {"ready", FRAY_QUEST_READY},
    {"done", FRAY_QUEST_DONE},
    {NULL, 0},
};

const fray_choice fr_emotion_choices[] = {
    {"calm", FRAY_EMOTION_CALM},         {"alert", FRAY_EMOTION_ALERT},
    {"angry", FRAY_EMOTION_ANGRY},       {"afraid", FRAY_EMOTION_AFRAID},
    {"happy", FRAY_EMOTION_HAPPY},       {"sad", FRAY_EMOTION_SAD},
    {"confused", FRAY_EMOTION_CONFUSED}, {NULL, 0},
};

const fray_choice fr_maneuver_choices[] = {
    {"none", FRAY_MANEUVER_NONE},   {"orbit", FRAY_MANEUVER_ORBIT},
    {"flank", FRAY_MANEUVER_FLANK}, {"strafe", FRAY_MANEUVER_STRAFE},
    {"flee", FRAY_MANEUVER_FLEE},   {NULL, 0},
};

const fray_choice fr_instance_choices[] = {
    {"none", FRAY_INSTANCE_NONE},
    {"party", FRAY_INSTANCE_PARTY},
    {"overflow", FRAY_INSTANCE_OVERFLOW},
    {NULL, 0},
};

const fray_choice fr_movement_choices[] = {
    {"free", FRAY_MOVEMENT_FREE},
    {"tile", FRAY_MOVEMENT_TILE},
    {"host", FRAY_MOVEMENT_HOST},
    {NULL, 0},
};

const fray_choice fr_posture_choices[] = {
    {"standing", FRAY_POSTURE_STANDING},
    {"resting", FRAY_POSTURE_RESTING},
    {"sleeping", FRAY_POSTURE_SLEEPING},
    {"flying", FRAY_POSTURE_FLYING},
    {"fighting", FRAY_POSTURE_FIGHTING},
    {"unconscious", FRAY_POSTURE_UNCONSCIOUS},
    {NULL, 0},
};

const fray_choice fr_recipient_choices[] = {
    {"target", FRAY_RECIPIENT_TARGET},
    {"self", FRAY_RECIPIENT_SELF},
    {NULL, 0},
};

const fray_choice fr_role_choices[] = {
    {"none", FRAY_ROLE_NONE},
    {"tank", FRAY_ROLE_TANK},
    {"dps", FRAY_ROLE_DPS},
    {"support", FRAY_ROLE_SUPPORT},
    {NULL, 0},
};

const fray_choice fr_shape_choices[] = {
    {"circle", FRAY_SHAPE_CIRCLE},
    {"cone", FRAY_SHAPE_CONE},
    {"line", FRAY_SHAPE_LINE},
    {"chain", FRAY_SHAPE_CHAIN},
    {NULL, 0},
};

const fray_choice fr_specialty_choices[] = {
    {"none", FRAY_SPECIALTY_NONE},
    {"healer", FRAY_SPECIALTY_HEALER},
    {"defender", FRAY_SPECIALTY_DEFENDER},
    {"rogue", FRAY_SPECIALTY_ROGUE},
    {NULL, 0},
};

const fray_choice fr_stance_choices[] = {
    {"default", FRAY_STANCE_DEFAULT},
    {"passive", FRAY_STANCE_PASSIVE},
    {"defensive", FRAY_STANCE_DEFENSIVE},
    {"aggressive", FRAY_STANCE_AGGRESSIVE},
    {NULL, 0},
};

const fray_choice fr_style_choices[] = {
    {"balanced", FRAY_STYLE_BALANCED},
    {"aggressive", FRAY_STYLE_AGGRESSIVE},
    {"defensive", FRAY_STYLE_DEFENSIVE},
    {"cautious", FRAY_STYLE_CAUTIOUS},
    {"pathetic", FRAY_STYLE_PATHETIC},
    {"berserker", FRAY_STYLE_BERSERKER},
    {"determined", FRAY_STYLE_DETERMINED},
    {"rampaging", FRAY_STYLE_RAMPAGING},
    {NULL, 0},
};

const fray_choice fr_target_choices[] = {
    {"enemy", FRAY_TARGET_ENEMY},
    {"self", FRAY_TARGET_SELF},
    {"ally", FRAY_TARGET_ALLY},
    {"any", FRAY_TARGET_ANY},
    {"ground", FRAY_TARGET_GROUND},
    {"dead_ally", FRAY_TARGET_DEAD_ALLY},
    {NULL, 0},
};

const fray_choice fr_targeting_choices[] = {
    {"threat", FRAY_TARGETING_THREAT},
    {"random", FRAY_TARGETING_RANDOM},
    {"weakest", FRAY_TARGETING_WEAKEST},
    {"nearest", FRAY_TARGETING_NEAREST},
    {NULL, 0},
};

const fray_choice fr_temper_choices[] = {
    {"defensive", FRAY_TEMPER_DEFENSIVE},
    {"aggressive", FRAY_TEMPER_AGGRESSIVE},
    {"watchful", FRAY_TEMPER_WATCHFUL},
    {"timid", FRAY_TEMPER_TIMID},
    {NULL, 0},
};

const fray_choice fr_trigger_target_choices[] = {
    {"self", FRAY_TRIGGER_ON_SELF},
    {"other", FRAY_TRIGGER_ON_OTHER},
    {"credited", FRAY_TRIGGER_ON_CREDITED},
    {NULL, 0},
};

const fray_choice fr_trigger_type_choices[] = {
    {"aggro", FRAY_TRIGGER_AGGRO},       {"hit", FRAY_TRIGGER_HIT},
    {"damaged", FRAY_TRIGGER_DAMAGED},   {"health_below", FRAY_TRIGGER_HEALTH_BELOW},
    {"timer", FRAY_TRIGGER_TIMER},       {"kill", FRAY_TRIGGER_KILL},
    {"death", FRAY_TRIGGER_DEATH},       {"evade", FRAY_TRIGGER_EVADE},
    {"cast", FRAY_TRIGGER_CAST},         {"healed", FRAY_TRIGGER_HEALED},
    {"missed", FRAY_TRIGGER_MISSED},     {"avoided", FRAY_TRIGGER_AVOIDED},
    {"respawn", FRAY_TRIGGER_RESPAWN},   {"enter", FRAY_TRIGGER_ENTER},
    {"level_up", FRAY_TRIGGER_LEVEL_UP}, {NULL, 0},
};

static const fray_choice kind_choices[] = {
    {"ability", FRAY_KIND_ABILITY},
    {"aura", FRAY_KIND_AURA},
    {"archetype", FRAY_KIND_ARCHETYPE},
    {"mob", FRAY_KIND_MOB},
    {"class", FRAY_KIND_CLASS},
    {"item", FRAY_KIND_ITEM},
    {"zone", FRAY_KIND_ZONE},
    {"dialogue", FRAY_KIND_DIALOGUE},
    {"world", FRAY_KIND_WORLD},
    {"resource", FRAY_KIND_RESOURCE},
    {"stat", FRAY_KIND_STAT},
    {"quest", FRAY_KIND_QUEST},
    {NULL, 0},
};

const char *fr_choice_name(const fray_choice *choices, int value)
{
    while (choices->name && choices->value != value) {
        choices++;
    }
    return choices->name;
}

static const char *name_of(const fray_choice *choices, int value)
{
    const char *name = fr_choice_name(choices, value);
    return name ? name : "unknown";
}

const char *fray_kind_name(fray_kind kind)
{
    return name_of(kind_choices, (int)kind);
}

const char *fray_damage_type_name(fray_damage_type type)
{
    return name_of(fr_damage_type_choices, (int)type);
}

const char *fray_emotion_name(fray_emotion emotion)
{
    return name_of(fr_emotion_choices, (int)emotion);
}

const char *fray_behavior_name(fray_behavior behavior)
{
    return name_of(fr_behavior_choices, (int)behavior);
}

const char *fray_combat_state_name(fray_combat_state state)
{
    return name_of(fr_combat_state_choices, (int)state);
}

const char *fray_posture_name(fray_posture posture)
{
    return name_of(fr_posture_choices, (int)posture);
}

const char *fray_stance_name(fray_stance stance)
{
    return name_of(fr_stance_choices, (int)stance);
}

const char *fray_role_name(fray_role role)
{
    return name_of(fr_role_choices, (int)role);
}
