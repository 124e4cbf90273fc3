/* Tells a play in prose, a line for each event. */
#include "tools/watch.h"

#include "fray/fray.h"
#include "narrator/narrator.h"
#include "tools/print.h"

#include <stdlib.h>

/* Lines up what follows a time with what has none. */
#define TIME "%7.2f  "
#define MARGIN "         "

static const char *label_for_narrator(void *context, fray_entity entity)
{
    return play_label(context, entity);
}

static void write_creatures(const play *p, FILE *out)
{
    for (size_t i = 0; i < p->member_count; i++) {
        fray_creature c = FRAY_CREATURE_INIT;
        if (fray_creature_get(p->world, p->members[i].entity, &c) == FRAY_OK) {
            print_line(out,
                       MARGIN "%s at %.1f, %.1f: HP %.1f/%.10g, MP %.1f/%.10g, EP %.1f/%.10g, %s",
                       p->members[i].label, c.position.x, c.position.y, c.hp, c.hp_max, c.mp,
                       c.mp_max, c.ep, c.ep_max, fray_combat_state_name(c.combat));
        }
    }
}

static void write_choices(const play *p, const fray_event *event, FILE *out)
{
    fray_talk talk;
    if (fray_talk_get(p->world, event->target, &talk) && talk.text == event->text) {
        for (size_t i = 0; i < talk.choice_count; i++) {
            print_line(out, MARGIN "  %zu. %s", i + 1, talk.choices[i]);
        }
    }
}

/* The arrival of those listed at the top, and a cast whose effects have lines of their own. */
static bool is_redundant(const play *p, const fray_event *event, const narration *line)
{
    return (event->type == FRAY_EVENT_SPAWN && p->tick == 1) ||
           (event->type == FRAY_EVENT_CAST && line->tone == NARRATION_DETAIL);
}

static void write_event(play *p, const fray_event *event, FILE *out)
{
    narrator teller = {.world = p->world, .name = label_for_narrator, .context = p};
    narration line;
    if (!narrator_tell(&teller, event, &line) || is_redundant(p, event, &line)) {
        return;
    }
    print_line(out, TIME "%s", fray_world_time(p->world), line.text);
    if (event->type == FRAY_EVENT_DIALOGUE) {
        write_choices(p, event, out);
    } else if (event->type == FRAY_EVENT_WARP && event->value != fray_world_zone(p->world)) {
        print_line(out, MARGIN "  A scenario has one zone, so it is despawned.");
    }
}

static bool is_same_decision(const fray_explanation *a, const fray_explanation *b)
{
    return a->plan == b->plan && a->rule == b->rule && a->reason == b->reason &&
           a->target.id == b->target.id && a->ability == b->ability;
}

static void write_context(const play *p, const fray_explanation *why, FILE *out)
{
    const char *target = play_label(p, why->target);
    const char *ability = fray_defs_id(p->scenario->defs, FRAY_KIND_ABILITY, why->ability);
    char usable[FRAY_MAX_NAME_LENGTH + 64] = "no ability usable";
    if (why->ability) {
        snprintf(usable, sizeof usable, "%s usable within %.2f", ability, why->ability_range);
    }
    print_line(out,
               MARGIN "  %s at %.2f; %s; prefers %.2f, backs away under %.2f, "
                      "retreats under %.2f%s%s%s",
               target ? target : "no target", why->distance, usable, why->preferred_distance,
               why->comfort_distance, why->emergency_distance,
               why->should_flee ? "; should flee" : "", why->is_casting ? "; casting" : "",
               why->may_retreat || why->comfort_distance == 0 ? "" : "; may not retreat yet");
}

/* Only when it differs from the `last` that was written. */
static void write_decision(const play *p, fray_entity npc, fray_explanation *last, FILE *out)
{
    fray_explanation why = {.struct_size = sizeof why};
    if (fray_mind_explain(p->world, npc, &why) != FRAY_OK || is_same_decision(&why, last)) {
        return;
    }
    *last = why;
    char rule[32] = "";
    if (why.rule) {
        snprintf(rule, sizeof rule, " by rule %d", why.rule);
    }
    print_line(out, TIME "[%s] plan %s%s: %s", fray_world_time(p->world), play_label(p, npc),
               fray_plan_name(why.plan), rule, why.reason ? why.reason : "");
    if (why.plan != FRAY_PLAN_NONE) {
        write_context(p, &why, out);
    }
}

static void write_events(play *p, FILE *out)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(p->world, &count);
    for (size_t i = 0; i < count; i++) {
        write_event(p, &events[i], out);
    }
}

fray_status combat_log_write(play *p, const char *const *explained, size_t explained_count,
                             FILE *out)
{
    fray_explanation *decisions = calloc(explained_count + 1, sizeof *decisions);
    fray_status status = decisions ? FRAY_OK : FRAY_ERROR_MEMORY;
    print_line(out, TIME "The start, at %d ticks a second:", 0.0, p->tick_rate);
    write_creatures(p, out);
    while (status == FRAY_OK && !play_is_over(p) && !ferror(out)) {
        status = play_advance(p);
        for (size_t i = 0; i < explained_count; i++) {
            write_decision(p, play_find(p, explained[i]), &decisions[i], out);
        }
        write_events(p, out);
    }
    free(decisions);
    if (status == FRAY_OK) {
        print_line(out, TIME "The end:", fray_world_time(p->world));
        write_creatures(p, out);
    }
    return status;
}
