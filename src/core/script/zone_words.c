/* The words and actions for the zone itself: its flags, its doors, the calendar and spawning. */
#include "script/vocabulary.h"

#include "state/spawn_queue.h"
#include "zone/doors.h"
#include "zone/zone.h"

static fr_value read_zone_flag(const fr_call *call)
{
    return fr_whole_number(fr_zone_flag_get(call->world, call->arguments[0].text));
}

static fr_value read_now(const fr_call *call)
{
    return fr_number(fr_calendar(call->world));
}

/* Null for a door of another zone. */
static const fr_door *door_of(const fr_call *call)
{
    return fr_door_find(call->world, call->arguments[0].text);
}

static fr_value read_door_open(const fr_call *call)
{
    return fr_truth(door_of(call) && fr_door_is_open(call->world, door_of(call)));
}

const fr_word fr_zone_words[] = {
    {"zone_flag", FR_TYPE_NUMBER, .read = read_zone_flag, OF_THE_WORLD,
     FR_TAKES(FR_NEEDS("name", FLAG)), .is_on_sheet = true, .yields = true},
    {"door_open", FR_TYPE_BOOL, .read = read_door_open, OF_THE_WORLD,
     FR_TAKES(FR_NEEDS("door", DOOR)), .yields = true},
    {"now", FR_TYPE_NUMBER, .read = read_now, OF_THE_WORLD, .yields = true},
    {0},
};

static bool reserve_flag(const fr_action_list *list, const fr_call *call)
{
    return fr_flags_reserve(list->world, &list->world->zone_state->flags, call->arguments[0].text,
                            list->count);
}

static void set_flag(const fr_action_list *list, const fr_call *call)
{
    fr_zone_flag_set(list->world, call->arguments[0].text, fr_count_of(call));
}

static void add_flag(const fr_action_list *list, const fr_call *call)
{
    const char *name = call->arguments[0].text;
    fr_zone_flag_set(list->world, name, fr_zone_flag_get(list->world, name) + fr_count_of(call));
}

static bool has_door(const fr_action_list *list, const fr_call *call)
{
    (void)list;
    return door_of(call) != NULL;
}

static void open_door(const fr_action_list *list, const fr_call *call)
{
    fr_door_set(list->world, door_of(call), true, FR_NOBODY);
}

static void close_door(const fr_action_list *list, const fr_call *call)
{
    fr_door_set(list->world, door_of(call), false, FR_NOBODY);
}

static bool can_spawn(const fr_action_list *list, const fr_call *call)
{
    const fray_world *world = list->world;
    return world->population + world->spawn_queue->summons.count + list->count <=
               FRAY_MAX_ENTITIES &&
           fr_is_in_zone(world->zone, call->arguments[1].number, call->arguments[2].number,
                         fr_number_or(call, 3, 0));
}

static bool reserve_spawn(const fr_action_list *list, const fr_call *call)
{
    fr_spawn_queue *queue = list->world->spawn_queue;
    (void)call;
    return FR_RESERVE(&list->world->store, queue->summons, queue->summons.count + list->count);
}

static void spawn(const fr_action_list *list, const fr_call *call)
{
    fr_position at = {fr_length_from_fixed(call->arguments[1].number),
                      fr_length_from_fixed(call->arguments[2].number),
                      fr_is_host_zone(list->world) ? fr_length_from_fixed(fr_number_or(call, 3, 0))
                                                   : 0};
    fr_spawn_later(list->world, call->arguments[0].id, at);
}

const fr_word fr_zone_actions[] = {
    {"set_zone_flag", OF_THE_WORLD, .reserve = reserve_flag, .run = set_flag,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("value", WHOLE))},
    {"add_zone_flag", OF_THE_WORLD, .reserve = reserve_flag, .run = add_flag,
     FR_TAKES(FR_NEEDS("name", FLAG), FR_MAY_HAVE("amount", WHOLE))},
    {"open_door", OF_THE_WORLD, .is_allowed = has_door, .run = open_door,
     FR_TAKES(FR_NEEDS("door", DOOR))},
    {"close_door", OF_THE_WORLD, .is_allowed = has_door, .run = close_door,
     FR_TAKES(FR_NEEDS("door", DOOR))},
    {"spawn", OF_THE_WORLD, .is_allowed = can_spawn, .reserve = reserve_spawn, .run = spawn,
     FR_TAKES(FR_NEEDS("mob", MOB), FR_NEEDS("x", NUMBER), FR_NEEDS("y", NUMBER),
              FR_MAY_HAVE("height", NUMBER))},
    {0},
};
