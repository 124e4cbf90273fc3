/* An interest set: the creatures that one player can see, each in a short-numbered slot. */
#ifndef NET_VIEW_H
#define NET_VIEW_H

#include "net/scene.h"

/* A creature in view, and what the player was last told of it. */
typedef struct view_slot {
    fray_entity entity; /* none if the slot is free */
    int32_t x, y;
    uint32_t health;
    uint32_t untold; /* changes from ticks in which nothing was sent */
} view_slot;

typedef struct view_change {
    fray_entity entity;
    uint32_t slot;
} view_change;

typedef struct view {
    fray_entity owner;
    bool is_whole;
    int32_t near, far; /* in steps: a creature enters within one, and leaves beyond the other */
    view_slot *slots;
    size_t slot_count, slot_capacity;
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

/* Whether the entity is near enough to be in view, as of when the scene was read. */
bool view_reaches(const view *sight, const scene *stage, fray_entity entity);

/* The indices of this tick's events that the owner witnesses, in order, until the next call. */
const uint32_t *view_events(const view *sight, scene *stage, size_t *count);

#endif
