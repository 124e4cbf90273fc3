/* Writes a scenario's combat log in prose, one line for each event. */
#include "tools/combat_log.h"

#include "fray/fray.h"
#include "narrator/narrator.h"
#include "tools/print.h"

#include <stdlib.h>
#include <string.h>

/* MARGIN is as wide as TIME, so that lines without a time stamp line up. */
#define TIME "%7.2f  "
#define MARGIN "         "

static const char *label_for_narrator(void *context, fray_entity entity)
{
    return runner_label(context, entity);
}

static void write_creatures(const runner *r, FILE *out)
{
    for (size_t i = 0; i < r->creature_count; i++) {
        fray_creature c = FRAY_CREATURE_INIT;
        if (fray_creature_get(r->world, r->creatures[i].entity, &c) == FRAY_OK) {
            print_line(out,
                       MARGIN "%s at %.1f, %.1f: HP %.1f/%.10g, MP %.1f/%.10g, EP %.1f/%.10g, %s",
                       r->creatures[i].label, c.position.x, c.position.y, c.hp, c.hp_max, c.mp,
                       c.mp_max, c.ep, c.ep_max, fray_combat_state_name(c.combat));
        }
    }
}

static void write_choices(const runner *r, const fray_event *event, FILE *out)
{
    fray_talk talk;
    if (fray_talk_get(r->world, event->target, &talk) && talk.text == event->text) {
        for (size_t i = 0; i < talk.choice_count; i++) {
            print_line(out, MARGIN "  %zu. %s", i + 1, talk.choices[i]);
        }
    }
}

/* The first tick's spawns are already listed at the top, and a cast's effects get their own lines.
 */
static bool is_redundant(const runner *r, const fray_event *event, const narration *line)
{
    return (event->type == FRAY_EVENT_SPAWN && r->tick == 1) ||
           (event->type == FRAY_EVENT_CAST && line->tone == NARRATION_DETAIL);
}

static void write_event(runner *r, const fray_event *event, FILE *out)
{
    narrator teller = {.world = r->world, .name = label_for_narrator, .context = r};
    narration line;
    if (!narrator_tell(&teller, event, &line) || is_redundant(r, event, &line)) {
        return;
    }
    print_line(out, TIME "%s", fray_world_time(r->world), line.text);
    if (event->type == FRAY_EVENT_DIALOGUE) {
        write_choices(r, event, out);
    } else if (event->type == FRAY_EVENT_WARP && event->value != fray_world_zone(r->world)) {
        print_line(out, MARGIN "  A scenario has one zone, so it is despawned.");
    }
}

static bool is_same_decision(const fray_explanation *a, const fray_explanation *b)
{
    return a->plan == b->plan && a->rule == b->rule && a->reason == b->reason &&
           a->target.id == b->target.id && a->ability == b->ability;
}

static void write_context(const runner *r, const fray_explanation *why, FILE *out)
{
    const char *target = runner_label(r, why->target);
    const char *ability = fray_defs_id(r->scenario->defs, FRAY_KIND_ABILITY, why->ability);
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

enum {
    MAX_SCORES = 64, /* that are shown for one NPC */
    SCORES_SIZE = 512
};

/* What was last written about one NPC. */
typedef struct explained_npc {
    fray_explanation decision;
    char target_scores[SCORES_SIZE];
    char ability_scores[SCORES_SIZE];
} explained_npc;

/* Such as "bite on hero 3, mend on cub 0". What does not fit is cut off. */
static void format_scores(const runner *r, fray_entity npc, bool of_abilities, char *text)
{
    fray_option options[MAX_SCORES];
    size_t count = fray_mind_scores(r->world, npc, options, MAX_SCORES);
    size_t length = 0;
    for (size_t i = 0; i < count && i < MAX_SCORES && length < SCORES_SIZE; i++) {
        const char *ability =
            fray_defs_id(r->scenario->defs, FRAY_KIND_ABILITY, options[i].ability);
        const char *target = runner_label(r, options[i].target);
        if ((options[i].ability != 0) == of_abilities) {
            length += (size_t)snprintf(text + length, SCORES_SIZE - length, "%s%s%s%s %.6g",
                                       length ? ", " : "", of_abilities ? ability : "",
                                       of_abilities ? " on " : "", target ? target : "nobody",
                                       options[i].score);
        }
    }
}

/* Writes one kind of scores if they differ from `last`. */
static void write_scores(const runner *r, fray_entity npc, bool of_abilities, char *last, FILE *out)
{
    char text[SCORES_SIZE] = "";
    format_scores(r, npc, of_abilities, text);
    if (text[0] && strcmp(text, last) != 0) {
        print_line(out, TIME "[%s] %s scores: %s", fray_world_time(r->world), runner_label(r, npc),
                   of_abilities ? "ability" : "target", text);
    }
    memcpy(last, text, sizeof text);
}

/* Writes the NPC's decision if it differs from `last`, the one written before. */
static void write_decision(const runner *r, fray_entity npc, fray_explanation *last, FILE *out)
{
    fray_explanation why = {.struct_size = sizeof why};
    if (fray_mind_explain(r->world, npc, &why) != FRAY_OK || is_same_decision(&why, last)) {
        return;
    }
    *last = why;
    char rule[32] = "";
    if (why.rule) {
        snprintf(rule, sizeof rule, " by rule %d", why.rule);
    }
    print_line(out, TIME "[%s] plan %s%s: %s", fray_world_time(r->world), runner_label(r, npc),
               fray_plan_name(why.plan), rule, why.reason ? why.reason : "");
    if (why.plan != FRAY_PLAN_NONE) {
        write_context(r, &why, out);
    }
}

static void write_events(runner *r, FILE *out)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(r->world, &count);
    for (size_t i = 0; i < count; i++) {
        write_event(r, &events[i], out);
    }
}

fray_status combat_log_write(runner *r, const char *const *explained, size_t explained_count,
                             FILE *out)
{
    explained_npc *written = calloc(explained_count + 1, sizeof *written);
    fray_status status = written ? FRAY_OK : FRAY_ERROR_MEMORY;
    print_line(out, TIME "The start, at %d ticks a second:", 0.0, r->tick_rate);
    write_creatures(r, out);
    while (status == FRAY_OK && !runner_is_over(r) && !ferror(out)) {
        status = runner_advance(r);
        for (size_t i = 0; i < explained_count; i++) {
            fray_entity npc = runner_find(r, explained[i]);
            write_scores(r, npc, false, written[i].target_scores, out);
            write_scores(r, npc, true, written[i].ability_scores, out);
            write_decision(r, npc, &written[i].decision, out);
        }
        write_events(r, out);
    }
    free(written);
    if (status == FRAY_OK) {
        print_line(out, TIME "The end:", fray_world_time(r->world));
        write_creatures(r, out);
    }
    return status;
}
