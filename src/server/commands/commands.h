/*
 * The typed commands that run inside a zone, from a MUD client or from the chat box of a browser.
 */
#ifndef SERVER_COMMANDS_COMMANDS_H
#define SERVER_COMMANDS_COMMANDS_H

#include "server/base/prose.h"
#include "server/base/usage.h"
#include "server/zone/player.h"

/* The answer goes into the player's prose. The player may have been freed by the return. */
void command_run(struct zone *zone, struct player *player, char *line);

/* For the help; null past the last. Any thread may call it. */
const usage *command_usage(size_t index);

/* One command being run, with all that it is likely to need. */
struct request {
    struct zone *zone;
    struct player *player;
    fray_world *world;
    const fray_defs *defs;
    fray_creature self;
    arena *scratch;
    buffer *reply;
    char *arguments; /* trimmed; may be cut up in place */
    int variant;     /* tells apart commands that share a function */
};

struct request request_make(struct zone *zone, struct player *player, const char *arguments);

/* Gives an order as the player. If it never reaches the world, the reply says why. */
void request_order(const struct request *request, fray_order order);

/* The other creatures that the player can see, nearest first. */
const fray_entity *request_nearby(const struct request *request, size_t *count);

/* Whether a `hidden` effect keeps it from the player. */
bool request_is_hidden(const struct request *request, fray_entity entity);

/* By name, as "me", or as "2.wolf" for the second nearest. */
fray_entity request_seek(const struct request *request, const char *name);

/* The same, and if there is none the reply says so. */
fray_entity request_find(const struct request *request, const char *name);

/* Reads "X Y" or "X, Y" as the middle of that tile, and moves `*text` past it. */
bool request_read_point(char **text, fray_point *point);

/* Drops a leading "at", "to", "from" and the like from the arguments. */
void request_skip_preposition(struct request *request);

/* A text of the definitions as the player reads it, in the scratch memory. */
const char *request_fill(const struct request *request, const char *text);

/* choices.c. Definitions of one kind for a command to choose from. */
typedef struct choices {
    fray_kind kind;
    fray_def *defs;
    size_t count;
} choices;

choices choices_of_items(const struct request *request, const fray_item_state *items, size_t count);

/* Finds the longest run of leading words that names a choice, and removes it from the arguments. */
fray_def choice_take(struct request *request, choices all, bool in_full);
fray_def choice_take_best(struct request *request, choices all); /* a whole name, or else a part */

/* items.c. Each that takes from the arguments returns false if the reply says what is wrong. */
enum {
    ITEM_COUNT_ALL = -1
};
bool item_take_count(struct request *request, int64_t least, int64_t *count); /* 1 if none */
/* "[COUNT | all] ITEM" of the inventory or, for a WITHDRAW, the bank: into `value` and `def`. */
bool item_take_held(struct request *request, int64_t least, fray_order *order);
const char *item_counted(const struct request *request, fray_def item, int64_t count);
void item_add_list(const struct request *request, const fray_item_state *items, size_t count);
void item_add_gear(const struct request *request, fray_def item); /* ", finger, armor +2" */

/* look.c. The strings are constants, or in the scratch memory. */
void look_command(struct request *request);
void look_around(const struct request *request); /* the map and who is on it */
const char *look_name(const struct request *request, fray_entity entity);
const char *look_capitalised(const struct request *request, const char *text);
/* Such as "hidden", and then null. */
const char *const *look_states(const struct request *request, const fray_creature *creature);
const char *look_bearing(const struct request *request, fray_point to);
void look_add_distance(const struct request *request, fray_point at); /* ", 3 north" */

/* walk.c. Directions count clockwise from east. */
enum {
    DIRECTION_EAST,
    DIRECTION_SOUTHEAST,
    DIRECTION_SOUTH,
    DIRECTION_SOUTHWEST,
    DIRECTION_WEST,
    DIRECTION_NORTHWEST,
    DIRECTION_NORTH,
    DIRECTION_NORTHEAST,
    DIRECTION_COUNT
};
void walk_command(struct request *request); /* variant: a direction */
void go_command(struct request *request);   /* variant: an order's flags */
const char *walk_direction_name(int direction);
const char *walk_exit_name(const struct request *request, const fray_warp_def *warp);
fray_point walk_exit_point(const fray_warp_def *warp);
fray_point walk_steps_from(fray_point from, int direction, int steps); /* a tile's middle */
int walk_open_steps(const struct request *request, fray_point from, int direction, int max);

/* orders.c. The variant is the type of an order, unless noted. */
void plain_command(struct request *request);
void attack_command(struct request *request);
void target_command(struct request *request);
void face_command(struct request *request);
void posture_command(struct request *request); /* variant: a posture */
void cast_command(struct request *request);
bool cast_if_known(
    struct request *request); /* false unless the line begins with an ability's whole name */
void item_command(struct request *request);
void get_command(struct request *request);
void reply_command(struct request *request);
void pet_command(struct request *request);

/* sheet.c */
void score_command(struct request *request);
void inventory_command(struct request *request);
void abilities_command(struct request *request);
void sheet_add_auras(const struct request *request, fray_entity entity);
void sheet_add_items(const struct request *request, fray_entity holder);

/* shop.c */
void list_command(struct request *request);
void buy_command(struct request *request);
void sell_command(struct request *request);
void bank_command(struct request *request);
void deposit_command(struct request *request); /* variant: DEPOSIT or WITHDRAW */
void shop_show(const struct request *request, fray_entity merchant);
void bank_show(const struct request *request);
fray_def shop_find_ware(const struct request *request, const char *name); /* in any shop in sight */

/* trade.c */
void trade_command(struct request *request);
void offer_command(struct request *request);
void accept_trade_command(struct request *request);
void decline_trade_command(struct request *request);
void trade_show(const struct request *request); /* both offers, which `accept` then refers to */

/* quests.c */
void quests_command(struct request *request);

/* doors.c */
void door_command(struct request *request); /* variant: OPEN_DOOR or CLOSE_DOOR */
void doors_list(const struct request *request);
char door_symbol_at(const struct request *request, int x, int y); /* 0 if that tile is no door */

/* building.c */
void spawn_command(struct request *request);
void despawn_command(struct request *request);
void teleport_command(struct request *request);
void teleport_report(const struct zone *zone, struct player *player); /* after each step */
void inspect_command(struct request *request);

#endif
