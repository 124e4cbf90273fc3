/* The commands that become orders: fighting, casting, looting, talking and pets. */
#include "server/commands/commands.h"

#include "memory/heap.h"
#include "net/lists.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static choices known_abilities(const struct request *request)
{
    choices all = {.kind = FRAY_KIND_ABILITY};
    const fray_ability_state *known =
        list_abilities(request->scratch, request->world, request->player->entity, &all.count);
    all.defs = arena_take(request->scratch, all.count, sizeof(fray_def));
    for (size_t i = 0; i < all.count; i++) {
        all.defs[i] = known[i].ability;
    }
    return all;
}

static choices held_items(const struct request *request, fray_entity holder)
{
    size_t count = 0;
    const fray_item_state *items = list_items(request->scratch, request->world, holder, &count);
    return choices_of_items(request, items, count);
}

static bool is_live_enemy(const struct request *request, fray_entity entity)
{
    return fray_creature_is_hostile(request->world, request->player->entity, entity) &&
           creature_of(request->world, entity).combat != FRAY_COMBAT_DEAD;
}

/* The one named; or else the present target, the nearest attacker, or the nearest enemy. */
static fray_entity choose_enemy(const struct request *request)
{
    if (request->arguments[0] != '\0') {
        return request_find(request, request->arguments);
    }
    if (is_live_enemy(request, request->self.target)) {
        return request->self.target;
    }
    size_t count = 0;
    const fray_entity *nearby = request_nearby(request, &count);
    fray_entity chosen = {0};
    for (size_t i = 0; i < count; i++) {
        if (creature_of(request->world, nearby[i]).target.id == request->player->entity.id) {
            return nearby[i];
        }
        chosen = chosen.id == 0 && is_live_enemy(request, nearby[i]) ? nearby[i] : chosen;
    }
    if (chosen.id == 0) {
        prose_line(request->reply, PROSE_WARNING, "You see no enemy here.");
    }
    return chosen;
}

void plain_command(struct request *request)
{
    request_order(request, (fray_order){.type = (fray_order_type)request->variant});
}

void attack_command(struct request *request)
{
    fray_entity target = choose_enemy(request);
    if (target.id != 0) {
        request->player->is_walking = false;
        request_order(request,
                      (fray_order){.type = (fray_order_type)request->variant, .target = target});
    }
}

void target_command(struct request *request)
{
    request_skip_preposition(request);
    attack_command(request);
}

void posture_command(struct request *request)
{
    request_order(request, (fray_order){.type = FRAY_ORDER_POSTURE, .value = request->variant});
}

void face_command(struct request *request)
{
    fray_order order = {.type = FRAY_ORDER_FACE};
    const char *name = request->arguments;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (strcasecmp(name, walk_direction_name(direction)) == 0) {
            double angle = 2 * M_PI * direction / DIRECTION_COUNT;
            order.flags = FRAY_ORDER_AT_POINT;
            /* Near enough to stay inside the zone, however close to its edge. */
            order.point = (fray_point){request->self.position.x + cos(angle) / 8,
                                       request->self.position.y + sin(angle) / 8};
        }
    }
    if (order.flags == 0) {
        order.target = request_find(request, name);
        name = look_name(request, order.target);
    }
    if (order.flags != 0 || order.target.id != 0) {
        prose_line(request->reply, PROSE_PLAIN, "You turn to face %s.", name);
        request_order(request, order);
    }
}

/* The nearest who has fallen; with a name, the nearest of that name. */
static fray_entity choose_dead_ally(const struct request *request)
{
    size_t count = 0;
    const fray_entity *nearby = request_nearby(request, &count);
    const char *name = request->arguments;
    for (size_t i = 0; i < count; i++) {
        fray_creature creature = creature_of(request->world, nearby[i]);
        bool is_down =
            creature.combat == FRAY_COMBAT_DEAD || creature.posture == FRAY_POSTURE_UNCONSCIOUS;
        if (is_down &&
            !fray_creature_is_hostile(request->world, request->player->entity, nearby[i]) &&
            (name[0] == '\0' || text_has_word(creature.name, name))) {
            return nearby[i];
        }
    }
    if (name[0] != '\0') {
        return request_find(request, name);
    }
    prose_line(request->reply, PROSE_WARNING, "You see no fallen ally here.");
    return (fray_entity){0};
}

/* Gives an order that casts `ability`, at what the arguments name or else at what suits it. */
static void aim(struct request *request, fray_order order, const fray_ability_def *ability)
{
    fray_target kind = ability == NULL ? FRAY_TARGET_SELF : ability->target;
    request_skip_preposition(request);
    if (kind == FRAY_TARGET_GROUND) {
        order.flags = FRAY_ORDER_AT_POINT;
        if (request_read_point(&request->arguments, &order.point)) {
            request_order(request, order);
            return;
        }
    }
    bool is_own =
        kind == FRAY_TARGET_SELF || (kind == FRAY_TARGET_ALLY && *request->arguments == '\0');
    if (kind == FRAY_TARGET_DEAD_ALLY) {
        order.target = choose_dead_ally(request);
    } else {
        order.target = is_own ? request->player->entity : choose_enemy(request);
    }
    if (order.target.id != 0) {
        order.point = creature_of(request->world, order.target).position;
        request_order(request, order);
    }
}

