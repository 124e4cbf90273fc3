/* Whether an NPC's dialogue has a quest for a player, by walking the choices that it would offer.
 */
#include "progress/quests.h"

#include "expr/expr.h"

/* Nodes beyond these are not searched, since a query may not allocate. */
enum {
    MOST_NODES = 1024
};

typedef struct search {
    const fray_world *world;
    fr_scope scope;
    uint64_t seen[MOST_NODES / 64];
    uint16_t pending[MOST_NODES];
    uint32_t pending_count;
    fray_quest_mark best;
} search;

static void reach(search *s, int32_t node)
{
    if (node >= 0 && node < MOST_NODES && !fr_bits_has(s->seen, (uint32_t)node)) {
        fr_bits_add(s->seen, (uint32_t)node);
        s->pending[s->pending_count++] = (uint16_t)node;
    }
}

static void consider(search *s, const fr_expr *action)
{
    fray_quest_mark mark = fr_action_quest_mark(action);
    fray_def quest = mark > s->best ? fr_action_operand(s->world, action, s->scope) : 0;
    char unread[1];
    fr_text why = fr_text_over(unread, sizeof unread);
    if (quest && (mark == FRAY_MARK_OFFER ? fr_quest_can_start : fr_quest_can_finish)(
                     s->world, s->scope.subject, quest, &why)) {
        s->best = mark;
    }
}

static void visit(search *s, const fr_node *node)
{
    for (size_t i = 0; i < node->choice_count; i++) {
        const fr_choice *choice = &node->choices[i];
        if (!fr_expr_holds(s->world, choice->condition, s->scope)) {
            continue;
        }
        for (size_t action = 0; action < choice->action_count; action++) {
            consider(s, choice->action[action]);
        }
        reach(s, choice->next);
    }
}

fray_quest_mark fray_creature_quest_mark(const fray_world *world, fray_entity npc,
                                         fray_entity player)
{
    fr_index speaker = world ? fr_index_of(world, npc) : FR_NOBODY;
    fr_index listener = world ? fr_index_of(world, player) : FR_NOBODY;
    if (listener == FR_NOBODY || !fr_is_active(world, speaker) ||
        !fr_def_of(world, speaker)->dialogue) {
        return FRAY_MARK_NONE;
    }
    const fr_dialogue *dialogue =
        fr_defs_dialogue(world->defs, fr_def_of(world, speaker)->dialogue);
    if (!dialogue->has_quests) {
        return FRAY_MARK_NONE;
    }
    search s = {.world = world, .scope = {speaker, listener, listener, listener, NULL}};
    reach(&s, dialogue->greeting);
    while (s.pending_count > 0) {
        visit(&s, &dialogue->nodes[s.pending[--s.pending_count]]);
    }
    return s.best;
}
