/* The builders' commands. */
#include "server/commands/commands.h"

#include "net/lists.h"

#include <math.h>

static const double home_radius = 5;

/* If there is none, the reply says so. */
static fray_def find_def(const struct request *request, fray_kind kind, const char *id)
{
    fray_def def = fray_defs_find(request->defs, kind, id);
    fray_suggestion near_miss = {.wanted = id};
    for (fray_def i = 1; def == 0 && i <= fray_defs_count(request->defs, kind); i++) {
        def = fray_id_compare(fray_defs_name(request->defs, kind, i), id) == 0 ? i : 0;
        fray_suggestion_offer(&near_miss, fray_defs_id(request->defs, kind, i));
    }
    if (def == 0) {
        prose_add(request->reply, PROSE_WARNING, "There is no %s \"%.40s\".", fray_kind_name(kind),
                  id);
        if (near_miss.best != NULL) {
            prose_add(request->reply, PROSE_WARNING, " Did you mean \"%s\"?", near_miss.best);
        }
        buffer_add_text(request->reply, "\n");
    }
    return def;
}

/* That many tiles from a point, or as far as there is room, with open ground all the way. */
static fray_point point_beside(const struct request *request, fray_point point, int distance)
{
    fray_point best = point;
    int most_steps = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int steps = walk_open_steps(request, point, direction, distance);
        if (steps > most_steps) {
            most_steps = steps;
            best = walk_steps_from(point, direction, steps);
        }
    }
    return best;
}

void spawn_command(struct request *request)
{
    fray_point here = request->self.position;
    fray_rect home = {here.x - home_radius, here.y - home_radius, here.x + home_radius,
                      here.y + home_radius};
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_MOB;
    spawn.def = find_def(request, FRAY_KIND_MOB, request->arguments);
    spawn.home = &home;
    if (spawn.def == 0) {
        return;
    }
    int widths = request->self.size + fray_defs_mob(request->defs, spawn.def)->size;
    fray_point beside = point_beside(request, here, 1 + widths / 2);
    spawn.at = &beside;
    fray_entity entity = {0};
    fray_status status = recorder_spawn(request->zone->recording, request->world, &spawn, &entity);
    if (status == FRAY_OK) {
        prose_line(request->reply, PROSE_PLAIN, "You create %s.", look_name(request, entity));
    } else {
        prose_line(request->reply, PROSE_WARNING, "You cannot: %s.", fray_status_name(status));
    }
}

void despawn_command(struct request *request)
{
    fray_entity entity = request_find(request, request->arguments);
    if ((creature_of(request->world, entity).flags & FRAY_IS_PLAYER) != 0) {
        prose_line(request->reply, PROSE_WARNING, "Players cannot be despawned.");
    } else if (entity.id != 0) {
        recorder_submit(request->zone->recording, request->world,
                        &(fray_order){.type = FRAY_ORDER_DESPAWN, .actor = entity});
        prose_line(request->reply, PROSE_PLAIN, "You remove %s.", look_name(request, entity));
    }
}

static void jump(const struct request *request, fray_point to)
{
    request_order(request, (fray_order){.type = FRAY_ORDER_TELEPORT, .point = to});
    request->player->has_teleported = true;
    request->player->is_walking = request->player->info.client == CLIENT_MUD;
    request->player->walk_goal = to;
}

/* Only the step shows where the body had room to land. */
void teleport_report(const struct zone *zone, struct player *player)
{
    if (player->has_teleported) {
        fray_point at = creature_of(zone->world, player->entity).position;
        prose_line(&player->prose, PROSE_PLAIN, "You teleport to %.0f, %.0f.", floor(at.x),
                   floor(at.y));
        player->has_teleported = false;
    }
}

/* If it is not, the reply says so. */
static bool is_in_zone(const struct request *request, fray_point point, fray_def zone)
{
    const fray_zone_def *def = fray_defs_zone(request->defs, zone);
    bool is_inside = point.x >= 0 && point.x < def->width && point.y >= 0 && point.y < def->height;
    if (!is_inside) {
        prose_line(
            request->reply, PROSE_WARNING, "That is outside %s, which runs from 0, 0 to %d, %d.",
            fray_defs_name(request->defs, FRAY_KIND_ZONE, zone), def->width - 1, def->height - 1);
    }
    return is_inside;
}

