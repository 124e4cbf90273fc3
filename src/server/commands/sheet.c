/* A character's own numbers, in prose: `score`, `inventory` and `abilities`. */
#include "server/commands/commands.h"

#include "net/lists.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void sheet_add_auras(const struct request *request, fray_entity entity)
{
    size_t count = 0;
    const fray_aura_state *auras = list_auras(request->scratch, request->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        bool is_debuff = fray_defs_is_debuff(request->defs, auras[i].aura);
        prose_add(request->reply, is_debuff ? PROSE_HARM : PROSE_HELP, "  %s",
                  fray_defs_name(request->defs, FRAY_KIND_AURA, auras[i].aura));
        if (auras[i].stacks > 1) {
            prose_add(request->reply, PROSE_PLAIN, " x%d", auras[i].stacks);
        }
        if (auras[i].remaining > 0) {
            prose_add(request->reply, PROSE_DETAIL, ", %.0f s left", ceil(auras[i].remaining));
        }
        buffer_add_text(request->reply, "\n");
    }
}

void sheet_add_items(const struct request *request, fray_entity holder)
{
    size_t count = 0;
    const fray_item_state *items = list_items(request->scratch, request->world, holder, &count);
    for (size_t i = 0; i < count; i++) {
        const fray_item_state *held = &items[i];
        prose_add(request->reply, PROSE_PLAIN, "  %s",
                  held->item == 0 ? held->id
                                  : fray_defs_name(request->defs, FRAY_KIND_ITEM, held->item));
        if (held->count > 1) {
            prose_add(request->reply, PROSE_PLAIN, " x%" PRId64, held->count);
        }
        if (held->slot != NULL) {
            prose_add(request->reply, PROSE_HELP, " (%s)", held->slot);
        }
        prose_line(request->reply, PROSE_DETAIL, "%s", held->item == 0 ? " (of no use now)" : "");
    }
}

static void add_stats(const struct request *request)
{
    const char *lead = "";
    for (uint32_t i = 0; fray_defs_stat_name(request->defs, i) != NULL; i++) {
        const char *name = fray_defs_stat_name(request->defs, i);
        double current = 0;
        fray_creature_stat(request->world, request->player->entity, name, NULL, &current);
        if (current != 0 && strstr(name, "p_max") != name + 1) { /* the pools show theirs */
            prose_add(request->reply, PROSE_PLAIN, "%s%s %g", lead, name,
                      round(current * 100) / 100);
            lead = ", ";
        }
    }
    buffer_add_text(request->reply, "\n");
}

void score_command(struct request *request)
{
    const fray_creature *self = &request->self;
    fray_entity entity = request->player->entity;
    prose_add(request->reply, PROSE_TITLE, "%s", self->name);
    prose_line(request->reply, PROSE_PLAIN, ", %s, %s",
               self->def == 0 ? "adventurer" : fray_defs_name(request->defs, self->kind, self->def),
               fray_posture_name(self->posture));
    prose_line(request->reply, PROSE_PLAIN, "HP %u of %u, MP %u of %u, EP %u of %u",
               scene_points_up(self->hp), scene_points_up(self->hp_max),
               scene_points_down(self->mp), scene_points_down(self->mp_max),
               scene_points_down(self->ep), scene_points_down(self->ep_max));
    add_stats(request);
    size_t count = 0;
    const fray_flag_state *flags = list_flags(request->scratch, request->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        prose_line(request->reply, PROSE_PLAIN, "  %s: %" PRId64, flags[i].name, flags[i].value);
    }
    sheet_add_auras(request, entity);
    const fray_entity *pets = list_pets(request->scratch, request->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        fray_creature pet = creature_of(request->world, pets[i]);
        prose_line(request->reply, PROSE_HELP, "  Pet: %s, HP %u of %u", pet.name,
                   scene_points_up(pet.hp), scene_points_up(pet.hp_max));
    }
}

void inventory_command(struct request *request)
{
    bool has_any = fray_creature_items(request->world, request->player->entity, NULL, 0) > 0;
    prose_line(request->reply, PROSE_TITLE, "You carry%s", has_any ? ":" : " nothing.");
    sheet_add_items(request, request->player->entity);
}

static void add_figure(const struct request *request, const char *before, double figure,
                       const char *after)
{
    if (figure > 0) {
        prose_add(request->reply, PROSE_PLAIN, ", %s%g%s", before, round(figure * 10) / 10, after);
    }
}

void abilities_command(struct request *request)
{
    size_t count = 0;
    const fray_ability_state *known =
        list_abilities(request->scratch, request->world, request->player->entity, &count);
    prose_line(request->reply, PROSE_TITLE, "You know%s", count > 0 ? ":" : " no abilities.");
    for (size_t i = 0; i < count; i++) {
        const fray_ability_def *def = fray_defs_ability(request->defs, known[i].ability);
        prose_add(request->reply, PROSE_HELP, "  %s",
                  fray_defs_name(request->defs, FRAY_KIND_ABILITY, known[i].ability));
        add_figure(request, "", def->mp_cost, " MP");
        add_figure(request, "", def->ep_cost, " EP");
        add_figure(request, "range ", def->range, "");
        add_figure(request, "takes ", def->cast_time, " s");
        add_figure(request, "every ", def->cooldown, " s");
        add_figure(request, "ready in ", known[i].cooldown_remaining, " s");
        prose_line(request->reply, PROSE_DETAIL, "%s%s", def->description == NULL ? "" : ". ",
                   def->description == NULL ? "" : def->description);
    }
}
