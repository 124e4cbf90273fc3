/* What a MUD player is told each tick. */
#include "server/mud/reader.h"

#include "memory/heap.h"
#include "narrator/narrator.h"
#include "net/lists.h"
#include "server/mud/commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PASSERS = 6 /* arrivals told one by one in a tick, and departures likewise */
};

reader reader_open(fray_entity owner, double view_distance)
{
    return (reader){.sight = view_make(owner, fmin(view_distance, READER_SIGHT))};
}

void reader_close(reader *mud)
{
    for (size_t i = 0; i < mud->name_capacity; i++) {
        free(mud->names[i]);
    }
    free(mud->names);
    view_free(&mud->sight);
    buffer_free(&mud->prompt);
    buffer_free(&mud->vitals);
    buffer_free(&mud->room);
    *mud = (reader){0};
}

static const char *name_of_departed(void *context, fray_entity entity)
{
    const reader *mud = context;
    for (size_t i = 0; i < mud->sight.left_count; i++) {
        if (mud->sight.left[i].entity.id == entity.id) {
            return mud->names[mud->sight.left[i].slot];
        }
    }
    return NULL;
}

static void add_choices(const request *asked)
{
    fray_talk talk;
    if (fray_talk_get(asked->world, asked->someone->entity, &talk)) {
        for (size_t i = 0; i < talk.choice_count; i++) {
            prose_add(asked->reply, PROSE_HELP, "  %zu.", i + 1);
            prose_line(asked->reply, PROSE_PLAIN, " %s", talk.choices[i]);
        }
    }
}

/* To one who is about to be hit: the moves that they know which would stop it. */
static void add_counters(const request *asked, const fray_event *event)
{
    const fray_ability_def *attack = fray_defs_ability(asked->defs, event->ability);
    size_t count = 0;
    const fray_ability_state *known =
        list_abilities(asked->scratch, asked->world, event->target, &count);
    const char *lead = "  Counter with: ";
    for (size_t i = 0; i < count * attack->countered_by_count; i++) {
        fray_def defence = known[i % count].ability;
        if (defence ==
            fray_defs_find(asked->defs, FRAY_KIND_ABILITY, attack->countered_by[i / count])) {
            prose_add(asked->reply, PROSE_DETAIL, "%s%s", lead,
                      fray_defs_name(asked->defs, FRAY_KIND_ABILITY, defence));
            lead = ", ";
        }
    }
    buffer_add_text(asked->reply, lead[0] == ',' ? "\n" : "");
}

static bool is_corpses_mood(const request *asked, const fray_event *event)
{
    return event->type == FRAY_EVENT_EMOTION &&
           creature_of(asked->world, event->target).combat == FRAY_COMBAT_DEAD;
}

static void tell_events(const request *asked)
{
    static const prose_tone tones[] = {
        [NARRATION_PLAIN] = PROSE_PLAIN,   [NARRATION_HARM] = PROSE_HARM,
        [NARRATION_HELP] = PROSE_HELP,     [NARRATION_WARNING] = PROSE_WARNING,
        [NARRATION_SPEECH] = PROSE_SPEECH, [NARRATION_DETAIL] = PROSE_DETAIL,
    };
    player *someone = asked->someone;
    scene *stage = &asked->place->stage;
    const narrator teller = {asked->world, someone->entity, name_of_departed, &someone->mud};
    size_t count = 0;
    const uint32_t *seen = view_events(&someone->mud.sight, stage, &count);
    for (size_t i = 0; i < count; i++) {
        const fray_event *event = &stage->events[seen[i]];
        bool is_own = event->target.id == someone->entity.id;
        bool ends_combat = event->type == FRAY_EVENT_COMBAT && event->value == FRAY_COMBAT_OUT;
        narration line;
        if (!is_corpses_mood(asked, event) && narrator_tell(&teller, event, &line) &&
            (line.tone != NARRATION_DETAIL || ends_combat)) {
            prose_line(asked->reply, tones[line.tone], "%s", line.text);
        }
        if (is_own && event->type == FRAY_EVENT_DIALOGUE) {
            add_choices(asked);
        } else if (is_own && event->type == FRAY_EVENT_CAST_START) {
            add_counters(asked, event);
        }
    }
}

static void tell_departures(const request *asked)
{
    const reader *mud = &asked->someone->mud;
    for (size_t i = 0; i < mud->sight.left_count && i < MOST_PASSERS; i++) {
        view_change gone = mud->sight.left[i];
        const char *name = look_capitalised(asked, mud->names[gone.slot]);
        if (!fray_creature_exists(asked->world, gone.entity)) {
            prose_line(asked->reply, PROSE_DETAIL, "%s is gone.", name);
        } else {
            prose_line(asked->reply, PROSE_DETAIL, "%s passes out of sight to the %s.", name,
                       look_bearing(asked, creature_of(asked->world, gone.entity).position));
        }
    }
    if (mud->sight.left_count > MOST_PASSERS) {
        prose_line(asked->reply, PROSE_DETAIL, "So do %zu more.",
                   mud->sight.left_count - MOST_PASSERS);
    }
}