void teleport_command(struct request *request)
{
    fray_point point = {0};
    char *name = request->arguments;
    bool has_point = request_read_point(&name, &point);
    fray_def here = fray_world_zone(request->world);
    fray_def destination =
        name[0] == '\0' ? here : fray_defs_find(request->defs, FRAY_KIND_ZONE, name);
    if (destination == 0 && !has_point) {
        fray_entity entity =
            fray_world_find_named(request->world, request->self.position, 2 * FRAY_MAX_ZONE_SIDE,
                                  name, request->player->entity);
        if (entity.id != 0) {
            fray_creature other = creature_of(request->world, entity);
            jump(request,
                 point_beside(request, other.position, 1 + (request->self.size + other.size) / 2));
            return;
        }
    }
    destination = destination != 0 ? destination : find_def(request, FRAY_KIND_ZONE, name);
    if (destination == 0 || (has_point && !is_in_zone(request, point, destination))) {
        return;
    }
    if (destination == here) {
        jump(request, has_point ? point : fray_world_start(request->world));
    } else {
        travel_depart(request->zone, request->player->entity, destination,
                      has_point ? &point : NULL);
    }
}

static void add_mind(const struct request *request, fray_entity npc)
{
    fray_explanation mind = {.struct_size = sizeof mind};
    if (fray_mind_explain(request->world, npc, &mind) != FRAY_OK) {
        return;
    }
    prose_line(request->reply, PROSE_PLAIN, "  was %s until %.1f s ago; home %.1f, %.1f",
               fray_behavior_name(mind.previous_behavior), mind.behavior_time, mind.home.x,
               mind.home.y);
    prose_line(request->reply, PROSE_PLAIN, "  ranges: aggro %g, detection %g, leash %g",
               mind.aggro_range, mind.detection_range, mind.leash_range);
    prose_line(request->reply, PROSE_PLAIN, "  plan: %s (%s)", fray_plan_name(mind.plan),
               mind.reason == NULL ? "no reason given" : mind.reason);
    if (mind.target.id != 0) {
        prose_line(request->reply, PROSE_PLAIN, "  %s is %.1f away",
                   look_name(request, mind.target), mind.distance);
    }
    if (mind.target.id != 0 && mind.rule != 0) {
        prose_line(request->reply, PROSE_PLAIN, "  rule %d; it prefers a distance of %.1f",
                   mind.rule, mind.preferred_distance);
    }
}

void inspect_command(struct request *request)
{
    fray_entity entity = request_find(request, request->arguments);
    if (entity.id == 0) {
        return;
    }
    fray_creature it = creature_of(request->world, entity);
    prose_add(request->reply, PROSE_TITLE, "%s", it.name);
    prose_line(request->reply, PROSE_PLAIN, ": %s %s of faction %s, at %.2f, %.2f",
               fray_kind_name(it.kind),
               it.def == 0 ? "(none)" : fray_defs_id(request->defs, it.kind, it.def), it.faction,
               it.position.x, it.position.y);
    prose_line(request->reply, PROSE_PLAIN, "  HP %.1f of %.1f, MP %.1f of %.1f, EP %.1f of %.1f",
               it.hp, it.hp_max, it.mp, it.mp_max, it.ep, it.ep_max);
    prose_line(request->reply, PROSE_PLAIN, "  %s, %s, %s", fray_emotion_name(it.emotion),
               fray_behavior_name(it.behavior), fray_combat_state_name(it.combat));
    add_mind(request, entity);
    size_t count = 0;
    const fray_threat *threats = list_threats(request->scratch, request->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        prose_line(request->reply, PROSE_HARM, "  threat %.1f from %s", threats[i].amount,
                   look_name(request, threats[i].entity));
    }
    sheet_add_auras(request, entity);
}
