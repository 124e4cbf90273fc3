/* The prompt, and GMCP. */
#include "server/mud/status.h"

#include "memory/heap.h"
#include "narrator/narrator.h"
#include "net/lists.h"

#include <jansson.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

/* Sends the zone's packet buffer, unless it is the same as `last`. */
static void send_if_changed(const struct request *request, zone_message_type type, buffer *last)
{
    buffer *packet = &request->zone->packet;
    if (strcmp(buffer_text(packet), buffer_text(last)) != 0) {
        last->size = 0;
        buffer_add(last, packet->data, packet->size);
        player_send(request->zone, request->player, type, packet->data, packet->size);
    }
    packet->size = 0;
}

/* The world's own resources that the player has. */
static const fray_pool_state *resources_of(const struct request *request, size_t *count)
{
    const fray_pool_state *pools =
        list_pools(request->scratch, request->world, request->player->entity, count);
    size_t built_in = *count > FRAY_POOL_EP ? FRAY_POOL_EP + 1 : *count;
    *count -= built_in;
    return pools + built_in;
}

static void write_prompt(const struct request *request, buffer *out)
{
    const fray_creature *self = &request->self;
    static const char *const states[] = {"", " [!]", " [COMBAT]", " [...]", " [DEAD]"};
    prose_add(out, self->hp * 4 <= self->hp_max ? PROSE_HARM : PROSE_HELP, "HP: %u/%u",
              scene_points_up(self->hp), scene_points_up(self->hp_max));
    prose_add(out, PROSE_PLAIN, " MP: %u/%u EP: %u/%u", scene_points_down(self->mp),
              scene_points_down(self->mp_max), scene_points_down(self->ep),
              scene_points_down(self->ep_max));
    size_t count = 0;
    const fray_pool_state *resources = resources_of(request, &count);
    for (size_t i = 0; i < count; i++) {
        prose_add(out, PROSE_PLAIN, " %s: %u/%u",
                  narrator_pool_name(request->defs, resources[i].pool),
                  scene_points_down(resources[i].value), scene_points_down(resources[i].max));
    }
    prose_add(out, PROSE_WARNING, "%s", states[self->combat]);
    if (self->combat == FRAY_COMBAT_DISENGAGING) {
        prose_add(out, PROSE_WARNING, " %.0fs", ceil(self->disengage_remaining));
    } else if (self->posture != FRAY_POSTURE_STANDING && self->posture != FRAY_POSTURE_FIGHTING) {
        prose_add(out, PROSE_DETAIL, " (%s)", fray_posture_name(self->posture));
    }
    for (const char *const *state = look_states(request, self); *state != NULL; state++) {
        prose_add(out, PROSE_DETAIL, " (%s)", *state);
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

/* As "mp" and "maxmp" are. A resource called "combat" or "posture" does not displace those. */
static void add_resources(const struct request *request, json_t *vitals)
{
    size_t count = 0;
    const fray_pool_state *resources = resources_of(request, &count);
    for (size_t i = 0; i < count; i++) {
        const char *id = fray_defs_pool_id(request->defs, resources[i].pool);
        json_t *pair = json_pack("{sI s+I}", id, (json_int_t)scene_points_down(resources[i].value),
                                 "max", id, (json_int_t)scene_points_down(resources[i].max));
        json_object_update_missing(vitals, pair);
        json_decref(pair);
    }
}

static json_t *vitals_of(const struct request *request)
{
    const fray_creature *self = &request->self;
    json_t *vitals = json_pack(
        "{sI sI sI sI sI sI ss ss}", "hp", (json_int_t)scene_points_up(self->hp), "maxhp",
        (json_int_t)scene_points_up(self->hp_max), "mp", (json_int_t)scene_points_down(self->mp),
        "maxmp", (json_int_t)scene_points_down(self->mp_max), "ep",
        (json_int_t)scene_points_down(self->ep), "maxep",
        (json_int_t)scene_points_down(self->ep_max), "combat", fray_combat_state_name(self->combat),
        "posture", fray_posture_name(self->posture));
    add_resources(request, vitals);
    return vitals;
}

/*
 * A tile's number. It depends on nothing but its own zone, so that a player's map outlasts changes
 * to the rest of the world, and it fits the 31 bits that mappers keep.
 */
static json_t *room_number(const struct request *request, int x, int y)
{
    const fray_zone_def *zone = fray_defs_zone(request->defs, fray_world_zone(request->world));
    const char *id = request->zone->id;
    uLong first = crc32(0, (const Bytef *)id, (uInt)strlen(id));
    int column =
        (x + zone->width) % zone->width; /* a step may cross the edge of a zone that wraps */
    int row = (y + zone->height) % zone->height;
    return json_integer(1 +
                        ((json_int_t)first + (json_int_t)row * zone->width + column) % INT32_MAX);
}

/* A mapper gets {"n": 12, "e": 14}, and any other client ["north", "east"]. */
static json_t *exits_of(const struct request *request, bool has_mapper)
{
    static const char *const letters[DIRECTION_COUNT] = {"e", "se", "s", "sw",
                                                         "w", "nw", "n", "ne"};
    fray_point here = request->self.position;
    json_t *exits = has_mapper ? json_object() : json_array();
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (walk_open_steps(request, here, direction, 1) == 0) {
            continue;
        }
        fray_point there = walk_steps_from(here, direction, 1);
        if (has_mapper) {
            json_object_set_new(exits, letters[direction],
                                room_number(request, (int)floor(there.x), (int)floor(there.y)));
        } else {
            json_array_append_new(exits, json_string(walk_direction_name(direction)));
        }
    }
    return exits;
}

static json_t *room_of(const struct request *request)
{
    bool has_mapper = request->player->info.has_mapper;
    int x = (int)request->self.position.x;
    int y = (int)request->self.position.y;
    const char *name =
        fray_defs_name(request->defs, FRAY_KIND_ZONE, fray_world_zone(request->world));
    json_t *room =
        json_pack("{so so si si so}", "zone", clean_string(request->zone->id), "name",
                  clean_string(name), "x", x, "y", y, "exits", exits_of(request, has_mapper));
    if (has_mapper) {
        json_object_set_new(room, "num", room_number(request, x, y));
        json_object_set_new(room, "area", clean_string(name));
    }
    return room;
}

static json_t *level_of(const struct request *request)
{
    fray_entity entity = request->player->entity;
    int32_t level = fray_creature_level(request->world, entity);
    int64_t next = fray_defs_experience_for(request->defs, level + 1);
    return json_pack("{si sI sI}", "level", level, "xp",
                     (json_int_t)fray_creature_flag(request->world, entity, "experience"), "nextxp",
                     (json_int_t)(next > 0 ? next : 0));
}

static json_t *quest_of(const struct request *request, const fray_quest_state *state)
{
    const fray_quest_def *def = fray_defs_quest(request->defs, state->quest);
    json_t *objectives = json_array();
    for (size_t i = 0; i < def->objective_count; i++) {
        const char *text = request_fill(request, def->objectives[i].text);
        json_array_append_new(objectives,
                              json_pack("{so si si}", "text", clean_string(text), "progress",
                                        state->progress[i], "count", def->objectives[i].count));
    }
    const char *name = fray_defs_name(request->defs, FRAY_KIND_QUEST, state->quest);
    return json_pack("{so so ss so}", "id", clean_string(def->id), "name", clean_string(name),
                     "status", fray_quest_status_name(state->status), "objectives", objectives);
}

/* Those under way. */
static json_t *quests_of(const struct request *request)
{
    size_t count = 0;
    const fray_quest_state *quests =
        list_quests(request->scratch, request->world, request->player->entity, &count);
    json_t *all = json_array();
    for (size_t i = 0; i < count; i++) {
        if (quests[i].status != FRAY_QUEST_DONE) {
            json_array_append_new(all, quest_of(request, &quests[i]));
        }
    }
    return all;
}

static void send_progress(const struct request *request)
{
    text_view *text = &request->player->text;
    if (has_levels(request->defs)) {
        write_package("Char.Status", level_of(request), &request->zone->packet);
        send_if_changed(request, ZONE_MESSAGE_GMCP, &text->level);
    }
    if (fray_defs_count(request->defs, FRAY_KIND_QUEST) > 0) {
        write_package("Char.Quests", quests_of(request), &request->zone->packet);
        send_if_changed(request, ZONE_MESSAGE_GMCP, &text->quests);
    }
}

void status_send(const struct request *request)
{
    text_view *text = &request->player->text;
    buffer *packet = &request->zone->packet;
    packet->size = 0;
    write_prompt(request, packet);
    send_if_changed(request, ZONE_MESSAGE_PROMPT, &text->prompt);
    write_package("Char.Vitals", vitals_of(request), packet);
    send_if_changed(request, ZONE_MESSAGE_GMCP, &text->vitals);
    write_package("Room.Info", room_of(request), packet);
    send_if_changed(request, ZONE_MESSAGE_GMCP, &text->room);
    /* An objective that is a condition can change while the sheet does not. */
    bool is_new_second = request->zone->scene.tick % (uint64_t)request->zone->setup.tick_rate == 0;
    if (is_new_second || text->sheet_read != request->self.sheet_revision + UINT64_C(1)) {
        text->sheet_read = request->self.sheet_revision + UINT64_C(1);
        send_progress(request);
    }
}
