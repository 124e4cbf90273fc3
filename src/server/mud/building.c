/* The builders' commands. */
#include "server/mud/commands.h"

#include "net/lists.h"

#include <math.h>

static const double home_radius = 5;

/* If there is none, the reply says so. */
static fray_def find_def(const request *asked, fray_kind kind, const char *id)
{
    fray_def def = fray_defs_find(asked->defs, kind, id);
    fray_suggestion near_miss = {.wanted = id};
    for (fray_def i = 1; def == 0 && i <= fray_defs_count(asked->defs, kind); i++) {
        def = fray_id_compare(fray_defs_name(asked->defs, kind, i), id) == 0 ? i : 0;
        fray_suggestion_offer(&near_miss, fray_defs_id(asked->defs, kind, i));
    }
    if (def == 0) {
        prose_add(asked->reply, PROSE_WARNING, "There is no %s \"%.40s\".", fray_kind_name(kind),
                  id);
        if (near_miss.best != NULL) {
            prose_add(asked->reply, PROSE_WARNING, " Did you mean \"%s\"?", near_miss.best);
        }
        buffer_add_text(asked->reply, "\n");
    }
    return def;
}

void spawn_command(request *asked)
{
    fray_point here = asked->self.position;
    fray_rect home = {here.x - home_radius, here.y - home_radius, here.x + home_radius,
                      here.y + home_radius};
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_MOB;
    spawn.def = find_def(asked, FRAY_KIND_MOB, asked->arguments);
    spawn.at = &here;
    spawn.home = &home;
    if (spawn.def == 0) {
        return;
    }
    fray_entity entity = {0};
    fray_status status = recorder_spawn(asked->place->recording, asked->world, &spawn, &entity);
    if (status == FRAY_OK) {
        prose_line(asked->reply, PROSE_PLAIN, "You create %s.", look_name(asked, entity));
    } else {
        prose_line(asked->reply, PROSE_WARNING, "You cannot: %s.", fray_status_name(status));
    }
}

void despawn_command(request *asked)
{
    fray_entity entity = request_find(asked, asked->arguments);
    if ((creature_of(asked->world, entity).flags & FRAY_IS_PLAYER) != 0) {
        prose_line(asked->reply, PROSE_WARNING, "Players cannot be despawned.");
    } else if (entity.id != 0) {
        recorder_submit(asked->place->recording, asked->world,
                        &(fray_order){.type = FRAY_ORDER_DESPAWN, .actor = entity});
        prose_line(asked->reply, PROSE_PLAIN, "You remove %s.", look_name(asked, entity));
    }
}

static void jump(const request *asked, fray_point to)
{
    request_order(asked, (fray_order){.type = FRAY_ORDER_TELEPORT, .point = to});
    prose_line(asked->reply, PROSE_PLAIN, "You teleport to %.0f, %.0f.", floor(to.x), floor(to.y));
    asked->someone->mud.is_walking = asked->someone->who.client == CLIENT_MUD;
    asked->someone->mud.goal = to;
}

void teleport_command(request *asked)
{
    fray_point point = {0};
    char *name = asked->arguments;
    bool has_point = request_read_point(&name, &point);
    fray_def here = fray_world_zone(asked->world);
    fray_def destination =
        name[0] == '\0' ? here : fray_defs_find(asked->defs, FRAY_KIND_ZONE, name);
    if (destination == 0 && !has_point) {
        fray_entity entity =
            fray_world_find_named(asked->world, asked->self.position, 2 * FRAY_MAX_ZONE_SIDE, name,
                                  asked->someone->entity);
        if (entity.id != 0) {
            jump(asked, creature_of(asked->world, entity).position);
            return;
        }
    }
    destination = destination != 0 ? destination : find_def(asked, FRAY_KIND_ZONE, name);
    if (destination == here) {
        jump(asked, has_point ? point : fray_world_start(asked->world));
    } else if (destination != 0) {
        travel_depart(asked->place, asked->someone->entity, destination, has_point ? &point : NULL);
    }
}

static void add_mind(const request *asked, fray_entity npc)
{
    fray_explanation mind = {.struct_size = sizeof mind};
    if (fray_mind_explain(asked->world, npc, &mind) != FRAY_OK) {
        return;
    }
    prose_line(asked->reply, PROSE_PLAIN, "  was %s until %.1f s ago; home %.1f, %.1f",
               fray_behavior_name(mind.previous_behavior), mind.behavior_time, mind.home.x,
               mind.home.y);
    prose_line(asked->reply, PROSE_PLAIN, "  ranges: aggro %g, detection %g, leash %g",
               mind.aggro_range, mind.detection_range, mind.leash_range);
    prose_line(asked->reply, PROSE_PLAIN, "  plan: %s (%s)", fray_plan_name(mind.plan),
               mind.reason == NULL ? "no reason given" : mind.reason);
    if (mind.target.id != 0) {
        prose_line(asked->reply, PROSE_PLAIN, "  rule %d; %s is %.1f away, and it prefers %.1f",
                   mind.rule, look_name(asked, mind.target), mind.distance,
                   mind.preferred_distance);
    }
}

void inspect_command(request *asked)
{
    fray_entity entity = request_find(asked, asked->arguments);
    if (entity.id == 0) {
        return;
    }
    fray_creature it = creature_of(asked->world, entity);
    prose_add(asked->reply, PROSE_TITLE, "%s", it.name);
    prose_line(asked->reply, PROSE_PLAIN, ": %s %s of faction %s, at %.2f, %.2f",
               fray_kind_name(it.kind),
               it.def == 0 ? "(none)" : fray_defs_id(asked->defs, it.kind, it.def), it.faction,
               it.position.x, it.position.y);
    prose_line(asked->reply, PROSE_PLAIN, "  HP %.1f of %.1f, MP %.1f of %.1f, EP %.1f of %.1f",
               it.hp, it.hp_max, it.mp, it.mp_max, it.ep, it.ep_max);
    prose_line(asked->reply, PROSE_PLAIN, "  %s, %s, %s", fray_emotion_name(it.emotion),
               fray_behavior_name(it.behavior), fray_combat_state_name(it.combat));
    add_mind(asked, entity);
    size_t count = 0;
    const fray_threat *threats = list_threats(asked->scratch, asked->world, entity, &count);
    for (size_t i = 0; i < count; i++) {
        prose_line(asked->reply, PROSE_HARM, "  threat %.1f from %s", threats[i].amount,
                   look_name(asked, threats[i].entity));
    }
    sheet_add_auras(asked, entity);
}
