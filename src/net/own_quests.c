/* The parts of a snapshot that hold a character's quests, and who has one for it. */
#include "net/own_writer.h"

#include "fray/fray.h"
#include "net/lists.h"

void own_add_quests(own_writer *w)
{
    Fray__Quests all = FRAY__QUESTS__INIT;
    const fray_quest_state *quests = list_quests(w->scratch, w->world, w->entity, &all.n_quests);
    all.quests = arena_messages(w->scratch, &fray__quest_state__descriptor, all.n_quests);
    for (size_t i = 0; i < all.n_quests; i++) {
        Fray__QuestState *state = all.quests[i];
        state->quest = quests[i].quest;
        state->status = (Fray__QuestStatus)quests[i].status;
        state->n_progress = fray_defs_quest(w->defs, state->quest)->objective_count;
        state->progress = (uint32_t *)quests[i].progress; /* none is negative */
    }
    own_add_optional(w, OWN_QUESTS, WIRE_QUESTS, &all.base, all.n_quests == 0);
}

void own_add_quest_marks(own_writer *w)
{
    const struct view *view = w->view;
    Fray__QuestMarks marks = FRAY__QUEST_MARKS__INIT;
    marks.offers = arena_take(w->scratch, view->slot_count, sizeof(uint64_t));
    marks.rewards = arena_take(w->scratch, view->slot_count, sizeof(uint64_t));
    for (size_t slot = 0; slot < view->slot_count; slot++) {
        uint32_t index = view_index_in(view, slot);
        if (index == VIEW_FREE || (w->scene->looks[index].flags & FRAY_HAS_DIALOGUE) == 0) {
            continue;
        }
        fray_entity npc = view->members[slot];
        fray_quest_mark mark = fray_creature_quest_mark(w->world, npc, w->entity);
        if (mark == FRAY_MARK_OFFER) {
            marks.offers[marks.n_offers++] = npc.id;
        } else if (mark == FRAY_MARK_REWARD) {
            marks.rewards[marks.n_rewards++] = npc.id;
        }
    }
    own_add_optional(w, OWN_QUEST_MARKS, WIRE_QUEST_MARKS, &marks.base,
                     marks.n_offers + marks.n_rewards == 0);
}
