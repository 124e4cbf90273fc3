/* The table of a zone's commands, and what they share. */
#include "server/commands/commands.h"

#include "memory/heap.h"
#include "net/lists.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct command {
    usage help;
    void (*run)(struct request *request);
    int variant;
} command;

/* The host answers, from the database. */
static void lockouts_command(struct request *request)
{
    zone_report(request->zone, ZONE_MESSAGE_LOCKOUTS, request->player->character, NULL, 0);
}

/* clang-format off */
#define DIRECTION(names, summary, direction) {{"Moving", names, "[STEPS]", summary, ROLE_NONE}, walk_command, direction}

static const command commands[] = {
    {{"Looking", "look l", "[NAME]", "See the map, a creature or an item", ROLE_NONE},
     look_command, 0},
    {{"Looking", "score sc", "", "See your pools, stats and auras", ROLE_NONE}, score_command, 0},
    {{"Looking", "inventory inv i", "", "See what you carry", ROLE_NONE}, inventory_command, 0},
    {{"Looking", "abilities moves", "", "See what you can cast", ROLE_NONE}, abilities_command, 0},

    DIRECTION("north n", "Walk; so too s, e, w, ne, nw, se, sw", DIRECTION_NORTH),
    DIRECTION("south s", NULL, DIRECTION_SOUTH),
    DIRECTION("east e", NULL, DIRECTION_EAST),
    DIRECTION("west w", NULL, DIRECTION_WEST),
    DIRECTION("northeast ne", NULL, DIRECTION_NORTHEAST),
    DIRECTION("northwest nw", NULL, DIRECTION_NORTHWEST),
    DIRECTION("southeast se", NULL, DIRECTION_SOUTHEAST),
    DIRECTION("southwest sw", NULL, DIRECTION_SOUTHWEST),
    {{"Moving", "go", "NAME | EXIT | X Y", "Find your way there", ROLE_NONE}, go_command, 0},
    {{"Moving", "run", "NAME | EXIT | X Y", "The same, sprinting", ROLE_NONE},
     go_command, FRAY_ORDER_SPRINT},
    {{"Moving", "face", "NAME | DIRECTION", "Turn without moving", ROLE_NONE}, face_command, 0},
    {{"Moving", "stop", "", "Stop moving, attacking and casting", ROLE_NONE},
     plain_command, FRAY_ORDER_STOP},
    {{"Moving", "rest sit", "", "Recover faster", ROLE_NONE}, posture_command, FRAY_POSTURE_RESTING},
    {{"Moving", "sleep", "", "Recover faster still", ROLE_NONE},
     posture_command, FRAY_POSTURE_SLEEPING},
    {{"Moving", "fly", "", "Take to the air, if you can", ROLE_NONE},
     posture_command, FRAY_POSTURE_FLYING},
    {{"Moving", "stand wake land", "", "Get back on your feet", ROLE_NONE},
     posture_command, FRAY_POSTURE_STANDING},

    {{"Fighting", "attack kill k", "[NAME]", "Chase and strike", ROLE_NONE},
     attack_command, FRAY_ORDER_ATTACK},
    {{"Fighting", "cast c", "ABILITY [NAME]", "Use an ability; or type just its name", ROLE_NONE},
     cast_command, 0},
    {{"Fighting", "release", "", "Let go of a charged ability", ROLE_NONE},
     plain_command, FRAY_ORDER_RELEASE},
    {{"Fighting", "finish", "NAME", "Kill one who is knocked out", ROLE_NONE},
     target_command, FRAY_ORDER_FINISH},
    {{"Fighting", "pet", "ORDER", "attack, follow, stay, or a stance", ROLE_NONE}, pet_command, 0},

    {{"Items", "get loot take", "[ITEM]", "Loot the nearest corpse", ROLE_NONE}, get_command, 0},
    {{"Items", "use drink eat", "ITEM [NAME]", "Use an item", ROLE_NONE},
     item_command, FRAY_ORDER_USE},
    {{"Items", "equip wear wield", "ITEM", "Put it on", ROLE_NONE}, item_command, FRAY_ORDER_EQUIP},
    {{"Items", "unequip remove", "ITEM", "Take it off", ROLE_NONE}, item_command, FRAY_ORDER_UNEQUIP},

    {{"Talking", "talk", "NAME", "Start a dialogue", ROLE_NONE}, target_command, FRAY_ORDER_TALK},
    {{"Talking", "reply r", "NUMBER", "Choose an answer; 0 leaves", ROLE_NONE}, reply_command, 0},

    {{"Building", "spawn", "MOB", "Create a mob where you stand", ROLE_BUILDER}, spawn_command, 0},
    {{"Building", "despawn", "NAME", "Remove a mob", ROLE_BUILDER}, despawn_command, 0},
    {{"Building", "teleport tp", "X Y [ZONE] | ZONE", "Jump there, or to a NAME", ROLE_BUILDER},
     teleport_command, 0},
    {{"Building", "inspect", "NAME", "See its states, threat and plan", ROLE_BUILDER},
     inspect_command, 0},
};

