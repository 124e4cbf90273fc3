/* The lasting areas that one player can see. */
#ifndef NET_AREAS_H
#define NET_AREAS_H

#include "net/view.h"

#include "snapshot.pb-c.h"

/* All that reach into the view, in the scene's scratch. */
Fray__LastingAreas areas_in_view(const struct view *view, struct scene *scene);

#endif
