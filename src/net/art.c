/* Maps' art and creatures' sprites as messages. */
#include "net/art.h"

#include "net/wire.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define URL_PREFIX "art/"

enum {
    URL_SIZE = 32
};

typedef struct art_writer {
    arena scratch;
    const fray_map *map;
    bool has_urls;
} art_writer;

/* The URL hides the path and changes with the file, so that browsers can cache the image. */
static char *format_url(char url[URL_SIZE], const fray_image *image)
{
    snprintf(url, URL_SIZE, URL_PREFIX "%016" PRIx64 "%s", image->version,
             strrchr(image->path, '.'));
    return url;
}

static char *url_of(arena *scratch, const fray_image *image)
{
    bool is_there = image != NULL && image->media_type != NULL;
    return is_there ? format_url(arena_take(scratch, URL_SIZE, 1), image) : wire_text(NULL);
}

const fray_image *art_find_image(const fray_content *content, const char *url)
{
    if (strncmp(url, URL_PREFIX, strlen(URL_PREFIX)) != 0) {
        return NULL;
    }
    uint64_t version = strtoull(url + strlen(URL_PREFIX), NULL, 16);
    for (size_t i = 0; fray_content_image(content, i) != NULL; i++) {
        const fray_image *image = fray_content_image(content, i);
        char own_url[URL_SIZE];
        if (image->version == version && image->media_type != NULL &&
            strcmp(format_url(own_url, image), url) == 0) {
            return image;
        }
    }
    return NULL;
}

static char *source_url(art_writer *writer, fray_image_use source)
{
    return url_of(&writer->scratch, writer->has_urls ? source.image : NULL);
}

static void describe_tile(art_writer *writer, const fray_art_tile *tile, Fray__TileInfo *info)
{
    info->id = tile->id;
    info->image_url = source_url(writer, tile->source);
    info->transparent_color = tile->source.transparent_color;
    info->x = (uint32_t)tile->x;
    info->y = (uint32_t)tile->y;
    info->width = (uint32_t)tile->width;
    info->height = (uint32_t)tile->height;
    info->n_frames = tile->frame_count;
    info->frames = arena_messages(&writer->scratch, &fray__tile_frame__descriptor, info->n_frames);
    for (size_t i = 0; i < tile->frame_count; i++) {
        info->frames[i]->tile = tile->frames[i].tile;
        info->frames[i]->milliseconds = tile->frames[i].milliseconds;
    }
}

static void describe_tileset(art_writer *writer, const fray_art_tileset *tileset,
                             Fray__Tileset *info)
{
    const fray_tileset *grid = &tileset->grid;
    info->first_gid = grid->first_id;
    info->name = wire_text(grid->name);
    info->image_url = source_url(writer, tileset->source);
    info->transparent_color = tileset->source.transparent_color;
    info->tile_width = (uint32_t)grid->tile_width;
    info->tile_height = (uint32_t)grid->tile_height;
    info->columns = (uint32_t)grid->columns;
    info->margin = (uint32_t)grid->margin;
    info->spacing = (uint32_t)grid->spacing;
    info->offset_x = grid->offset_x;
    info->offset_y = grid->offset_y;
    info->anchor_x = (float)tileset->anchor.x;
    info->anchor_y = (float)tileset->anchor.y;
    info->fits_grid = tileset->fits_grid;
    info->keeps_aspect = tileset->keeps_aspect;
    info->n_tiles = tileset->tile_count;
    info->tiles = arena_messages(&writer->scratch, &fray__tile_info__descriptor, info->n_tiles);
    for (size_t i = 0; i < tileset->tile_count; i++) {
        describe_tile(writer, &tileset->tiles[i], info->tiles[i]);
    }
}

static Fray__LayerStyle *style_of(art_writer *writer, const fray_art_layer *layer, size_t order)
{
    Fray__LayerStyle *style = arena_message(&writer->scratch, &fray__layer_style__descriptor);
    style->order = (uint32_t)order;
    style->opacity = (float)layer->opacity;
    style->tint = layer->tint;
    style->offset_x = layer->offset.x;
    style->offset_y = layer->offset.y;
    style->overhead = layer->is_overhead;
    return style;
}

static Fray__TileLayer *tile_layer_of(art_writer *writer, const fray_art_layer *layer, size_t order)
{
    Fray__TileLayer *info = arena_message(&writer->scratch, &fray__tile_layer__descriptor);
    buffer bytes = {0};
    size_t size = (size_t)writer->map->width * (size_t)writer->map->height * sizeof(uint32_t);
    uint8_t *at = buffer_room(&bytes, size);
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(layer->cells[i / 4] >> (8 * (i % 4)));
    }
    info->name = wire_text(layer->name);
    info->opacity = (float)layer->opacity;
    info->style = style_of(writer, layer, order);
    info->gids = arena_deflate(&writer->scratch, at, size);
    buffer_free(&bytes);
    return info;
}

static Fray__ObjectLayer *object_layer_of(art_writer *writer, const fray_art_layer *layer,
                                          size_t order)
{
    Fray__ObjectLayer *info = arena_message(&writer->scratch, &fray__object_layer__descriptor);
    info->style = style_of(writer, layer, order);
    info->n_objects = layer->object_count;
    info->objects =
        arena_messages(&writer->scratch, &fray__tile_object__descriptor, info->n_objects);
    for (size_t i = 0; i < layer->object_count; i++) {
        const fray_art_object *object = &layer->objects[i];
        Fray__TileObject *to = info->objects[i];
        to->tileset = (uint32_t)object->tileset;
        to->tile = object->tile;
        to->x = object->position.x;
        to->y = object->position.y;
        to->width = (float)object->width;
        to->height = (float)object->height;
        to->rotation = (float)object->rotation;
        to->opacity = (float)object->opacity;
    }
    return info;
}

