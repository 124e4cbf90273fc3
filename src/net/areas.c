#include "net/areas.h"

#include "net/records.h"

#include <math.h>

const fray_area_def *area_shape(const struct scene *scene, const fray_lasting_area *area)
{
    return fray_defs_ability(fray_world_defs(scene->world), area->ability)->area;
}

double area_extent(const fray_area_def *shape)
{
    return fmax(shape->radius, shape->length);
}

/* One that follows its caster would give a hidden caster away. */
static bool area_is_shown(const struct view *view, const struct scene *scene,
                          const fray_lasting_area *area)
{
    const fray_area_def *shape = area_shape(scene, area);
    if (shape->follows) {
        return view_reaches(view, scene, area->source);
    }
    return view_overlaps(view, scene, area->point, area_extent(shape));
}

static Fray__LastingArea *describe(const struct view *view, const struct scene *scene,
                                   arena *scratch, const fray_lasting_area *area)
{
    Fray__LastingArea *message = arena_message(scratch, &fray__lasting_area__descriptor);
    message->id = area->id;
    message->ability = area->ability;
    message->source = view_hides(view, scene, area->source) ? 0 : area->source.id;
    message->hostile = fray_creature_is_hostile(scene->world, area->source, view->owner);
    message->end_tick =
        area->remaining > 0 ? record_tick_after(scene, area->remaining) : scene->tick;
    if (!area_shape(scene, area)->follows) {
        message->x = (float)area->point.x;
        message->y = (float)area->point.y;
        message->direction_x = (float)area->direction.x;
        message->direction_y = (float)area->direction.y;
    }
    return message;
}

Fray__LastingAreas areas_in_view(const struct view *view, const struct scene *scene,
                                 struct workspace *work)
{
    Fray__LastingAreas all = FRAY__LASTING_AREAS__INIT;
    view_find(view, scene, &scene->area_grid, scene->area_reach, &work->found);
    size_t count = index_set_take(&work->found, scene->area_count, work->list);
    all.areas = arena_take(&work->scratch, count, sizeof(void *));
    for (size_t i = 0; i < count; i++) {
        const fray_lasting_area *area = &scene->areas[work->list[i]];
        if (area_is_shown(view, scene, area)) {
            all.areas[all.n_areas++] = describe(view, scene, &work->scratch, area);
        }
    }
    return all;
}
