/* The typed commands that run inside a zone: all that looks at the world or acts in it. */
#ifndef SERVER_MUD_COMMANDS_H
#define SERVER_MUD_COMMANDS_H

#include "server/base/prose.h"
#include "server/base/usage.h"
#include "server/zone/player.h"

/* The answer goes into the player's prose. The player may have been freed by the return. */
void command_run(zone *place, player *someone, char *line);

/* For the help; null past the last. Any thread may call it. */
const usage *command_usage(size_t index);

/* One command being run, with all that it is likely to need. */
typedef struct request {
    zone *place;
    player *someone;
    fray_world *world;
    const fray_defs *defs;
    fray_creature self;
    arena *scratch;
    buffer *reply;
    char *arguments; /* trimmed; may be cut up in place */
    int variant;     /* tells apart commands that share a function */
} request;

request request_make(zone *place, player *someone, const char *arguments);

/* Gives an order as the player. If it never reaches the world, the reply says why. */
void request_order(const request *asked, fray_order order);

/* Those that the player can see, itself aside, nearest first. */
const fray_entity *request_nearby(const request *asked, size_t *count);

/* By name, as "me", or as "2.wolf" for the second nearest. */
fray_entity request_seek(const request *asked, const char *name);

/* The same, and if there is none the reply says so. */
fray_entity request_find(const request *asked, const char *name);

/* Reads "X Y" or "X, Y" as the middle of that tile, and moves `*text` past it. */
bool request_read_point(char **text, fray_point *point);

/* look.c. The strings are constants, or in the scratch memory. */
void look_command(request *asked);
void look_around(const request *asked); /* the map and who is on it */
const char *look_name(const request *asked, fray_entity entity);
const char *look_capitalised(const request *asked, const char *text);
const char *look_bearing(const request *asked, fray_point to);

/* walk.c. Ways count clockwise from east. */
enum {
    WAY_EAST,
    WAY_SOUTHEAST,
    WAY_SOUTH,
    WAY_SOUTHWEST,
    WAY_WEST,
    WAY_NORTHWEST,
    WAY_NORTH,
    WAY_NORTHEAST,
    WAY_COUNT
};
void walk_command(request *asked); /* variant: a way */
void go_command(request *asked);   /* variant: an order's flags */
const char *walk_way_name(int way);
const char *walk_exit_name(const request *asked, const fray_warp_def *warp);
fray_point walk_exit_point(const fray_warp_def *warp);
int walk_open_steps(const request *asked, fray_point from, int way, int most);

/* deeds.c. A variant is the type of an order, unless noted. */
void plain_command(request *asked);
void attack_command(request *asked);
void target_command(request *asked);
void posture_command(request *asked); /* variant: a posture */
void cast_command(request *asked);
bool cast_if_known(request *asked); /* false, and silent, unless an ability's whole name leads */
void item_command(request *asked);
void get_command(request *asked);
void reply_command(request *asked);
void pet_command(request *asked);

/* sheet.c */
void score_command(request *asked);
void inventory_command(request *asked);
void abilities_command(request *asked);
void sheet_add_auras(const request *asked, fray_entity entity);
void sheet_add_items(const request *asked, fray_entity holder);

/* building.c */
void spawn_command(request *asked);
void despawn_command(request *asked);
void teleport_command(request *asked);
void inspect_command(request *asked);

#endif