static Fray__ImageLayer *image_layer_of(art_writer *writer, const fray_art_layer *layer,
                                        size_t order)
{
    Fray__ImageLayer *info = arena_message(&writer->scratch, &fray__image_layer__descriptor);
    info->style = style_of(writer, layer, order);
    info->image_url = source_url(writer, layer->source);
    info->transparent_color = layer->source.transparent_color;
    info->repeat_x = layer->repeats_x;
    info->repeat_y = layer->repeats_y;
    return info;
}

static void describe_layers(art_writer *writer, const fray_map_art *art, Fray__ZoneArt *info)
{
    info->layers = arena_take(&writer->scratch, art->layer_count, sizeof(void *));
    info->object_layers = arena_take(&writer->scratch, art->layer_count, sizeof(void *));
    info->image_layers = arena_take(&writer->scratch, art->layer_count, sizeof(void *));
    for (size_t i = 0; i < art->layer_count; i++) {
        const fray_art_layer *layer = &art->layers[i];
        switch (layer->type) {
        case FRAY_LAYER_TILES:
            info->layers[info->n_layers++] = tile_layer_of(writer, layer, i);
            break;
        case FRAY_LAYER_OBJECTS:
            info->object_layers[info->n_object_layers++] = object_layer_of(writer, layer, i);
            break;
        case FRAY_LAYER_IMAGE:
            info->image_layers[info->n_image_layers++] = image_layer_of(writer, layer, i);
            break;
        }
    }
}

void art_write_map(buffer *out, const fray_map_art *art, bool has_urls)
{
    if (art == NULL || art->layer_count == 0) {
        return;
    }
    art_writer writer = {.map = art->map, .has_urls = has_urls};
    Fray__ZoneArt info = FRAY__ZONE_ART__INIT;
    info.tile_width = (uint32_t)art->map->tile_width;
    info.tile_height = (uint32_t)art->map->tile_height;
    info.isometric = art->map->is_isometric;
    info.has_images = art->has_images && has_urls;
    info.draws_leftward = art->draws_leftward;
    info.draws_upward = art->draws_upward;
    info.background = art->background;
    info.n_tilesets = art->tileset_count;
    info.tilesets = arena_messages(&writer.scratch, &fray__tileset__descriptor, info.n_tilesets);
    for (size_t i = 0; i < art->tileset_count; i++) {
        describe_tileset(&writer, &art->tilesets[i], info.tilesets[i]);
    }
    describe_layers(&writer, art, &info);
    Fray__Zone zone = FRAY__ZONE__INIT;
    zone.art = &info;
    wire_add_fields(out, &zone.base);
    arena_free(&writer.scratch);
}

static void describe_animation(arena *scratch, const fray_sprite_animation *animation,
                               Fray__SpriteAnimation *info)
{
    info->action = wire_text(animation->action);
    info->direction = animation->direction;
    info->n_frames = animation->frame_count;
    info->frames = arena_messages(scratch, &fray__sprite_frame__descriptor, info->n_frames);
    for (size_t i = 0; i < animation->frame_count; i++) {
        const fray_sprite_frame *frame = &animation->frames[i];
        Fray__SpriteFrame *to = info->frames[i];
        to->x = (uint32_t)frame->x;
        to->y = (uint32_t)frame->y;
        to->width = (uint32_t)frame->width;
        to->height = (uint32_t)frame->height;
        to->rotated = frame->is_rotated;
        to->offset_x = (float)frame->offset.x;
        to->offset_y = (float)frame->offset.y;
        to->milliseconds = frame->milliseconds;
    }
}

static Fray__Sprite *sprite_of(arena *scratch, const fray_sprite *sprite)
{
    Fray__Sprite *info = arena_message(scratch, &fray__sprite__descriptor);
    info->image_url = url_of(scratch, sprite->image);
    info->height = (uint32_t)sprite->height;
    info->n_animations = sprite->animation_count;
    info->animations =
        arena_messages(scratch, &fray__sprite_animation__descriptor, info->n_animations);
    for (size_t i = 0; i < sprite->animation_count; i++) {
        describe_animation(scratch, &sprite->animations[i], info->animations[i]);
    }
    return info;
}

void art_add_sprites(arena *scratch, const fray_content *content, Fray__Catalog *catalog)
{
    catalog->sprites = arena_take(scratch, catalog->n_mobs + catalog->n_classes, sizeof(void *));
    for (size_t i = 0; fray_content_creature_art(content, i) != NULL; i++) {
        const fray_creature_art *art = fray_content_creature_art(content, i);
        Fray__CreatureInfo *info =
            (art->kind == FRAY_KIND_MOB ? catalog->mobs : catalog->classes)[art->def - 1];
        info->sprite = (uint32_t)art->sprite->index + 1;
        info->sprite_height = (float)art->height;
        if (art->sprite->index == catalog->n_sprites) {
            catalog->sprites[catalog->n_sprites++] = sprite_of(scratch, art->sprite);
        }
    }
}
