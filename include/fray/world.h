/* A world is one running zone. It owns all of its state, the random generator included. */
#ifndef FRAY_WORLD_H
#define FRAY_WORLD_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

#define FRAY_MAX_ENTITIES 1048576
#define FRAY_MAX_NAME_LENGTH 255 /* bytes, of a creature's, a group's or a flag's name */

/* Rises whenever the same definitions, seed and orders could give another hash. */
FRAY_API uint32_t fray_simulation_version(void);

typedef struct fray_host fray_host;

typedef struct fray_world_def {
    size_t struct_size;
    const fray_defs *defs; /* must outlive the world */
    fray_def zone;         /* 0 is the start zone, or else the first */
    uint64_t seed;
    int32_t tick_rate;     /* 0 uses the settings' value */
    uint64_t first_tick;   /* the initial tick count; results do not depend on it */
    double start_hour;     /* the initial game hour; FRAY_UNSET uses the settings' value */
    uint32_t capacity;     /* initial entity capacity; it grows as needed */
    bool keep_awake;       /* NPCs far from every player do not sleep */
    const fray_host *host; /* copied; may be null */
    fray_allocator allocator;
} fray_world_def;

FRAY_DEFAULTS(fray_world_def, fray_world_defaults);

/* The zone's spawners are filled before this returns. */
FRAY_API fray_status fray_world_create(const fray_world_def *def, fray_world **world);
FRAY_API void fray_world_destroy(fray_world *world);

/*
 * Runs one tick. It allocates only when an internal list outgrows its capacity. If an allocation
 * fails, whatever needed the memory is skipped and the result is FRAY_ERROR_MEMORY; the world
 * remains usable.
 */
FRAY_API fray_status fray_world_step(fray_world *world);

/*
 * How many of the coming ticks would only let time pass, up to an hour's worth. It is 0 while there
 * is a player, an NPC that is awake or a waiting order; after that, it runs up to the next respawn,
 * timer or change of schedule.
 */
FRAY_API uint32_t fray_world_idle_ticks(const fray_world *world);

/*
 * Passes that many ticks at once, or as many as are idle if that is fewer, and returns how many.
 * From the next step on, the world and its hash are as if it had stepped through them, except that
 * an aura's `lasts_while` is read only once a second. Call it before submitting or spawning
 * whatever ends the rest.
 */
FRAY_API uint32_t fray_world_skip(fray_world *world, uint32_t ticks);

/* A hash of the whole state, the same with any compiler on any machine. */
FRAY_API uint64_t fray_world_hash(const fray_world *world);

FRAY_API const fray_defs *fray_world_defs(const fray_world *world);
FRAY_API fray_def fray_world_zone(const fray_world *world);
FRAY_API int32_t fray_world_tick_rate(const fray_world *world);
FRAY_API uint64_t fray_world_tick(const fray_world *world);
FRAY_API double fray_world_time(const fray_world *world); /* seconds since the first tick */
FRAY_API double fray_world_hour(const fray_world *world); /* the game clock, from 0 to under 24 */
FRAY_API uint32_t fray_world_population(const fray_world *world);
FRAY_API uint32_t fray_world_capacity(const fray_world *world);

/* Describes a creature to spawn. */
typedef struct fray_spawn {
    size_t struct_size;
    fray_kind kind; /* FRAY_KIND_MOB or FRAY_KIND_CLASS */
    fray_def def;   /* 0 is a creature with every default */
    bool is_player; /* has no AI, and acts only on orders */
    const char *name;
    /* Where to spawn; adjusted to the nearest position where the body fits. If null, a saved
     * character returns to its saved position when that is in this zone, and anyone else uses the
     * zone's start. */
    const fray_point *at;
    const fray_rect *home; /* null is the mob's own, or else where it starts */
    fray_entity owner;     /* makes it a pet */
    fray_stance stance;
    const char *group;
    fray_role role;
    /* From fray_character_save. It then decides the kind, def, name and is_player. */
    const void *character;
    size_t character_size;
    uint64_t user_data;
    /* Seconds since `character` was saved. Its cooldowns, buffs and summons have run on by this
     * much; its debuffs and its combat state have not. */
    double absence;
    /* In a host zone. `home` alone spans every height; `home_3d` replaces it. */
    double height; /* of `at` */
    const fray_rect_3d *home_3d;
} fray_spawn;

FRAY_DEFAULTS(fray_spawn, fray_spawn_defaults);

/*
 * Adds a creature immediately. Call it between steps; FRAY_EVENT_SPAWN is among the next step's
 * events. To remove a creature, submit FRAY_ORDER_DESPAWN.
 */
FRAY_API fray_status fray_world_spawn(fray_world *world, const fray_spawn *spawn,
                                      fray_entity *entity);

/* Iterates over entities in index order: pass a zero entity first, and stop when it returns one. */
FRAY_API fray_entity fray_world_next(const fray_world *world, fray_entity previous);

/*
 * Finds the creatures whose centre is within `radius`, in no particular order. A host zone ignores
 * height here. Writes at most `capacity` of them, and returns the total.
 */
FRAY_API size_t fray_world_find_near(fray_world *world, fray_point center, double radius,
                                     fray_entity *found, size_t capacity);

/*
 * Finds the nearest creature within `radius` whose name or definition id is `name`, or has a word
 * that begins with it. Living creatures are preferred to dead ones, and `except` is skipped.
 */
FRAY_API fray_entity fray_world_find_named(fray_world *world, fray_point center, double radius,
                                           const char *name, fray_entity except);

/* An area that stays and pulses. Its shape is in its ability's definition. */
typedef struct fray_lasting_area {
    uint32_t id; /* unique in its world */
    fray_def ability;
    fray_entity source;
    fray_point point;     /* a circle's centre, or where a cone or a line starts */
    fray_point direction; /* of a cone or a line */
    double height;
    double remaining;
    uint64_t reserved[2];
} fray_lasting_area;

/* Oldest first. Writes at most `capacity` of them, and returns how many there are. */
FRAY_API size_t fray_world_areas(const fray_world *world, fray_lasting_area *areas,
                                 size_t capacity);

/* Whether a point lies within the shape of the lasting area with this id. */
FRAY_API bool fray_world_area_covers(const fray_world *world, uint32_t area, fray_point point);

FRAY_END_DECLS

#endif
