// An oblique view from the south-east, painted from the ground up.
#include "picture.h"

#include <iomanip>

namespace
{

constexpr Vec3 TOWARDS_VIEWER{0.35F, 0.6F, 1};

struct Pixel {
    float x, y;
};

Pixel project(Vec3 at)
{
    const float scale = 18;
    return {scale * (at.x - TOWARDS_VIEWER.x * at.z + 30),
            scale * (TOWARDS_VIEWER.y * at.z - at.y + 12.5F)};
}

std::ostream &operator<<(std::ostream &out, Vec3 at)
{
    return out << project(at).x << ',' << project(at).y << ' ';
}

const char *color_of(Material material)
{
    switch (material) {
    case Material::Grass:
        return "#cfe3b4";
    case Material::Road:
        return "#e3d5b5";
    case Material::Stone:
        return "#b9bcc2";
    case Material::Wood:
        return "#d2a66e";
    default:
        return "#f3ece0";
    }
}

// Floors and walls are translucent, so that what happens under and behind them shows.
void draw_block(std::ostream &out, const Block &block)
{
    const char *opacity = block.material == Material::Plaster ? "0.25"
                          : block.material == Material::Wood  ? "0.7"
                                                              : "1";
    for (const Quad &face : block.faces()) {
        if (dot(cross(face[2] - face[0], face[3] - face[1]), TOWARDS_VIEWER) > 0) {
            out << "<polygon points='" << face[0] << face[1] << face[2] << face[3] << "' fill='"
                << color_of(block.material) << "' fill-opacity='" << opacity
                << "' stroke='#6b6b6b' stroke-width='0.6'/>\n";
        }
    }
}

// Draws the parts that are off the ground, or else those that are on it.
void draw_trail(std::ostream &out, const Trail &trail, bool is_raised)
{
    out << "<path fill='none' stroke-width='2' stroke='" << trail.color << "' d='";
    bool is_drawing = false;
    for (size_t i = 1; i < trail.points.size(); i++) {
        const bool is_shown = (trail.points[i].y > 0.2F) == is_raised;
        if (is_shown && !is_drawing) {
            out << 'M' << trail.points[i - 1];
        }
        if (is_shown) {
            out << trail.points[i];
        }
        is_drawing = is_shown;
    }
    out << "'/>\n";
}

void draw_creature(std::ostream &out, const Trail &trail)
{
    const Pixel start = project(trail.points.front());
    const Pixel feet = project(trail.points.back());
    out << "<circle cx='" << start.x << "' cy='" << start.y << "' r='2.5' fill='" << trail.color
        << "'/>\n"
        << "<rect x='" << feet.x - 5 << "' y='" << feet.y - 18
        << "' width='10' height='20' rx='5' fill='" << trail.color << "' stroke='#fff'/>\n";
}

void draw_label(std::ostream &out, const Trail &trail)
{
    const Pixel at = project(trail.label_at);
    out << "<text x='" << at.x << "' y='" << at.y << "' fill='" << trail.color << "'>"
        << trail.label << "</text>\n";
}

} // namespace

void draw_picture(std::ostream &out, const Level &level, const std::vector<Trail> &trails)
{
    out << std::fixed << std::setprecision(1)
        << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1010 375' "
           "font-family='sans-serif' font-size='13' font-weight='bold' text-anchor='middle'>\n"
        << "<rect width='1010' height='375' fill='#fff'/>\n";
    for (const bool is_raised : {false, true}) {
        for (const Block &block : level.blocks) {
            if ((block.bottom >= 0) == is_raised) {
                draw_block(out, block);
            }
        }
        for (const Trail &trail : trails) {
            draw_trail(out, trail, is_raised);
        }
    }
    for (const Trail &trail : trails) {
        draw_creature(out, trail);
    }
    for (const Trail &trail : trails) {
        draw_label(out, trail);
    }
    out << "</svg>\n";
}
