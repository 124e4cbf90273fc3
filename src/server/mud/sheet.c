/* A character's own numbers, in prose: `score`, `inventory` and `abilities`. */
#include "server/mud/commands.h"

#include "net/lists.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void sheet_add_auras(const request *asked, fray_entity entity)
{
    size_t count = 0;
    const fray_aura_state *auras = list_auras(asked->scratch, asked->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        bool is_debuff = fray_defs_is_debuff(asked->defs, auras[i].aura);
        prose_add(asked->reply, is_debuff ? PROSE_HARM : PROSE_HELP, "  %s",
                  fray_defs_name(asked->defs, FRAY_KIND_AURA, auras[i].aura));
        if (auras[i].stacks > 1) {
            prose_add(asked->reply, PROSE_PLAIN, " x%d", auras[i].stacks);
        }
        if (auras[i].remaining > 0) {
            prose_add(asked->reply, PROSE_DETAIL, ", %.0f s left", ceil(auras[i].remaining));
        }
        buffer_add_text(asked->reply, "\n");
    }
}

void sheet_add_items(const request *asked, fray_entity holder)
{
    size_t count = 0;
    const fray_item_state *items = list_items(asked->scratch, asked->world, holder, &count);
    for (size_t i = 0; i < count; i++) {
        const fray_item_state *held = &items[i];
        prose_add(asked->reply, PROSE_PLAIN, "  %s",
                  held->item == 0 ? held->id
                                  : fray_defs_name(asked->defs, FRAY_KIND_ITEM, held->item));
        if (held->count > 1) {
            prose_add(asked->reply, PROSE_PLAIN, " x%" PRId64, held->count);
        }
        if (held->slot != NULL) {
            prose_add(asked->reply, PROSE_HELP, " (%s)", held->slot);
        }
        prose_line(asked->reply, PROSE_DETAIL, "%s", held->item == 0 ? " (of no use now)" : "");
    }
}

static void add_stats(const request *asked)
{
    const char *lead = "";
    for (uint32_t i = 0; fray_defs_stat_name(asked->defs, i) != NULL; i++) {
        const char *name = fray_defs_stat_name(asked->defs, i);
        double current = 0;
        fray_creature_stat(asked->world, asked->someone->entity, name, NULL, &current);
        if (current != 0 && strstr(name, "p_max") != name + 1) { /* the pools show theirs */
            prose_add(asked->reply, PROSE_PLAIN, "%s%s %g", lead, name, round(current * 100) / 100);
            lead = ", ";
        }
    }
    buffer_add_text(asked->reply, "\n");
}

void score_command(request *asked)
{
    const fray_creature *self = &asked->self;
    fray_entity entity = asked->someone->entity;
    prose_add(asked->reply, PROSE_TITLE, "%s", self->name);
    prose_line(asked->reply, PROSE_PLAIN, ", %s, %s",
               self->def == 0 ? "adventurer" : fray_defs_name(asked->defs, self->kind, self->def),
               fray_posture_name(self->posture));
    prose_line(asked->reply, PROSE_PLAIN, "HP %u of %u, MP %u of %u, EP %u of %u",
               scene_points_up(self->hp), scene_points_up(self->hp_max),
               scene_points_down(self->mp), scene_points_down(self->mp_max),
               scene_points_down(self->ep), scene_points_down(self->ep_max));
    add_stats(asked);
    size_t count = 0;
    const fray_flag_state *flags = list_flags(asked->scratch, asked->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        prose_line(asked->reply, PROSE_PLAIN, "  %s: %" PRId64, flags[i].name, flags[i].value);
    }
    sheet_add_auras(asked, entity);
    const fray_entity *pets = list_pets(asked->scratch, asked->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        fray_creature pet = creature_of(asked->world, pets[i]);
        prose_line(asked->reply, PROSE_HELP, "  Pet: %s, HP %u of %u", pet.name,
                   scene_points_up(pet.hp), scene_points_up(pet.hp_max));
    }
}

void inventory_command(request *asked)
{
    bool has_any = fray_creature_items(asked->world, asked->someone->entity, NULL, 0) > 0;
    prose_line(asked->reply, PROSE_TITLE, "You carry%s", has_any ? ":" : " nothing.");
    sheet_add_items(asked, asked->someone->entity);
}

static void add_figure(const request *asked, const char *before, double figure, const char *after)
{
    if (figure > 0) {
        prose_add(asked->reply, PROSE_PLAIN, ", %s%g%s", before, round(figure * 10) / 10, after);
    }
}

void abilities_command(request *asked)
{
    size_t count = 0;
    const fray_ability_state *known =
        list_abilities(asked->scratch, asked->world, asked->someone->entity, &count);
    prose_line(asked->reply, PROSE_TITLE, "You know%s", count > 0 ? ":" : " no abilities.");
    for (size_t i = 0; i < count; i++) {
        const fray_ability_def *def = fray_defs_ability(asked->defs, known[i].ability);
        prose_add(asked->reply, PROSE_HELP, "  %s",
                  fray_defs_name(asked->defs, FRAY_KIND_ABILITY, known[i].ability));
        add_figure(asked, "", def->mp_cost, " MP");
        add_figure(asked, "", def->ep_cost, " EP");
        add_figure(asked, "range ", def->range, "");
        add_figure(asked, "takes ", def->cast_time, " s");
        add_figure(asked, "every ", def->cooldown, " s");
        add_figure(asked, "ready in ", known[i].cooldown_remaining, " s");
        prose_line(asked->reply, PROSE_DETAIL, "%s%s", def->description == NULL ? "" : ". ",
                   def->description == NULL ? "" : def->description);
    }
}
