/* An interest set: the creatures that one player can see, each in a short-numbered slot. */
#ifndef NET_VIEW_H
#define NET_VIEW_H

#include "net/scene.h"

#define VIEW_FREE UINT32_MAX

typedef struct view_slot {
    fray_entity entity;
    /* Once ticks go by in which its player is sent nothing: where it was, and what has changed. */
    int32_t x, y;
    uint32_t untold;
} view_slot;

typedef struct view_change {
    fray_entity entity;
    uint32_t slot;
} view_change;

typedef struct view {
    fray_entity owner;
    bool is_whole;
    int32_t near, far; /* in steps: a creature enters within one, and leaves beyond the other */
    /* By slot. An ordinary tick reads only the first: each one's entity index, or VIEW_FREE. */
    uint32_t *members;
    view_slot *slots;
    size_t slot_count, member_capacity, slot_capacity;
    uint64_t reading; /* of the scene, at the last update */
    /* By the last update. */
    view_change *entered, *left;
    size_t entered_count, entered_capacity;
    size_t left_count, left_capacity;
} view;

/* An empty view that reaches `distance` tiles from its owner. */
view view_make(fray_entity owner, double distance);
/* One without an owner, which holds the whole zone and witnesses every event. */
view view_make_whole(void);
void view_free(view *sight);

/* Its cost depends on the creatures in and just around the view, and on no others. */
void view_update(view *sight, scene *stage);

/* Before an update: whether it has missed any reading of the scene but this one. */
static inline bool view_is_behind(const view *sight, const scene *stage)
{
    return sight->reading + 1 != stage->readings;
}

/* The two halves of an update, between which the view holds those who stayed. */
void view_drop_departed(view *sight, scene *stage);
void view_admit_newcomers(view *sight, scene *stage);

/* Whether the entity is near enough to be in view, as of when the scene was read. */
bool view_reaches(const view *sight, const scene *stage, fray_entity entity);

/* The indices of this tick's events that the owner witnesses, in order, until the next call. */
const uint32_t *view_events(const view *sight, scene *stage, size_t *count);

#endif
