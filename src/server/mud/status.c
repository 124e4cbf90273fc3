/* The prompt, and GMCP. */
#include "server/mud/status.h"

#include "memory/heap.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

/* Sends the zone's packet buffer, unless it is the same as `last`. */
static void send_if_changed(const struct request *request, letter_type type, buffer *last)
{
    buffer *packet = &request->zone->packet;
    if (strcmp(buffer_text(packet), buffer_text(last)) != 0) {
        last->size = 0;
        buffer_add(last, packet->data, packet->size);
        player_send(request->zone, request->player, type, packet->data, packet->size);
    }
    packet->size = 0;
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

static int append_json(const char *bytes, size_t size, void *out)
{
    buffer_add(out, bytes, size);
    return 0;
}

/* Takes ownership of `body`. */
static void write_package(const char *name, json_t *body, buffer *out)
{
    buffer_print(out, "%s ", name);
    json_dump_callback(heap_required(body), append_json, out, JSON_COMPACT);
    json_decref(body);
}

/* Without control characters, which a client might pass on to its terminal. */
static json_t *clean_string(const char *text)
{
    buffer clean = {0};
    text_add_line(&clean, text);
    json_t *string = json_string(buffer_text(&clean));
    buffer_free(&clean);
    return string;
}

static json_t *vitals_of(const fray_creature *self)
{
    return json_pack(
        "{sI sI sI sI sI sI ss ss}", "hp", (json_int_t)scene_points_up(self->hp), "maxhp",
        (json_int_t)scene_points_up(self->hp_max), "mp", (json_int_t)scene_points_down(self->mp),
        "maxmp", (json_int_t)scene_points_down(self->mp_max), "ep",
        (json_int_t)scene_points_down(self->ep), "maxep",
        (json_int_t)scene_points_down(self->ep_max), "combat", fray_combat_state_name(self->combat),
        "posture", fray_posture_name(self->posture));
}

static json_t *room_of(const struct request *request)
{
    fray_point here = request->self.position;
    json_t *exits = json_array();
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (walk_open_steps(request, here, direction, 1) > 0) {
            json_array_append_new(exits, json_string(walk_direction_name(direction)));
        }
    }
    const char *name =
        fray_defs_name(request->defs, FRAY_KIND_ZONE, fray_world_zone(request->world));
    return json_pack("{so so si si so}", "zone", clean_string(request->zone->id), "name",
                     clean_string(name), "x", (int)here.x, "y", (int)here.y, "exits", exits);
}

void status_send(const struct request *request)
{
    text_view *text = &request->player->text;
    buffer *packet = &request->zone->packet;
    packet->size = 0;
    write_prompt(&request->self, packet);
    send_if_changed(request, ZONE_MESSAGE_PROMPT, &text->prompt);
    write_package("Char.Vitals", vitals_of(&request->self), packet);
    send_if_changed(request, ZONE_MESSAGE_GMCP, &text->vitals);
    write_package("Room.Info", room_of(request), packet);
    send_if_changed(request, ZONE_MESSAGE_GMCP, &text->room);
}
