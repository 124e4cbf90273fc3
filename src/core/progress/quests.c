#include "progress/quests.h"

#include "combat/inventory.h"
#include "defs/choices.h"
#include "defs/wording.h"
#include "expr/template.h"
#include "state/events.h"
#include "state/names.h"

/* Of `counts_as`, which also ends a cycle. */
enum {
    LONGEST_CHAIN = 8
};

const char *fray_quest_status_name(fray_quest_status status)
{
    const char *name = fr_choice_name(fr_quest_status_choices, (int)status);
    return name ? name : "unknown";
}

static fray_quest_status status_from(int64_t flag)
{
    return (fray_quest_status)fr_clamp(flag, FRAY_QUEST_NONE, FRAY_QUEST_DONE);
}

static bool is_under_way(fray_quest_status status)
{
    return status == FRAY_QUEST_ACTIVE || status == FRAY_QUEST_READY;
}

fray_quest_status fr_quest_stored_status(const fray_world *world, fr_index index, fray_def quest)
{
    return status_from(fr_flag_get(world, index, fr_defs_quest(world->defs, quest)->flag));
}

static int32_t progress_of(const fray_world *world, fr_index index, const fr_objective *objective)
{
    if (objective->condition) {
        return fr_expr_holds(world, objective->condition, fr_scope_of(index, index));
    }
    int64_t held = objective->kill ? fr_flag_get(world, index, objective->flag)
                                   : fr_item_count(world, index, objective->item);
    return (int32_t)fr_clamp(held, 0, objective->count);
}

/* The position of the first that is not met, or else their count. */
static size_t first_unmet(const fray_world *world, fr_index index, const fr_quest *quest)
{
    size_t i = 0;
    while (i < quest->objective_count &&
           progress_of(world, index, &quest->objectives[i]) == quest->objectives[i].count) {
        i++;
    }
    return i;
}

fray_quest_status fr_quest_status(const fray_world *world, fr_index index, fray_def quest)
{
    const fr_quest *def = fr_defs_quest(world->defs, quest);
    fray_quest_status stored = fr_quest_stored_status(world, index, quest);
    if (!is_under_way(stored)) {
        return stored;
    }
    return first_unmet(world, index, def) == def->objective_count ? FRAY_QUEST_READY
                                                                  : FRAY_QUEST_ACTIVE;
}

static const char *name_of(const fray_world *world, fray_def quest)
{
    return fray_defs_name(world->defs, FRAY_KIND_QUEST, quest);
}

bool fr_quest_can_start(const fray_world *world, fr_index index, fray_def quest, fr_text *why)
{
    fray_quest_status status = fr_quest_stored_status(world, index, quest);
    if (status == FRAY_QUEST_NONE ||
        (status == FRAY_QUEST_DONE && fr_defs_quest(world->defs, quest)->repeatable)) {
        return true;
    }
    fr_word_about(why, status == FRAY_QUEST_DONE ? "You have finished \"" : "You are on \"",
                  name_of(world, quest), "\" already.");
    return false;
}

static void explain_objective(const fray_world *world, fr_index index, fray_def quest,
                              size_t position, fr_text *why)
{
    const fr_objective *objective = &fr_defs_quest(world->defs, quest)->objectives[position];
    int32_t progress = progress_of(world, index, objective);
    const char *text = fray_defs_quest(world->defs, quest)->objectives[position].text;
    const fr_template *pattern = fr_template_find(world->defs, text);
    if (objective->item) {
        fr_word_lack_of_items(why, world->defs, objective->item, objective->count, progress);
        return;
    }
    fr_text_add(why, "Still to do: ");
    if (pattern) {
        fr_template_write(world, pattern, fr_scope_of(index, index), why);
    } else {
        fr_text_add(why, text);
    }
    if (objective->kill) {
        fr_text_add(why, ", ");
        fr_text_add_whole(why, objective->count - progress);
        fr_text_add(why, " more to kill");
    }
    fr_text_add(why, ".");
}

bool fr_quest_can_finish(const fray_world *world, fr_index index, fray_def quest, fr_text *why)
{
    fray_quest_status status = fr_quest_status(world, index, quest);
    if (status == FRAY_QUEST_ACTIVE) {
        explain_objective(world, index, quest,
                          first_unmet(world, index, fr_defs_quest(world->defs, quest)), why);
    } else if (status != FRAY_QUEST_READY) {
        fr_word_about(why, "You are not on \"", name_of(world, quest), "\".");
    }
    return status == FRAY_QUEST_READY;
}

static void set_status(fray_world *world, fr_index index, fray_def quest, fray_quest_status status)
{
    fr_flag_set(world, index, fr_defs_quest(world->defs, quest)->flag, status);
    fray_event *event = fr_emit(world, FRAY_EVENT_QUEST, FR_NOBODY, index);
    event->quest = quest;
    event->value = status;
    event->text = name_of(world, quest);
}

void fr_quest_start(fray_world *world, fr_index index, fray_def quest)
{
    const fr_quest *def = fr_defs_quest(world->defs, quest);
    for (size_t i = 0; i < def->objective_count; i++) {
        const char *kills = def->objectives[i].flag;
        if (kills && fr_flag_get(world, index, kills) != 0) {
            fr_flag_store(world, index, kills, 0);
        }
    }
    set_status(world, index, quest, FRAY_QUEST_ACTIVE);
}

