/* Reads what the name of a sprite's tag or frame says, such as "Walk_Down" or "wolf-run-se-03". */
#ifndef FR_CONTENT_SPRITE_NAMES_H
#define FR_CONTENT_SPRITE_NAMES_H

#include "fray/art.h"

typedef struct fr_sprite_name {
    const char *action; /* as in fray_sprite_animation; null if the name has none */
    int32_t direction;  /* as in fray_sprite_animation */
    uint32_t number;    /* the last number in the name, which orders frames */
} fr_sprite_name;

fr_sprite_name fr_sprite_name_read(const char *name);

#endif
