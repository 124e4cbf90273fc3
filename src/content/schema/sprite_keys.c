/* The keys that give a mob or a class a sprite sheet. */
#include "content/schema/sprite_keys.h"

static const fray_field sprite_fields[] = {
    {FR_LOADER_FIELD(fr_sprite_keys, sprite, TEXT,
                     "A sprite sheet's JSON, from Aseprite or TexturePacker, by its path from this "
                     "file. Without one, a client draws a token.")},
    {FR_LOADER_FIELD(fr_sprite_keys, sprite_height, NUMBER,
                     "How many tiles high a frame is drawn. With 0, its pixels match the map's."),
     .max = 64},
};

const fr_loader_schema fr_sprite_schema = {
    FR_LOADER_SCHEMA("creature", fr_sprite_keys, sprite_fields)};
