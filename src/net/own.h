/* The parts of a snapshot that are for its player alone. Each is sent only when it has changed. */
#ifndef NET_OWN_H
#define NET_OWN_H

#include "net/records.h"
#include "net/view.h"

#include "snapshot.pb-c.h"

typedef enum own_part {
    OWN_ABILITIES,
    OWN_SHEET,
    OWN_PETS,
    OWN_DIALOGUE,
    OWN_SELECTION,
    OWN_AREAS,
    OWN_FORMULAS,
    OWN_INVENTORY,
    OWN_BANK,
    OWN_TRADE,
    OWN_PROGRESS,
    OWN_QUESTS,
    OWN_QUEST_MARKS,
    OWN_DOORS,
    OWN_TEXTS,
    /* These are not sent. Each is a hash of what some parts were last worked out from. */
    OWN_ABILITIES_READ,
    OWN_POSSESSIONS_READ,
    OWN_STATS_READ,
    OWN_DOORS_READ,
    OWN_EXPRESSIONS_READ,
    OWN_PART_COUNT
} own_part;

/* The numbers of OwnState. */
typedef struct own_state {
    double x, y, hp, mp, ep, speed;
    uint64_t respawn_tick;
} own_state;

/* Start from all zeros. */
struct own {
    fray_entity selected;
    bool predicts, has_separate_inventory; /* as its Hello said */
    bool explains;                         /* the selected NPC's plan: for builders */
    /* The two parts that change most often, as they were last sent. */
    bool has_sent_numbers;
    own_state state;
    record_pools pools;
    uint64_t cooldown_tick; /* when time alone next changes its abilities */
    uint64_t last_read;     /* the scene's read_count at the last snapshot */
    /* A hash of each other part as it was last sent; 0 until it has been sent. */
    uint64_t sent[OWN_PART_COUNT];
    bool has_had[OWN_PART_COUNT]; /* until then, a client is not told that a part is empty */
};

/* Makes the next snapshot hold every part. */
void own_reset(struct own *own);

/* Appends fields of WorldSnapshot. */
void own_add(buffer *out, struct own *own, const struct view *view, const struct scene *scene,
             struct workspace *work);

/* A full Selection, with no check of permissions. It is allocated in `scratch`. */
Fray__Selection own_inspect(const struct scene *scene, arena *scratch, fray_entity entity);

/* Whether any description or objective has a `${...}`. It reads them all, so ask once. */
bool own_needs_filled_texts(const fray_defs *defs);

#endif
