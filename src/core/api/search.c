/* Finding creatures and areas for the host. */
#include "combat/area.h"
#include "combat/lasting_area.h"
#include "movement/movement.h"
#include "state/sheet.h"

fray_entity fray_world_next(const fray_world *world, fray_entity previous)
{
    fr_index from = previous.id ? fray_entity_index(previous) + 1 : 0;
    fr_index index = world ? fr_bits_next(world->present, from, world->index_limit) : 0;
    return world && index < world->index_limit ? fr_entity_at(world, index) : (fray_entity){0};
}

static bool is_valid_circle(fray_point center, double radius)
{
    return fr_is_finite(center.x) && fr_is_finite(center.y) && radius >= 0;
}

typedef struct gathering {
    const fray_world *world;
    fray_entity *found;
    size_t capacity;
    size_t count;
} gathering;

static bool gather(void *context, fr_index index)
{
    gathering *search = context;
    if (search->count < search->capacity) {
        search->found[search->count] = fr_entity_at(search->world, index);
    }
    search->count++;
    return true;
}

size_t fray_world_find_near(fray_world *world, fray_point center, double radius, fray_entity *found,
                            size_t capacity)
{
    gathering search = {world, found, found ? capacity : 0, 0};
    if (world && is_valid_circle(center, radius)) {
        fr_visit_column(world, fr_point_from(center), fr_length_from(radius), gather, &search);
    }
    return search.count;
}

static bool is_separator(char c)
{
    return c == ' ' || c == '-' || c == '_';
}

/* Letters that differ only in case are equally long, so a prefix can be cut by bytes. */
static bool has_word_beginning(const char *text, const char *name)
{
    char word[FRAY_MAX_NAME_LENGTH + 1];
    size_t length = strlen(name);
    if (!text || length >= sizeof word) {
        return false;
    }
    size_t text_length = strlen(text);
    for (size_t at = 0; at + length <= text_length; at++) {
        if (at > 0 && !is_separator(text[at - 1])) {
            continue;
        }
        memcpy(word, text + at, length);
        word[length] = '\0';
        if (fray_id_compare(word, name) == 0) {
            return true;
        }
    }
    return false;
}

typedef struct naming {
    const fray_world *world;
    const char *name;
    fr_position center;
    fr_index except;
    fr_index best;
    int64_t best_rank;
} naming;

/* Lower is better: the living, then a whole name over a word of it, then the nearer. */
static bool rank_by_name(void *context, fr_index index)
{
    naming *search = context;
    const fray_world *world = search->world;
    const fr_creature *def = fr_def_of(world, index);
    const char *name = fr_name_of(world, index);
    const char *id = fray_defs_id(world->defs, def->kind, def->number);
    if (index == search->except ||
        (!has_word_beginning(name, search->name) && !has_word_beginning(id, search->name))) {
        return true;
    }
    bool is_whole =
        fray_id_compare(name, search->name) == 0 || fray_id_compare(id, search->name) == 0;
    int64_t tier = 2 * (world->entities[index].life == FR_LIFE_DEAD) + !is_whole;
    int64_t rank = (tier << 32) +
                   fr_point_length(fr_offset(world, search->center, fr_position_of(world, index)));
    if (rank < search->best_rank || (rank == search->best_rank && index < search->best)) {
        search->best = index;
        search->best_rank = rank;
    }
    return true;
}

fray_entity fray_world_find_named(fray_world *world, fray_point center, double radius,
                                  const char *name, fray_entity except)
{
    if (!world || !name || !*name || !is_valid_circle(center, radius)) {
        return (fray_entity){0};
    }
    naming search = {world,     name,     fr_position_from(center, 0), fr_index_of(world, except),
                     FR_NOBODY, INT64_MAX};
    fr_visit_column(world, fr_flat(search.center), fr_length_from(radius), rank_by_name, &search);
    return fr_entity_at(world, search.best);
}

size_t fray_world_areas(const fray_world *world, fray_lasting_area *areas, size_t capacity)
{
    size_t count = world ? world->combat->areas.count : 0;
    for (size_t i = 0; areas && i < count && i < capacity; i++) {
        const fr_lasting_area *area = &world->combat->areas.items[i];
        fr_time expires = area->started + fr_lasting_area_def(world, area)->duration;
        areas[i] = (fray_lasting_area){
            .id = area->id,
            .ability = area->ability,
            .source = area->source,
            .point = fr_point_out(fr_flat(area->place.origin)),
            .direction = fr_point_out(area->place.direction),
            .height = fr_length_out(area->place.origin.height),
            .remaining = fr_time_out(fr_max(expires - world->now, 0)),
        };
    }
    return count;
}

bool fray_world_area_covers(const fray_world *world, uint32_t area, fray_point point)
{
    if (!world || !fr_is_finite(point.x) || !fr_is_finite(point.y)) {
        return false;
    }
    FR_EACH (const fr_lasting_area, each, world->combat->areas) {
        if (each->id == area) {
            fr_position at = fr_with_height(fr_point_from(point), each->place.origin.height);
            return fr_area_covers(world, fr_lasting_area_def(world, each), each->place, at);
        }
    }
    return false;
}
