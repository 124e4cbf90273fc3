#include "progress/progress.h"

#include "combat/trigger.h"
#include "expr/expr.h"
#include "movement/movement.h"
#include "progress/quests.h"
#include "state/events.h"
#include "state/sheet.h"

void fr_experience_add(fray_world *world, fr_index index, int64_t amount)
{
    int64_t before = fr_flag_get(world, index, FR_EXPERIENCE_FLAG);
    if (amount != 0) {
        fr_flag_set(world, index, FR_EXPERIENCE_FLAG, before + amount);
        fr_emit(world, FRAY_EVENT_EXPERIENCE, FR_NOBODY, index)->value = amount;
    }
}

/* Kills. */

static bool shares_kill(const fray_world *world, fr_index player, fr_index victim, fr_index credit)
{
    int64_t party = fr_sheet_of(world, credit)->party;
    return player == credit ||
           (party != 0 && fr_sheet_of(world, player)->party == party &&
            fr_is_active(world, player) &&
            fr_is_within(world, fr_position_of(world, player), fr_position_of(world, victim),
                         world->settings->share_range));
}

/* What does not divide goes to those who come first, so that none is lost. */
static void reward(fray_world *world, fr_index player, fr_index victim, int64_t rank,
                   int64_t sharers)
{
    int64_t whole =
        FR_ROLL(world, fr_def_of(world, victim), experience, fr_scope_of(victim, player)) / FR_ONE;
    fr_experience_add(world, player, whole / sharers + (rank < whole % sharers));
    fr_quests_count_kill(world, player, fr_def_of(world, victim));
}

void fr_progress_on_kill(fray_world *world, fr_index victim, fr_index credit)
{
    bool matters = fr_def_of(world, victim)->experience > 0 ||
                   fray_defs_count(world->defs, FRAY_KIND_QUEST) > 0;
    if (!matters || !world->entities[credit].is_player) {
        return;
    }
    uint32_t searched = fr_sheet_of(world, credit)->party ? world->index_limit : 0;
    int64_t sharers = 1;
    FR_EACH_BIT (player, world->players, searched) {
        sharers += player != credit && shares_kill(world, player, victim, credit);
    }
    int64_t rank = 0;
    reward(world, credit, victim, rank, sharers);
    FR_EACH_BIT (player, world->players, searched) {
        if (player != credit && shares_kill(world, player, victim, credit)) {
            reward(world, player, victim, ++rank, sharers);
        }
    }
}

/* Levels. */

static void reach_level(fray_world *world, fr_index player, int32_t level)
{
    const fr_creature *def = fr_def_of(world, player);
    fr_flag_set(world, player, FR_LEVEL_FLAG, level);
    fr_emit(world, FRAY_EVENT_LEVEL, FR_NOBODY, player)->value = level;
    for (size_t i = 0; i < def->unlock_count; i++) {
        if (def->unlocks[i].level == level && fr_knows(world, player, def->unlocks[i].ability)) {
            fray_event *event = fr_emit(world, FRAY_EVENT_LEARN, FR_NOBODY, player);
            event->ability = def->unlocks[i].ability;
            event->value = 1;
        }
    }
    fr_trigger_fire(world, player, FRAY_TRIGGER_LEVEL_UP, FR_NOBODY, NULL);
    fr_trigger_run(world);
}

/* One at a time, so that each level's triggers read that level. A level is never lost. */
static void gain_levels(fray_world *world, fr_index player)
{
    const fr_settings *settings = world->settings;
    for (size_t level = (size_t)fr_level_of(world, player);
         level < settings->level_count &&
         fr_flag_get(world, player, FR_EXPERIENCE_FLAG) >= settings->levels[level];
         level++) {
        reach_level(world, player, (int32_t)level + 1);
    }
}

/*
 * An objective's condition can read anything, so each player is also checked once a second. The
 * dead wait until they live again, since a `level_up` trigger that heals them would fail whole.
 */
void fr_progress_upkeep(fray_world *world)
{
    bool has_quests = fray_defs_count(world->defs, FRAY_KIND_QUEST) > 0;
    uint32_t searched = has_quests || world->settings->level_count > 0 ? world->index_limit : 0;
    FR_EACH_BIT (player, world->players, searched) {
        fr_sheet *sheet = world->sheets[player];
        bool is_its_turn = has_quests && (world->ticks + player) % world->tick_rate == 0;
        if (sheet && sheet->flags.count > 0 && world->entities[player].life != FR_LIFE_DEAD &&
            (sheet->progress_checked != sheet->revision + 1 || is_its_turn)) {
            sheet->progress_checked = sheet->revision + 1;
            gain_levels(world, player);
            fr_quests_review(world, player);
        }
    }
}

int32_t fray_creature_level(const fray_world *world, fray_entity entity)
{
    fr_index index = world ? fr_index_of(world, entity) : FR_NOBODY;
    return index == FR_NOBODY ? 0 : fr_level_of(world, index);
}

int64_t fray_defs_experience_for(const fray_defs *defs, int32_t level)
{
    bool exists = defs && level >= 1 && (size_t)level <= fr_defs_settings(defs)->level_count;
    return exists ? fr_defs_settings(defs)->levels[level - 1] : -1;
}
