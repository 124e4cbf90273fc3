/* The keys that give a mob or a class a sprite sheet. */
#ifndef FR_CONTENT_SPRITE_KEYS_H
#define FR_CONTENT_SPRITE_KEYS_H

#include "content/schema/schemas.h"

typedef struct fr_sprite_keys {
    const char *sprite;
    double sprite_height;
} fr_sprite_keys;

extern const fr_loader_schema fr_sprite_schema;

#endif
