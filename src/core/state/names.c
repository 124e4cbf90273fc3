#include "state/names.h"

fr_name fr_name_find(const fray_world *world, const char *text)
{
    uint32_t number = fr_id_find(&world->names, text);
    return number == FR_NO_ID ? 0 : number + 1;
}

fr_name fr_name_intern(fray_world *world, const char *text)
{
    fr_name known = fr_name_find(world, text);
    if (known || !text) {
        return known;
    }
    const char *copy = fr_store_copy_text(&world->store, text);
    uint32_t number = copy ? fr_id_add(&world->names, &world->store, copy) : FR_NO_ID;
    return number == FR_NO_ID ? 0 : number + 1;
}

const char *fr_name_text(const fray_world *world, fr_name name)
{
    return name ? world->names.names.items[name - 1] : NULL;
}