/* An ability that has one of these names keeps it: typing the name casts it. */
static const command yielding_commands[] = {
    {{"Looking", "quests quest", "", "See your quests and their progress", ROLE_NONE},
     quests_command, 0},
    {{"Looking", "lockouts", "", "See the dungeons that you are bound to", ROLE_NONE},
     lockouts_command, 0},
    {{"Moving", "open", "[DOOR]", "Open the nearest door", ROLE_NONE},
     door_command, FRAY_ORDER_OPEN_DOOR},
    {{"Moving", "close", "[DOOR]", "Close it", ROLE_NONE}, door_command, FRAY_ORDER_CLOSE_DOOR},

    {{"Trading", "list shop", "[NAME]", "See what a shop sells and buys", ROLE_NONE},
     list_command, 0},
    {{"Trading", "buy", "[COUNT] ITEM", "Buy from a shop", ROLE_NONE}, buy_command, 0},
    {{"Trading", "sell", "[COUNT] ITEM", "Sell to one; COUNT may be all", ROLE_NONE},
     sell_command, 0},
    {{"Trading", "bank", "", "See what you have in the bank", ROLE_NONE}, bank_command, 0},
    {{"Trading", "deposit", "[COUNT] ITEM", "Leave it with a banker", ROLE_NONE},
     deposit_command, FRAY_ORDER_DEPOSIT},
    {{"Trading", "withdraw", "[COUNT] ITEM", "Take it back", ROLE_NONE},
     deposit_command, FRAY_ORDER_WITHDRAW},
    {{"Trading", "trade", "[NAME]", "Trade with a player, or see the offers", ROLE_NONE},
     trade_command, 0},
    {{"Trading", "offer", "[COUNT] ITEM", "Put it on offer; 0 takes it back", ROLE_NONE},
     offer_command, 0},
    {{"Trading", "accept", "[trade]", "Agree to trade, or to the offers", ROLE_NONE},
     accept_trade_command, 0},
    {{"Trading", "decline", "[trade]", "Call a trade off", ROLE_NONE}, decline_trade_command, 0},
};
/* clang-format on */

const usage *command_usage(size_t index)
{
    if (index < COUNT_OF(commands)) {
        return &commands[index].help;
    }
    index -= COUNT_OF(commands);
    return index < COUNT_OF(yielding_commands) ? &yielding_commands[index].help : NULL;
}

struct request request_make(struct zone *zone, struct player *player, const char *arguments)
{
    size_t size = strlen(arguments) + 1;
    return (struct request){
        .zone = zone,
        .player = player,
        .world = zone->world,
        .defs = zone->content->defs,
        .self = creature_of(zone->world, player->entity),
        .scratch = &zone->scratch,
        .reply = &player->prose,
        .arguments = memcpy(arena_take(&zone->scratch, size, 1), arguments, size),
    };
}

/* False if the table has no such command. */
static bool run_from(const command *table, size_t count, const char *word, struct request request)
{
    for (const command *known = table; known < table + count; known++) {
        if (usage_is_called(&known->help, word)) {
            request.variant = known->variant;
            if (usage_permits(&known->help, request.player->info.role, request.arguments,
                              request.reply)) {
                known->run(&request);
            }
            return true;
        }
    }
    return false;
}

