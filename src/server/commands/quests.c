/* `quests`: the quest log. */
#include "server/commands/commands.h"

#include "net/lists.h"

static void add_quest(const struct request *request, const fray_quest_state *state)
{
    const fray_quest_def *def = fray_defs_quest(request->defs, state->quest);
    prose_add(request->reply, PROSE_TITLE, "%s",
              fray_defs_name(request->defs, FRAY_KIND_QUEST, state->quest));
    prose_line(request->reply, PROSE_HELP, "%s",
               state->status == FRAY_QUEST_READY ? " (ready to hand in)" : "");
    if (def->description != NULL && def->description[0] != '\0') {
        prose_line(request->reply, PROSE_PLAIN, "  %s", request_fill(request, def->description));
    }
    for (size_t i = 0; i < def->objective_count; i++) {
        const fray_objective_def *objective = &def->objectives[i];
        bool is_met = state->progress[i] >= objective->count;
        prose_add(request->reply, is_met ? PROSE_HELP : PROSE_PLAIN, "  [%c] %s",
                  is_met ? 'x' : ' ', request_fill(request, objective->text));
        if (objective->condition == NULL) {
            prose_add(request->reply, PROSE_DETAIL, ": %d of %d", state->progress[i],
                      objective->count);
        }
        buffer_add_text(request->reply, "\n");
    }
}

void quests_command(struct request *request)
{
    size_t count = 0;
    size_t done = 0;
    const fray_quest_state *quests =
        list_quests(request->scratch, request->world, request->player->entity, &count);
    for (size_t i = 0; i < count; i++) {
        if (quests[i].status == FRAY_QUEST_DONE) {
            done++;
        } else {
            add_quest(request, &quests[i]);
        }
    }
    if (done == count) {
        prose_line(request->reply, PROSE_PLAIN,
                   "You are on no quest. Type look to see who has one for you.");
    }
    const char *lead = "Finished: ";
    for (size_t i = 0; i < count; i++) {
        if (quests[i].status == FRAY_QUEST_DONE) {
            prose_add(request->reply, PROSE_DETAIL, "%s%s", lead,
                      fray_defs_name(request->defs, FRAY_KIND_QUEST, quests[i].quest));
            lead = ", ";
        }
    }
    buffer_add_text(request->reply, done > 0 ? "\n" : "");
}
