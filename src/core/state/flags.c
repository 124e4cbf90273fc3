#include "state/flags.h"

#include "state/names.h"

const fr_flag *fr_flags_find(const fray_world *world, const fr_flags *flags, const char *name)
{
    uint32_t position =
        fr_lookup_find(&flags->lookup, FR_KEYS(*flags, name), fr_name_find(world, name));
    return position < flags->count ? &flags->items[position] : NULL;
}

const fr_flag *fr_flags_put(fray_world *world, fr_flags *flags, const char *name, int64_t value)
{
    fr_flag flag = {fr_name_intern(world, name), fr_clamp(value, -FR_COUNT_MAX, FR_COUNT_MAX)};
    uint32_t position = fr_lookup_find(&flags->lookup, FR_KEYS(*flags, name), flag.name);
    if (position < flags->count) {
        flags->items[position] = flag;
    } else if (flag.name && FR_PUSH(&world->store, *flags, flag)) {
        fr_lookup_add_last(&flags->lookup, &world->store, FR_KEYS(*flags, name));
    }
    return position < flags->count ? &flags->items[position] : NULL;
}

bool fr_flags_reserve(fray_world *world, fr_flags *flags, const char *name, size_t more)
{
    return FR_RESERVE(&world->store, *flags, flags->count + 1 + more) &&
           fr_name_intern(world, name);
}

void fr_flags_free(fray_world *world, fr_flags *flags)
{
    fr_lookup_free(&flags->lookup, &world->store);
    FR_FREE(&world->store, *flags);
}

size_t fr_flags_list(const fray_world *world, const fr_flags *flags, fray_flag_state *states,
                     size_t capacity)
{
    for (size_t i = 0; states && i < flags->count && i < capacity; i++) {
        const fr_flag *flag = &flags->items[i];
        states[i] =
            (fray_flag_state){.name = fr_name_text(world, flag->name), .value = flag->value};
    }
    return flags->count;
}
