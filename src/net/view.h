/* An interest set: the creatures that one player can see, each in a slot with a small number. */
#ifndef NET_VIEW_H
#define NET_VIEW_H

#include "net/workspace.h"

/* The index of the member of a free slot. As a signed number, it leads to the scene's nobody. */
#define VIEW_FREE UINT32_MAX

struct view {
    fray_entity owner;
    bool is_whole;
    int32_t near, far;    /* in units: a creature enters within `near`, and leaves beyond `far` */
    fray_entity *members; /* by slot */
    size_t slot_count, member_capacity;
    uint64_t last_read; /* the scene's read_count at the last update */
};

/* The entity index of a slot's member, or VIEW_FREE. */
static inline uint32_t view_index_in(const struct view *view, size_t slot)
{
    return fray_entity_index(view->members[slot]);
}

/* An empty view that reaches `distance` tiles from its owner. */
struct view view_make(fray_entity owner, double distance);
/* A spectator's view: it has no owner, holds the whole zone, and gets private events too. */
struct view view_make_whole(void);
void view_free(struct view *view);

/* How far a view of that distance can hold anything, in tiles. */
double view_outer_distance(double distance);

/*
 * Leaves the workspace with the lists of those who entered and left. Its cost depends on the
 * creatures in and just around the view, and on no others.
 */
void view_update(struct view *view, const struct scene *scene, struct workspace *work);

/* Before an update: whether it has skipped any tick. */
static inline bool view_is_behind(const struct view *view, const struct scene *scene)
{
    return view->last_read + 1 != scene->read_count;
}

/*
 * The three steps of an update. The first resets the workspace and fills in its slots; after the
 * second, they hold the changes of those who stayed, and the third adds the newcomers' events.
 */
void view_survey(const struct view *view, const struct scene *scene, struct workspace *work);
void view_remove_departed(struct view *view, const struct scene *scene, struct workspace *work);
void view_add_newcomers(struct view *view, const struct scene *scene, struct workspace *work);

/* Whether a `hidden` effect keeps the entity from the view's owner. */
static inline bool view_hides(const struct view *view, const struct scene *scene,
                              fray_entity entity)
{
    return !view->is_whole && fray_creature_is_hidden_from(scene->world, entity, view->owner);
}

/* Whether any of a circle lies within the view. */
bool view_overlaps(const struct view *view, const struct scene *scene, fray_point center,
                   double radius);

/* Whether the entity is near enough to be in view, and not hidden, as of when the scene was read.
 */
bool view_reaches(const struct view *view, const struct scene *scene, fray_entity entity);

/* Adds to `found` the indices of a grid's points that may lie within `margin` units of the view. */
void view_find(const struct view *view, const struct scene *scene, const struct grid *grid,
               int32_t margin, index_set *found);

/*
 * After an update or a survey: the indices of this tick's events that the owner is told of, in
 * order. They are in the workspace's list.
 */
const uint32_t *view_events(const struct view *view, const struct scene *scene,
                            struct workspace *work, size_t *count);

/* One of those events as the owner knows it: with no source, if that one is hidden. */
fray_event view_event(const struct view *view, const struct scene *scene, uint32_t index);

#endif