int64_t fr_quest_takes(const fray_defs *defs, fray_def quest, fray_def item)
{
    const fr_quest *def = fr_defs_quest(defs, quest);
    for (size_t i = 0; i < def->objective_count; i++) {
        if (def->objectives[i].item == item) {
            return def->objectives[i].count;
        }
    }
    return 0;
}

void fr_quest_finish(fray_world *world, fr_index index, fray_def quest)
{
    const fr_quest *def = fr_defs_quest(world->defs, quest);
    set_status(world, index, quest, FRAY_QUEST_DONE);
    for (size_t i = 0; i < def->objective_count; i++) {
        if (def->objectives[i].item) {
            fr_item_take(world, index, def->objectives[i].item, def->objectives[i].count);
        }
    }
}

/*
 * Walks a character's quests through its flags, so that the cost does not grow with the world's
 * quests. Start `cursor` at 0, and stop when this gives 0.
 */
static fray_def next_quest(const fray_world *world, fr_index index, uint32_t *cursor,
                           fray_quest_status most)
{
    const fr_flags *flags = &fr_sheet_of(world, index)->flags;
    const size_t prefix = sizeof FR_QUEST_FLAG_PREFIX - 1;
    fray_def quest = 0;
    while (!quest && *cursor < flags->count) {
        const fr_flag *flag = &flags->items[(*cursor)++];
        const char *name = fr_name_text(world, flag->name);
        if (flag->value > 0 && status_from(flag->value) <= most &&
            strncmp(name, FR_QUEST_FLAG_PREFIX, prefix) == 0) {
            quest = fray_defs_find(world->defs, FRAY_KIND_QUEST, name + prefix);
        }
    }
    return quest;
}

static bool counts_as(const fray_defs *defs, const fr_creature *victim, fray_def mob)
{
    fray_def next = victim->kind == FRAY_KIND_MOB ? victim->number : victim->counts_as;
    for (int i = 0; next && next != mob && i < LONGEST_CHAIN; i++) {
        next = fr_defs_creature(defs, FRAY_KIND_MOB, next)->counts_as;
    }
    return next == mob;
}

static void count_kill(fray_world *world, fr_index player, fray_def quest, size_t position)
{
    const fr_objective *objective = &fr_defs_quest(world->defs, quest)->objectives[position];
    int32_t kills = progress_of(world, player, objective) + 1;
    if (kills > objective->count) {
        return;
    }
    fr_flag_set(world, player, objective->flag, kills);
    const char *text =
        fr_template_fill(world, fray_defs_quest(world->defs, quest)->objectives[position].text,
                         fr_scope_of(player, player));
    fray_event *event = fr_emit(world, FRAY_EVENT_OBJECTIVE, FR_NOBODY, player);
    event->quest = quest;
    event->text = text;
    event->amount = kills;
    event->value = objective->count;
}

void fr_quests_count_kill(fray_world *world, fr_index player, const fr_creature *victim)
{
    uint32_t cursor = 0;
    for (fray_def quest; (quest = next_quest(world, player, &cursor, FRAY_QUEST_READY));) {
        const fr_quest *def = fr_defs_quest(world->defs, quest);
        for (size_t i = 0; i < def->objective_count; i++) {
            if (def->objectives[i].kill &&
                counts_as(world->defs, victim, def->objectives[i].kill)) {
                count_kill(world, player, quest, i);
            }
        }
    }
}

void fr_quests_review(fray_world *world, fr_index player)
{
    uint32_t cursor = 0;
    for (fray_def quest; (quest = next_quest(world, player, &cursor, FRAY_QUEST_READY));) {
        fray_quest_status status = fr_quest_status(world, player, quest);
        if (status == fr_quest_stored_status(world, player, quest)) {
            continue;
        }
        if (status == FRAY_QUEST_READY) {
            set_status(world, player, quest, status);
        } else { /* without the event, which would say that it has just begun */
            fr_flag_set(world, player, fr_defs_quest(world->defs, quest)->flag, status);
        }
    }
}

static fray_quest_state describe(const fray_world *world, fr_index index, fray_def quest)
{
    const fr_quest *def = fr_defs_quest(world->defs, quest);
    fray_quest_state state = {.quest = quest, .status = fr_quest_status(world, index, quest)};
    for (size_t i = 0; i < def->objective_count; i++) {
        const fr_objective *objective = &def->objectives[i];
        state.progress[i] = state.status == FRAY_QUEST_DONE ? objective->count
                                                            : progress_of(world, index, objective);
    }
    return state;
}

size_t fray_creature_quests(const fray_world *world, fray_entity entity, fray_quest_state *quests,
                            size_t capacity)
{
    fr_index index = world ? fr_index_of(world, entity) : FR_NOBODY;
    uint32_t cursor = 0;
    size_t count = 0;
    for (fray_def quest;
         index != FR_NOBODY && (quest = next_quest(world, index, &cursor, FRAY_QUEST_DONE));
         count++) {
        if (quests && count < capacity) {
            quests[count] = describe(world, index, quest);
        }
    }
    return count;
}