void command_run(struct zone *zone, struct player *player, char *line)
{
    struct request whole = request_make(zone, player, line);
    const char *word = text_take_word(&line);
    struct request rest = request_make(zone, player, line);
    if (strspn(word, "0123456789") == strlen(word)) {
        reply_command(&whole);
    } else if (!run_from(commands, COUNT_OF(commands), word, rest) && !cast_if_known(&whole) &&
               !run_from(yielding_commands, COUNT_OF(yielding_commands), word, rest)) {
        prose_line(whole.reply, PROSE_WARNING, "There is no command \"%.40s\". Type help.", word);
    }
}

void request_skip_preposition(struct request *request)
{
    static const char *const words[] = {"at ", "on ", "to ", "with ", "from "};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strncasecmp(request->arguments, words[i], strlen(words[i])) == 0) {
            request->arguments = text_trim(request->arguments + strlen(words[i]));
            return;
        }
    }
}

const char *request_fill(const struct request *request, const char *text)
{
    return filled_text(request->scratch, request->world, text, request->player->entity,
                       request->self.target);
}

void request_order(const struct request *request, fray_order order)
{
    fray_refusal refusal = player_order(request->zone, request->player, order);
    if (refusal != FRAY_REFUSAL_NONE) {
        prose_line(request->reply, PROSE_WARNING, "You cannot do that: %s.",
                   fray_refusal_text(refusal));
    }
}

typedef struct neighbour {
    double distance;
    fray_entity entity;
} neighbour;

static int by_distance(const void *left, const void *right)
{
    const neighbour *a = left;
    const neighbour *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->entity.id < b->entity.id ? -1 : 1;
}

bool request_is_hidden(const struct request *request, fray_entity entity)
{
    return fray_creature_is_hidden_from(request->world, entity, request->player->entity);
}

const fray_entity *request_nearby(const struct request *request, size_t *count)
{
    fray_point here = request->self.position;
    size_t total = 0;
    fray_entity *found = player_nearby(request->zone, request->player, &total);
    neighbour *sorted = arena_take(request->scratch, total, sizeof *sorted);
    *count = 0;
    for (size_t i = 0; i < total; i++) {
        fray_point there = creature_of(request->world, found[i]).position;
        if (found[i].id != request->player->entity.id && !request_is_hidden(request, found[i])) {
            sorted[(*count)++] =
                (neighbour){fray_world_distance(request->world, here, there), found[i]};
        }
    }
    qsort(sorted, *count, sizeof *sorted, by_distance);
    for (size_t i = 0; i < *count; i++) {
        found[i] = sorted[i].entity;
    }
    return found;
}

static fray_entity find_numbered(const struct request *request, long number, const char *name)
{
    size_t count = 0;
    const fray_entity *nearby = request_nearby(request, &count);
    for (size_t i = 0; i < count; i++) {
        if (text_has_word(creature_of(request->world, nearby[i]).name, name) && --number == 0) {
            return nearby[i];
        }
    }
    return (fray_entity){0};
}

fray_entity request_seek(const struct request *request, const char *name)
{
    if (strcasecmp(name, "me") == 0 || strcasecmp(name, "self") == 0) {
        return request->player->entity;
    }
    char *rest = NULL;
    long number = strtol(name, &rest, 10);
    if (number > 0 && *rest == '.') {
        return find_numbered(request, number, rest + 1);
    }
    fray_entity found =
        fray_world_find_named(request->world, request->self.position,
                              request->zone->setup.view_distance, name, request->player->entity);
    return request_is_hidden(request, found) ? find_numbered(request, 1, name) : found;
}

fray_entity request_find(const struct request *request, const char *name)
{
    fray_entity found = request_seek(request, name);
    if (found.id == 0) {
        prose_line(request->reply, PROSE_WARNING, "You see no \"%.40s\" here.", name);
    }
    return found;
}

bool request_read_point(char **text, fray_point *point)
{
    char *middle = NULL;
    char *end = NULL;
    double x = strtod(*text, &middle);
    char *second = middle + strspn(middle, ", ");
    double y = strtod(second, &end);
    if (middle == *text || end == second || !(fabs(x) <= FRAY_MAX_ZONE_SIDE) ||
        !(fabs(y) <= FRAY_MAX_ZONE_SIDE)) {
        return false;
    }
    *point = (fray_point){floor(x) + 0.5, floor(y) + 0.5};
    *text = text_trim(end);
    return true;
}
