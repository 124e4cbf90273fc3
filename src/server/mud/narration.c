/* What a MUD player is told each tick. */
#include "server/mud/narration.h"

#include "memory/heap.h"
#include "narrator/narrator.h"
#include "net/lists.h"
#include "server/mud/status.h"

#include <stdlib.h>

enum {
    MAX_PASSERS_BY = 6 /* the most arrivals, or departures, that one tick names one by one */
};

static const char *name_of_departed(void *context, fray_entity entity)
{
    const struct request *request = context;
    const struct workspace *work = &request->zone->work;
    for (size_t i = 0; i < work->left_count; i++) {
        if (work->left[i].entity.id == entity.id) {
            return request->player->text.names[work->left[i].slot];
        }
    }
    return NULL;
}

static void add_choices(const struct request *request)
{
    fray_talk talk;
    if (fray_talk_get(request->world, request->player->entity, &talk)) {
        for (size_t i = 0; i < talk.choice_count; i++) {
            prose_add(request->reply, PROSE_HELP, "  %zu.", i + 1);
            prose_line(request->reply, PROSE_PLAIN, " %s", talk.choices[i]);
        }
    }
}

/* Tells the target of a cast which of their abilities would counter it. */
static void add_counters(const struct request *request, const fray_event *event)
{
    const fray_ability_def *attack = fray_defs_ability(request->defs, event->ability);
    size_t count = 0;
    const fray_ability_state *known =
        list_abilities(request->scratch, request->world, event->target, &count);
    const char *lead = "  Counter with: ";
    for (size_t i = 0; i < count * attack->countered_by_count; i++) {
        fray_def defence = known[i % count].ability;
        if (defence ==
            fray_defs_find(request->defs, FRAY_KIND_ABILITY, attack->countered_by[i / count])) {
            prose_add(request->reply, PROSE_DETAIL, "%s%s", lead,
                      fray_defs_name(request->defs, FRAY_KIND_ABILITY, defence));
            lead = ", ";
        }
    }
    buffer_add_text(request->reply, lead[0] == ',' ? "\n" : "");
}

static void add_trade(const struct request *request, fray_trade_step step)
{
    if (step == FRAY_TRADE_ASKED) {
        prose_line(request->reply, PROSE_DETAIL, "  Type accept or decline.");
    } else if (step == FRAY_TRADE_OPENED) {
        prose_line(request->reply, PROSE_DETAIL,
                   "  Type offer and an item, then accept or decline.");
    }
    if (step == FRAY_TRADE_OPENED || step == FRAY_TRADE_CHANGED) {
        trade_show(request);
    }
}

/* What a browser would show in a window, after the sentence of an event that is the player's own.
 */
static void add_details(const struct request *request, const fray_event *event)
{
    switch (event->type) {
    case FRAY_EVENT_DIALOGUE:
        add_choices(request);
        break;
    case FRAY_EVENT_CAST_START:
        add_counters(request, event);
        break;
    case FRAY_EVENT_SHOP:
        shop_show(request, event->source);
        break;
    case FRAY_EVENT_BANK:
        bank_show(request);
        break;
    case FRAY_EVENT_TRADE:
        add_trade(request, (fray_trade_step)event->value);
        break;
    default:
        break;
    }
}

static bool is_emotion_of_corpse(const struct request *request, const fray_event *event)
{
    return event->type == FRAY_EVENT_EMOTION &&
           creature_of(request->world, event->target).combat == FRAY_COMBAT_DEAD;
}

static void tell_events(const struct request *request)
{
    static const prose_tone tones[] = {
        [NARRATION_PLAIN] = PROSE_PLAIN,   [NARRATION_HARM] = PROSE_HARM,
        [NARRATION_HELP] = PROSE_HELP,     [NARRATION_WARNING] = PROSE_WARNING,
        [NARRATION_SPEECH] = PROSE_SPEECH, [NARRATION_DETAIL] = PROSE_DETAIL,
    };
    struct player *player = request->player;
    const narrator voice = {request->world, player->entity, name_of_departed, (void *)request};
    size_t count = 0;
    const uint32_t *seen =
        view_events(&player->text.visible, &request->zone->scene, &request->zone->work, &count);
    for (size_t i = 0; i < count; i++) {
        const fray_event known = view_event(&player->text.visible, &request->zone->scene, seen[i]);
        const fray_event *event = &known;
        bool is_own = event->target.id == player->entity.id;
        bool ends_combat = event->type == FRAY_EVENT_COMBAT && event->value == FRAY_COMBAT_OUT;
        narration line;
        if (!is_emotion_of_corpse(request, event) && narrator_tell(&voice, event, &line) &&
            (line.tone != NARRATION_DETAIL || ends_combat)) {
            prose_line(request->reply, tones[line.tone], "%s", line.text);
        }
        if (is_own) {
            add_details(request, event);
        }
    }
}