static void tell_arrivals(const request *asked)
{
    const view *sight = &asked->someone->mud.sight;
    for (size_t i = 0; i < sight->entered_count && i < MOST_PASSERS; i++) {
        fray_entity entity = sight->entered[i].entity;
        fray_point at = creature_of(asked->world, entity).position;
        const char *name = look_capitalised(asked, look_name(asked, entity));
        if (fray_world_distance(asked->world, asked->self.position, at) < 1) {
            prose_line(asked->reply, PROSE_PLAIN, "%s arrives.", name);
        } else {
            prose_line(asked->reply, PROSE_PLAIN, "%s comes into sight to the %s.", name,
                       look_bearing(asked, at));
        }
    }
    if (sight->entered_count > MOST_PASSERS) {
        prose_line(asked->reply, PROSE_PLAIN, "So do %zu more.",
                   sight->entered_count - MOST_PASSERS);
    }
}

static void remember_names(const request *asked)
{
    reader *mud = &asked->someone->mud;
    HEAP_RESERVE(mud->names, mud->name_capacity, mud->sight.slot_count);
    for (size_t i = 0; i < mud->sight.entered_count; i++) {
        view_change arrival = mud->sight.entered[i];
        free(mud->names[arrival.slot]);
        mud->names[arrival.slot] = heap_text(look_name(asked, arrival.entity));
    }
}

/* Sends the zone's message buffer, unless it is what `last` holds. */
static void send_if_changed(const request *asked, letter_type type, buffer *last)
{
    buffer *text = &asked->place->message;
    if (strcmp(buffer_text(text), buffer_text(last)) != 0) {
        last->size = 0;
        buffer_add(last, text->data, text->size);
        player_write(asked->place, asked->someone, type, text->data, text->size);
    }
    text->size = 0;
}

static void write_prompt(const fray_creature *self, buffer *out)
{
    static const char *const states[] = {"", " [!]", " [COMBAT]", " [...]", " [DEAD]"};
    prose_add(out, self->hp * 4 <= self->hp_max ? PROSE_HARM : PROSE_HELP, "HP: %u/%u",
              scene_points_up(self->hp), scene_points_up(self->hp_max));
    prose_add(out, PROSE_PLAIN, " MP: %u/%u EP: %u/%u", scene_points_down(self->mp),
              scene_points_down(self->mp_max), scene_points_down(self->ep),
              scene_points_down(self->ep_max));
    prose_add(out, PROSE_WARNING, "%s", states[self->combat]);
    if (self->combat == FRAY_COMBAT_DISENGAGING) {
        prose_add(out, PROSE_WARNING, " %.0fs", ceil(self->disengage_remaining));
    } else if (self->posture != FRAY_POSTURE_STANDING && self->posture != FRAY_POSTURE_FIGHTING) {
        prose_add(out, PROSE_DETAIL, " (%s)", fray_posture_name(self->posture));
    }
    prose_add(out, PROSE_PLAIN, " > ");
}

static void write_vitals(const fray_creature *self, buffer *out)
{
    buffer_print(
        out,
        "Char.Vitals {\"hp\":%u,\"maxhp\":%u,\"mp\":%u,\"maxmp\":%u,\"ep\":%u,\"maxep\":%u,"
        "\"combat\":\"%s\",\"posture\":\"%s\"}",
        scene_points_up(self->hp), scene_points_up(self->hp_max), scene_points_down(self->mp),
        scene_points_down(self->mp_max), scene_points_down(self->ep),
        scene_points_down(self->ep_max), fray_combat_state_name(self->combat),
        fray_posture_name(self->posture));
}

static void write_room(const request *asked, buffer *out)
{
    buffer_add_text(out, "Room.Info {\"zone\":");
    text_add_json(out, asked->place->id);
    buffer_add_text(out, ",\"name\":");
    text_add_json(out, fray_defs_name(asked->defs, FRAY_KIND_ZONE, fray_world_zone(asked->world)));
    buffer_print(out, ",\"x\":%d,\"y\":%d,\"exits\":[", (int)asked->self.position.x,
                 (int)asked->self.position.y);
    const char *comma = "";
    for (int way = 0; way < WAY_COUNT; way++) {
        if (walk_open_steps(asked, asked->self.position, way, 1) > 0) {
            buffer_print(out, "%s\"%s\"", comma, walk_way_name(way));
            comma = ",";
        }
    }
    buffer_add_text(out, "]}");
}

static void send_status(const request *asked)
{
    reader *mud = &asked->someone->mud;
    buffer *text = &asked->place->message;
    text->size = 0;
    write_prompt(&asked->self, text);
    send_if_changed(asked, LETTER_PROMPT, &mud->prompt);
    write_vitals(&asked->self, text);
    send_if_changed(asked, LETTER_GMCP, &mud->vitals);
    write_room(asked, text);
    send_if_changed(asked, LETTER_GMCP, &mud->room);
}

static bool has_just_stopped(const request *asked)
{
    reader *mud = &asked->someone->mud;
    if (!mud->is_walking || fray_creature_path(asked->world, asked->someone->entity, NULL, 0) > 0) {
        return false;
    }
    mud->is_walking = false;
    return true;
}

void reader_tell(zone *place, player *someone)
{
    request asked = request_make(place, someone, "");
    view_update(&someone->mud.sight, &place->stage);
    if (someone->needs_greeting) {
        look_command(&asked);
    }
    /* Prose cannot be merged, so one who is behind misses it. A walk ends with a look instead. */
    bool hears = !someone->needs_greeting && !someone->who.is_behind;
    bool notices_passers = hears && !someone->mud.is_walking;
    if (notices_passers) {
        tell_arrivals(&asked);
    }
    if (hears) {
        tell_events(&asked);
    }
    if (notices_passers) {
        tell_departures(&asked);
    }
    remember_names(&asked);
    if (has_just_stopped(&asked)) {
        look_around(&asked);
    }
    if (!someone->who.is_behind) {
        send_status(&asked);
    }
}
