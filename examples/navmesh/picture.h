// Draws the level, and where each creature went, as an SVG picture.
#ifndef NAVMESH_PICTURE_H
#define NAVMESH_PICTURE_H

#include "level.h"

#include <ostream>
#include <string>

struct Trail {
    std::string color;
    std::string label; // may be empty
    Vec3 label_at;
    std::vector<Vec3> points;
};

void draw_picture(std::ostream &out, const Level &level, const std::vector<Trail> &trails);

#endif