static void tell_departures(const struct request *request)
{
    const text_view *text = &request->player->text;
    const struct workspace *work = &request->zone->work;
    for (size_t i = 0; i < work->left_count && i < MAX_PASSERS_BY; i++) {
        view_change gone = work->left[i];
        const char *name = look_capitalised(request, text->names[gone.slot]);
        if (!fray_creature_exists(request->world, gone.entity)) {
            prose_line(request->reply, PROSE_DETAIL, "%s is gone.", name);
        } else if (request_is_hidden(request, gone.entity)) {
            prose_line(request->reply, PROSE_DETAIL, "%s vanishes.", name);
        } else {
            prose_line(request->reply, PROSE_DETAIL, "%s passes out of sight to the %s.", name,
                       look_bearing(request, creature_of(request->world, gone.entity).position));
        }
    }
    if (work->left_count > MAX_PASSERS_BY) {
        prose_line(request->reply, PROSE_DETAIL, "So do %zu more.",
                   work->left_count - MAX_PASSERS_BY);
    }
}

static void tell_arrivals(const struct request *request)
{
    const struct workspace *work = &request->zone->work;
    for (size_t i = 0; i < work->entered_count && i < MAX_PASSERS_BY; i++) {
        fray_entity entity = work->entered[i].entity;
        fray_point at = creature_of(request->world, entity).position;
        const char *name = look_capitalised(request, look_name(request, entity));
        if (fray_world_distance(request->world, request->self.position, at) < 1) {
            prose_line(request->reply, PROSE_PLAIN, "%s arrives.", name);
        } else {
            prose_line(request->reply, PROSE_PLAIN, "%s comes into sight to the %s.", name,
                       look_bearing(request, at));
        }
    }
    if (work->entered_count > MAX_PASSERS_BY) {
        prose_line(request->reply, PROSE_PLAIN, "So do %zu more.",
                   work->entered_count - MAX_PASSERS_BY);
    }
}

static void remember_names(const struct request *request)
{
    text_view *text = &request->player->text;
    const struct workspace *work = &request->zone->work;
    HEAP_RESERVE(text->names, text->name_capacity, text->visible.slot_count);
    for (size_t i = 0; i < work->entered_count; i++) {
        view_change arrival = work->entered[i];
        free(text->names[arrival.slot]);
        text->names[arrival.slot] = heap_text(look_name(request, arrival.entity));
    }
}

static bool has_just_stopped(const struct request *request)
{
    if (!request->player->is_walking ||
        fray_creature_path(request->world, request->player->entity, NULL, 0) > 0) {
        return false;
    }
    request->player->is_walking = false;
    return true;
}

void narration_send(struct zone *zone, struct player *player)
{
    struct request request = request_make(zone, player, "");
    view_update(&player->text.visible, &zone->scene, &zone->work);
    if (player->needs_full_state) {
        look_command(&request);
    }
    /*
     * Unlike snapshots, prose cannot be merged, so a client with a backlog misses it. A walking
     * player is not told of passers-by, and gets a `look` on stopping.
     */
    bool hears = !player->info.is_behind;
    bool reports_passers_by = hears && !player->needs_full_state && !player->is_walking;
    if (reports_passers_by) {
        tell_arrivals(&request);
    }
    if (hears) {
        tell_events(&request);
    }
    if (reports_passers_by) {
        tell_departures(&request);
    }
    remember_names(&request);
    if (has_just_stopped(&request)) {
        look_around(&request);
    }
    if (!player->info.is_behind) {
        status_send(&request);
    }
}