static bool cast(struct request *request, fray_def ability)
{
    if (ability != 0) {
        aim(request, (fray_order){.type = FRAY_ORDER_CAST, .def = ability},
            fray_defs_ability(request->defs, ability));
    }
    return ability != 0;
}

bool cast_if_known(struct request *request)
{
    return cast(request, choice_take(request, known_abilities(request), true));
}

void cast_command(struct request *request)
{
    if (!cast(request, choice_take_best(request, known_abilities(request)))) {
        prose_line(request->reply, PROSE_WARNING, "You know no \"%.40s\". Type abilities.",
                   request->arguments);
    }
}

void item_command(struct request *request)
{
    fray_order order = {
        .type = (fray_order_type)request->variant,
        .def = choice_take_best(request, held_items(request, request->player->entity))};
    if (order.def == 0) {
        prose_line(request->reply, PROSE_WARNING, "You have no \"%.40s\".", request->arguments);
        return;
    }
    const char *id = fray_defs_item(request->defs, order.def)->ability;
    if (order.type != FRAY_ORDER_USE || id == NULL) {
        request_order(request, order);
        return;
    }
    aim(request, order,
        fray_defs_ability(request->defs, fray_defs_find(request->defs, FRAY_KIND_ABILITY, id)));
}

/* Whether this corpse has what the arguments ask for, which goes into `item`: 0 for all. */
static bool has_wanted_loot(struct request *request, fray_entity corpse, fray_def *item)
{
    fray_creature creature = creature_of(request->world, corpse);
    const char *wanted = request->arguments;
    if ((creature.flags & FRAY_HAS_LOOT) == 0) {
        return false;
    }
    struct request trial = *request;
    *item = choice_take_best(&trial, held_items(request, corpse));
    return *item != 0 || wanted[0] == '\0' || strncasecmp(wanted, "all", 3) == 0 ||
           strcasecmp(wanted, "corpse") == 0 || text_has_word(creature.name, wanted);
}

void get_command(struct request *request)
{
    size_t count = 0;
    const fray_entity *nearby = request_nearby(request, &count);
    for (size_t i = 0; i < count; i++) {
        fray_def item = 0;
        if (fray_creature_may_loot(request->world, request->player->entity, nearby[i]) &&
            has_wanted_loot(request, nearby[i], &item)) {
            request_order(request,
                          (fray_order){.type = FRAY_ORDER_LOOT, .target = nearby[i], .def = item});
            return;
        }
    }
    prose_line(request->reply, PROSE_WARNING, "You see nothing like that for you to take.");
}

void reply_command(struct request *request)
{
    fray_talk talk;
    char *rest = NULL;
    long choice = strtol(request->arguments, &rest, 10);
    if (!fray_talk_get(request->world, request->player->entity, &talk)) {
        prose_line(request->reply, PROSE_WARNING, "You are not talking to anyone.");
    } else if (*rest != '\0' || choice < 0 || choice > (long)talk.choice_count) {
        prose_line(request->reply, PROSE_WARNING, "Reply with a number up to %zu, or 0 to leave.",
                   talk.choice_count);
    } else {
        request_order(request, (fray_order){.type = FRAY_ORDER_REPLY, .value = choice});
    }
}

void pet_command(struct request *request)
{
    static const struct {
        const char *word;
        fray_order_type type;
        fray_stance stance;
        const char *answer;
    } orders[] = {
        {"attack", FRAY_ORDER_PET_ATTACK, FRAY_STANCE_DEFAULT, "attack"},
        {"follow", FRAY_ORDER_PET_FOLLOW, FRAY_STANCE_DEFAULT, "follow you"},
        {"stay", FRAY_ORDER_PET_STAY, FRAY_STANCE_DEFAULT, "stay"},
        {"passive", FRAY_ORDER_PET_STANCE, FRAY_STANCE_PASSIVE, "be passive"},
        {"defensive", FRAY_ORDER_PET_STANCE, FRAY_STANCE_DEFENSIVE, "be defensive"},
        {"aggressive", FRAY_ORDER_PET_STANCE, FRAY_STANCE_AGGRESSIVE, "be aggressive"},
    };
    const char *word = text_take_word(&request->arguments);
    size_t i = 0;
    while (i < COUNT_OF(orders) && strcasecmp(word, orders[i].word) != 0) {
        i++;
    }
    if (i == COUNT_OF(orders)) {
        prose_line(request->reply, PROSE_WARNING,
                   "Type: pet attack [NAME], follow, stay, passive, defensive or aggressive");
    } else if (fray_creature_pets(request->world, request->player->entity, NULL, 0) == 0) {
        prose_line(request->reply, PROSE_WARNING, "You have no pet.");
    } else {
        fray_order order = {.type = orders[i].type, .value = orders[i].stance};
        order.target = order.type == FRAY_ORDER_PET_ATTACK ? choose_enemy(request) : order.target;
        if (order.type != FRAY_ORDER_PET_ATTACK || order.target.id != 0) {
            prose_line(request->reply, PROSE_PLAIN, "You tell your pet to %s.", orders[i].answer);
            request_order(request, order);
        }
    }
}
