/* A character's own numbers, in prose: `score`, `inventory` and `abilities`. */
#include "server/commands/commands.h"

#include "narrator/narrator.h"
#include "net/audience.h"
#include "net/formulas.h"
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
    item_add_list(request, items, count);
}

static bool is_maximum_of_pool(const struct request *request, const char *stat)
{
    const char *id = NULL;
    for (uint32_t pool = 0; (id = fray_defs_pool_id(request->defs, pool)) != NULL; pool++) {
        if (strncmp(stat, id, strlen(id)) == 0 && strcmp(stat + strlen(id), "_max") == 0) {
            return true;
        }
    }
    return false;
}

static void add_pools(const struct request *request)
{
    size_t count = 0;
    const fray_pool_state *pools =
        list_pools(request->scratch, request->world, request->player->entity, &count);
    for (size_t i = 0; i < count; i++) {
        uint32_t (*points)(double) = i == FRAY_POOL_HP ? scene_points_up : scene_points_down;
        prose_add(request->reply, PROSE_PLAIN, "%s%s %u of %u", i == 0 ? "" : ", ",
                  narrator_pool_name(request->defs, pools[i].pool), points(pools[i].value),
                  points(pools[i].max));
    }
    buffer_add_text(request->reply, "\n");
}

static void add_stats(const struct request *request)
{
    const char *lead = "";
    for (uint32_t i = 0; fray_defs_stat_name(request->defs, i) != NULL; i++) {
        const char *name = fray_defs_stat_name(request->defs, i);
        double current = 0;
        fray_creature_stat(request->world, request->player->entity, name, NULL, &current);
        if (current != 0 && !is_maximum_of_pool(request, name)) {
            prose_add(request->reply, PROSE_PLAIN, "%s%s %g", lead, name,
                      round(current * 100) / 100);
            lead = ", ";
        }
    }
    buffer_add_text(request->reply, "\n");
}

static void add_level(const struct request *request)
{
    fray_entity entity = request->player->entity;
    int32_t level = fray_creature_level(request->world, entity);
    int64_t next = fray_defs_experience_for(request->defs, level + 1);
    prose_add(request->reply, PROSE_PLAIN, "Level %d, %" PRId64 " experience", level,
              fray_creature_flag(request->world, entity, "experience"));
    if (next >= 0) {
        prose_add(request->reply, PROSE_DETAIL, "; level %d at %" PRId64, level + 1, next);
    }
    buffer_add_text(request->reply, "\n");
}

static void add_flags(const struct request *request)
{
    size_t count = 0;
    const fray_flag_state *flags =
        list_flags(request->scratch, request->world, request->player->entity, &count);
    for (size_t i = 0; i < count; i++) {
        const char *name = flags[i].name;
        bool is_shown_above =
            has_levels(request->defs) &&
            (fray_id_compare(name, "level") == 0 || fray_id_compare(name, "experience") == 0);
        if (!is_shown_above && audience_sees_flag(request->defs, name)) {
            prose_line(request->reply, PROSE_PLAIN, "  %s: %" PRId64, name, flags[i].value);
        }
    }
}

void score_command(struct request *request)
{
    const fray_creature *self = &request->self;
    fray_entity entity = request->player->entity;
    prose_add(request->reply, PROSE_TITLE, "%s", self->name);
    prose_line(request->reply, PROSE_PLAIN, ", %s, %s",
               self->def == 0 ? "adventurer" : fray_defs_name(request->defs, self->kind, self->def),
               fray_posture_name(self->posture));
    if (has_levels(request->defs)) {
        add_level(request);
    }
    add_pools(request);
    add_stats(request);
    add_flags(request);
    size_t count = 0;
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

/* The same for a key that may be a formula: a range if it rolls, and "?" if it needs a target. */
static void add_formula(const struct request *request, const char *before, double figure,
                        const fray_formula *formula, const char *after)
{
    double low = figure;
    double high = figure;
    if (formula != NULL &&
        !fray_formula_range(request->world, formula->number, request->player->entity,
                            request->self.target, &low, &high)) {
        prose_add(request->reply, PROSE_PLAIN, ", %s?%s", before, after);
    } else if (low == high) {
        add_figure(request, before, low, after);
    } else {
        prose_add(request->reply, PROSE_PLAIN, ", %s%g to %g%s", before, round(low * 10) / 10,
                  round(high * 10) / 10, after);
    }
}

static void add_costs(const struct request *request, const fray_ability_def *def)
{
    ability_cost costs[MAX_ABILITY_COSTS];
    for (size_t i = 0, count = ability_costs(request->defs, def, costs); i < count; i++) {
        buffer unit = {0};
        buffer_print(&unit, " %s", narrator_pool_name(request->defs, costs[i].pool));
        add_formula(request, "", costs[i].amount, costs[i].formula, buffer_text(&unit));
        buffer_free(&unit);
    }
}

/* A description can give a plain number itself, but not what a formula comes to. */
static void add_amounts(const struct request *request, const fray_ability_def *def)
{
    for (size_t i = 0; i < def->effect_count; i++) {
        const fray_effect_def *effect = &def->effects[i];
        const fray_formula *amount = formula_for(FORMULAS_OF(effect), "amount");
        if (amount != NULL &&
            (effect->type == FRAY_EFFECT_DAMAGE || effect->type == FRAY_EFFECT_HEAL)) {
            add_formula(request, "", 0, amount,
                        effect->type == FRAY_EFFECT_DAMAGE ? " damage" : " healing");
        }
    }
}

static void add_ability(const struct request *request, const fray_ability_state *known)
{
    const fray_ability_def *def = fray_defs_ability(request->defs, known->ability);
    prose_add(request->reply, PROSE_HELP, "  %s",
              fray_defs_name(request->defs, FRAY_KIND_ABILITY, known->ability));
    add_costs(request, def);
    add_amounts(request, def);
    add_figure(request, "range ", def->range, "");
    add_formula(request, "takes ", def->cast_time, formula_for(FORMULAS_OF(def), "cast_time"),
                " s");
    add_formula(request, "every ", def->cooldown, formula_for(FORMULAS_OF(def), "cooldown"), " s");
    if (def->charges > 1) {
        prose_add(request->reply, PROSE_PLAIN, ", %d of %d charges", known->charges, def->charges);
    }
    add_figure(request, "ready in ", known->cooldown_remaining, " s");
    prose_line(request->reply, PROSE_DETAIL, "%s%s", def->description == NULL ? "" : ". ",
               request_fill(request, def->description));
}

void abilities_command(struct request *request)
{
    size_t count = 0;
    const fray_ability_state *known =
        list_abilities(request->scratch, request->world, request->player->entity, &count);
    prose_line(request->reply, PROSE_TITLE, "You know%s", count > 0 ? ":" : " no abilities.");
    for (size_t i = 0; i < count; i++) {
        add_ability(request, &known[i]);
    }
}
