/* The keys and defaults of quests. */
#include "base/sized.h"
#include "schema/builder.h"

/* clang-format off */

#define GIVEN fray_objective_def
#define COMPILED fr_objective
static const GIVEN objective_defaults = {.struct_size = sizeof(GIVEN), .count = 1};
static const fr_field objective_fields[] = {
    {REF(kill, MOB, "A mob to kill, once the quest has started.")},
    {REF(item, ITEM, "An item to bring. Finishing the quest takes `count` of it.")},
    {KEY(condition, "What must hold of the player."), OF(CONDITION), .site = FR_SITE_OBJECTIVE},
    {INTEGER(count, 1, LARGEST, "How many to kill or to bring.")},
    {KEPT(text, "What the quest log shows; by default the name of the mob or the item."), TEMPLATE},
};
static const fr_schema objective_schema = {
    SCHEMA("objective", objective_fields, objective_defaults, "A part of a quest, with one of `kill`, `item` and `condition`."),
    SIZED, CONVERTED, .link = fr_link_objective};
#undef GIVEN
#undef COMPILED

#define GIVEN fray_quest_def
#define COMPILED fr_quest
static const GIVEN quest_defaults = {.struct_size = sizeof(GIVEN)};
static const fr_field quest_fields[] = {
    ID_ROW, NAME_ROW, DESCRIPTION_ROW,
    {LIST(objectives, objective_count, "It is ready when all of these are met."), OF_STRUCT(objective_schema), .longest = FRAY_MAX_OBJECTIVES},
    {LIST(reward, reward_count, "Actions that `finish_quest` runs for the player."), OF(ACTION), .site = FR_SITE_PLAYER, .longest = FR_MAX_ACTIONS},
    {BOOL(repeatable, "It can be started again once it is done.")},
    CUSTOM_ROW,
};
const fr_schema fr_quest_schema = {
    SCHEMA("quest", quest_fields, quest_defaults, "A task, which the action `start_quest` gives a player."),
    SIZED, CONVERTED, .link = fr_link_quest};
#undef GIVEN
#undef COMPILED

/* clang-format on */

void fray_objective_defaults_into(fray_objective_def *def, size_t size)
{
    fr_sized_start(def, size, &objective_defaults, sizeof *def);
}

void fray_quest_defaults_into(fray_quest_def *def, size_t size)
{
    fr_sized_start(def, size, &quest_defaults, sizeof *def);
}
