/* The lasting areas that one player can see. */
#ifndef NET_AREAS_H
#define NET_AREAS_H

#include "fray/defs.h"
#include "net/view.h"

#include "snapshot.pb-c.h"

const fray_area_def *area_shape(const struct scene *scene, const fray_lasting_area *area);

/* How far it can reach from its point, in tiles. */
double area_extent(const fray_area_def *shape);

/* All that reach into the view, in the workspace's scratch. */
Fray__LastingAreas areas_in_view(const struct view *view, const struct scene *scene,
                                 struct workspace *work);

#endif
