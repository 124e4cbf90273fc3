/* Creatures that the host brings in. */
#include "base/sized.h"
#include "fray/host_movement.h"
#include "movement/movement.h"
#include "population/population.h"
#include "save/character.h"
#include "state/names.h"
#include "state/sheet.h"
#include "world/world.h"

void fray_spawn_defaults_into(fray_spawn *def, size_t size)
{
    const fray_spawn defaults = {.struct_size = sizeof(fray_spawn), .kind = FRAY_KIND_MOB};
    fr_sized_start(def, size, &defaults, sizeof defaults);
}

static bool is_short(const char *name)
{
    return !name || strlen(name) <= FRAY_MAX_NAME_LENGTH;
}

/* Null if it has none. */
static const fray_rect_3d *home_of(const fray_spawn *spawn, fray_rect_3d *storage)
{
    const fray_rect *flat = spawn->home;
    if (spawn->home_3d || !flat) {
        return spawn->home_3d;
    }
    *storage = (fray_rect_3d){flat->x_min, flat->y_min,          flat->x_max,
                              flat->y_max, -FRAY_MAX_COORDINATE, FRAY_MAX_COORDINATE};
    return storage;
}

static bool is_valid_interval(double low, double high)
{
    return fr_is_finite(low) && fr_is_finite(high) && low <= high;
}

static bool is_valid_home(const fray_spawn *spawn)
{
    fray_rect_3d storage;
    const fray_rect_3d *home = home_of(spawn, &storage);
    return !home || (is_valid_interval(home->x_min, home->x_max) &&
                     is_valid_interval(home->y_min, home->y_max) &&
                     is_valid_interval(home->height_min, home->height_max));
}

static fray_status check(const fray_world *world, const fray_spawn *spawn)
{
    bool is_valid = (spawn->kind == FRAY_KIND_MOB || spawn->kind == FRAY_KIND_CLASS) &&
                    (!spawn->at || (fr_is_finite(spawn->at->x) && fr_is_finite(spawn->at->y))) &&
                    fr_is_finite(spawn->height) && is_valid_home(spawn) &&
                    (unsigned)spawn->stance <= FRAY_STANCE_AGGRESSIVE &&
                    (unsigned)spawn->role <= FRAY_ROLE_SUPPORT && fr_is_finite(spawn->absence) &&
                    spawn->absence >= 0 && !(spawn->is_player && spawn->owner.id);
    if (!is_valid) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (!is_short(spawn->name) || !is_short(spawn->group) ||
        world->population == FRAY_MAX_ENTITIES) {
        return FRAY_ERROR_LIMIT;
    }
    if (spawn->def > fray_defs_count(world->defs, spawn->kind)) {
        return FRAY_ERROR_NOT_FOUND;
    }
    return spawn->owner.id && fr_index_of(world, spawn->owner) == FR_NOBODY ? FRAY_ERROR_STALE
                                                                            : FRAY_OK;
}

static fray_status spawn_creature(fray_world *world, const fray_spawn *spawn, fr_index *index)
{
    fray_rect_3d storage;
    const fray_rect_3d *given = home_of(spawn, &storage);
    fr_box home = given ? fr_box_from(*given) : (fr_box){0};
    fr_spawn_request request = {
        .def = fr_defs_creature(world->defs, spawn->kind, spawn->def),
        .is_player = spawn->is_player,
        .at = spawn->at ? fr_position_from(*spawn->at, spawn->height) : fr_zone_start(world),
        .home = given ? &home : NULL,
        .owner = spawn->owner,
        .stance = spawn->stance,
        .group = fr_name_intern(world, spawn->group),
        .role = spawn->role,
    };
    if (spawn->character) {
        return fr_character_spawn(world, spawn, &request, index);
    }
    *index = fr_spawn(world, &request);
    return *index != FR_NOBODY && fr_sheet_set_name(world, *index, spawn->name) ? FRAY_OK
                                                                                : FRAY_ERROR_MEMORY;
}

fray_status fray_world_spawn(fray_world *world, const fray_spawn *spawn, fray_entity *entity)
{
    fray_spawn whole = fray_spawn_defaults();
    if (entity) {
        *entity = (fray_entity){0};
    }
    if (!world || !fr_sized_read(&whole, sizeof whole, spawn)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fray_status status = world->is_stepping ? FRAY_ERROR_BUSY : check(world, &whole);
    if (status != FRAY_OK) {
        return status;
    }
    fr_index index = FR_NOBODY;
    status = spawn_creature(world, &whole, &index);
    if (index != FR_NOBODY && (status != FRAY_OK || world->store.has_failed)) {
        fr_remove(world, index); /* never leave half a creature */
    }
    status = fr_world_take_failure(world) == FRAY_OK ? status : FRAY_ERROR_MEMORY;
    if (status == FRAY_OK) {
        world->user_data[index] = whole.user_data;
    }
    if (status == FRAY_OK && entity) {
        *entity = fr_entity_at(world, index);
    }
    return status;
}
