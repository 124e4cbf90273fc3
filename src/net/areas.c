#include "net/areas.h"

#include "fray/defs.h"
#include "net/records.h"

#include <math.h>

static const fray_area_def *shape_of(const struct scene *scene, const fray_lasting_area *area)
{
    return fray_defs_ability(fray_world_defs(scene->world), area->ability)->area;
}

/* One that follows its caster would give a hidden caster away. */
static bool area_is_shown(const struct view *view, const struct scene *scene,
                          const fray_lasting_area *area)
{
    const fray_area_def *shape = shape_of(scene, area);
    if (shape->follows) {
        return view_reaches(view, scene, area->source);
    }
    return view_overlaps(view, scene, area->point, fmax(shape->radius, shape->length));
}

static Fray__LastingArea *describe(const struct view *view, struct scene *scene,
                                   const fray_lasting_area *area)
{
    Fray__LastingArea *message = arena_message(&scene->scratch, &fray__lasting_area__descriptor);
    message->id = area->id;
    message->ability = area->ability;
    message->source = view_hides(view, scene, area->source) ? 0 : area->source.id;
    message->hostile = fray_creature_is_hostile(scene->world, area->source, view->owner);
    message->end_tick =
        area->remaining > 0 ? record_tick_after(scene, area->remaining) : scene->tick;
    if (!shape_of(scene, area)->follows) {
        message->x = (float)area->point.x;
        message->y = (float)area->point.y;
        message->direction_x = (float)area->direction.x;
        message->direction_y = (float)area->direction.y;
    }
    return message;
}

Fray__LastingAreas areas_in_view(const struct view *view, struct scene *scene)
{
    Fray__LastingAreas all = FRAY__LASTING_AREAS__INIT;
    all.areas = arena_take(&scene->scratch, scene->area_count, sizeof(void *));
    for (size_t i = 0; i < scene->area_count; i++) {
        if (area_is_shown(view, scene, &scene->areas[i])) {
            all.areas[all.n_areas++] = describe(view, scene, &scene->areas[i]);
        }
    }
    return all;
}
