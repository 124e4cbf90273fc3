/* Loads a sprite sheet: its frames, and the animations that its tags or its frames' names make. */
#include "content/sprite/sheet.h"

#include "content/base/path.h"
#include "content/base/text.h"
#include "content/map/syntax.h"
#include "content/sprite/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FRAMES = 4096,
    MAX_PIXELS = 1 << 16,
    DEFAULT_MILLISECONDS = 100
};

typedef struct named_frame {
    fr_sprite_name name;
    fray_sprite_frame frame;
} named_frame;

typedef FR_ARENA_LIST(fray_sprite_frame) frame_list;

typedef struct sheet_reader {
    fr_loader *loader;
    fr_arena *arena;
    named_frame *frames;
    size_t frame_count;
    fr_dict frames_by_name;
    FR_ARENA_LIST(fray_sprite_animation) animations;
} sheet_reader;

/* `fallback` if it is absent, or not a number from 0 to MAX_PIXELS. */
static double number_or(const fr_node *table, const char *key, double fallback)
{
    const fr_node *value = fr_node_get(table, key);
    bool is_valid =
        fr_node_is(value, FR_NODE_NUMBER) && value->number >= 0 && value->number <= MAX_PIXELS;
    return is_valid ? value->number : fallback;
}

/* A creature stands at a frame's pivot, or else at the middle of its bottom edge. */
static fray_point offset_of(const fr_node *node, const fray_sprite_frame *frame)
{
    const fr_node *untrimmed = fr_node_get(node, "sourceSize");
    const fr_node *kept = fr_node_get(node, "spriteSourceSize");
    const fr_node *pivot = fr_node_get(node, fr_node_get(node, "pivot") ? "pivot" : "anchor");
    return (fray_point){number_or(kept, "x", 0) -
                            number_or(pivot, "x", 0.5) * number_or(untrimmed, "w", frame->width),
                        number_or(kept, "y", 0) -
                            number_or(pivot, "y", 1) * number_or(untrimmed, "h", frame->height)};
}

static bool read_frame(sheet_reader *reader, const fr_entry *entry, named_frame *named)
{
    const fr_node *box = fr_node_get(entry->node, "frame");
    const fr_node *rotated = fr_node_get(entry->node, "rotated");
    fray_sprite_frame *frame = &named->frame;
    frame->x = (int32_t)number_or(box, "x", -1);
    frame->y = (int32_t)number_or(box, "y", -1);
    frame->width = (int32_t)number_or(box, "w", 0);
    frame->height = (int32_t)number_or(box, "h", 0);
    if (frame->x < 0 || frame->y < 0 || frame->width == 0 || frame->height == 0) {
        fr_report_error(reader->loader, entry->node->place,
                        "this needs a `frame` with `x`, `y`, `w` and `h`, each up to %d",
                        MAX_PIXELS);
        return false;
    }
    frame->is_rotated = rotated && rotated->number != 0;
    frame->offset = offset_of(entry->node, frame);
    frame->milliseconds =
        (uint32_t)fmax(number_or(entry->node, "duration", DEFAULT_MILLISECONDS), 1);
    /* The "hash" form has the name as a key, and the "array" form as a member. */
    const char *name = entry->key ? entry->key : fr_node_get_text(entry->node, "filename");
    named->name = fr_sprite_name_read(name ? name : "");
    fr_dict_put(reader->arena, &reader->frames_by_name, name ? name : "", named);
    return true;
}

static bool is_same_animation(fr_sprite_name name, const char *action, int32_t direction)
{
    return name.action && strcmp(name.action, action) == 0 && name.direction == direction;
}

static bool has_animation(const sheet_reader *reader, fr_sprite_name name)
{
    for (size_t i = 0; i < reader->animations.count; i++) {
        const fray_sprite_animation *known = &reader->animations.items[i];
        if (is_same_animation(name, known->action, known->direction)) {
            return true;
        }
    }
    return false;
}

static void add_animation(sheet_reader *reader, fr_sprite_name name, frame_list frames)
{
    if (frames.count > 0) {
        *FR_ARENA_PUSH(reader->arena, &reader->animations) =
            (fray_sprite_animation){.action = name.action,
                                    .direction = name.direction,
                                    .frames = frames.items,
                                    .frame_count = frames.count};
    }
}

/* False, after a warning, if the page would never play it. A bare direction means walking. */
static bool accept_name(sheet_reader *reader, const char *written, fray_place place,
                        fr_sprite_name *name)
{
    *name = fr_sprite_name_read(written ? written : "");
    name->action = !name->action && name->direction >= 0 ? "walk" : name->action;
    bool is_playable = name->action && !has_animation(reader, *name);
    if (!is_playable && reader->loader->advises) {
        fr_report_warning(reader->loader, place, "the animation `%s` is never played: %s",
                          written ? written : "",
                          name->action ? "an earlier one has the same action and direction"
                                       : "its name has no action, such as idle, walk or attack");
    }
    return is_playable;
}

/* Aseprite's: a range of frames, played forward, in reverse or to and fro. */
static void read_tag(sheet_reader *reader, const fr_node *tag)
{
    double first = number_or(tag, "from", INFINITY);
    double last = number_or(tag, "to", -1);
    if (first > last || last >= (double)reader->frame_count) {
        fr_report_error(reader->loader, tag->place,
                        "a tag's `from` and `to` must be in order, and from 0 to %zu",
                        reader->frame_count - 1);
        return;
    }
    fr_sprite_name name;
    if (!accept_name(reader, fr_node_get_text(tag, "name"), tag->place, &name)) {
        return;
    }
    const char *order = fr_node_get_text(tag, "direction");
    bool is_reversed = order && fr_text_contains(order, "reverse");
    size_t count = (size_t)last - (size_t)first + 1;
    size_t total =
        order && fr_text_contains(order, "pingpong") && count > 2 ? 2 * count - 2 : count;
    frame_list frames = {0};
    for (size_t i = 0; i < total; i++) {
        size_t step = i < count ? i : total - i;
        size_t index = is_reversed ? (size_t)last - step : (size_t)first + step;
        *FR_ARENA_PUSH(reader->arena, &frames) = reader->frames[index].frame;
    }
    add_animation(reader, name, frames);
}

/* TexturePacker's, for PixiJS: a list of frames' names. */
static void read_listed(sheet_reader *reader, const fr_entry *entry)
{
    fr_sprite_name name;
    frame_list frames = {0};
    if (!accept_name(reader, entry->key, entry->place, &name)) {
        return;
    }
    for (size_t i = 0; i < fr_node_count(entry->node); i++) {
        const char *wanted = fr_node_at(entry->node, i)->text;
        const named_frame *named = fr_dict_find(&reader->frames_by_name, wanted ? wanted : "");
        if (!named) {
            fr_report_error(reader->loader, entry->place,
                            "`%s` lists a frame that is not here: `%s`", entry->key,
                            wanted ? wanted : "");
            return;
        }
        *FR_ARENA_PUSH(reader->arena, &frames) = named->frame;
    }
    add_animation(reader, name, frames);
}

/* By the numbers in their names, so that "walk_10" follows "walk_9"; then as in the file. */
static int compare_frames(const void *left, const void *right)
{
    const named_frame *a = *(const named_frame *const *)left;
    const named_frame *b = *(const named_frame *const *)right;
    int by_number = (a->name.number > b->name.number) - (a->name.number < b->name.number);
    return by_number ? by_number : (a > b) - (a < b);
}

/* Frames whose names give the same action and direction make one animation. */
static void group_by_name(sheet_reader *reader)
{
    const named_frame **sorted =
        fr_arena_allocate(reader->arena, reader->frame_count, sizeof(void *));
    for (size_t i = 0; i < reader->frame_count; i++) {
        sorted[i] = &reader->frames[i];
    }
    qsort(sorted, reader->frame_count, sizeof(void *), compare_frames);
    for (size_t first = 0; first < reader->frame_count; first++) {
        fr_sprite_name name = sorted[first]->name;
        frame_list frames = {0};
        bool is_new = name.action && !has_animation(reader, name);
        for (size_t i = first; is_new && i < reader->frame_count; i++) {
            if (is_same_animation(sorted[i]->name, name.action, name.direction)) {
                *FR_ARENA_PUSH(reader->arena, &frames) = sorted[i]->frame;
            }
        }
        add_animation(reader, name, frames);
    }
}

static void read_animations(sheet_reader *reader, const fr_node *root)
{
    const fr_node *tags = fr_node_get(fr_node_get(root, "meta"), "frameTags");
    const fr_node *listed = fr_node_get(root, "animations");
    for (size_t i = 0; i < fr_node_count(tags); i++) {
        read_tag(reader, fr_node_at(tags, i));
    }
    for (size_t i = 0; i < fr_node_count(listed); i++) {
        read_listed(reader, &listed->entries.items[i]);
    }
    if (reader->animations.count == 0) {
        group_by_name(reader);
    }
    if (reader->animations.count == 0) {
        frame_list all = {0};
        for (size_t i = 0; i < reader->frame_count; i++) {
            *FR_ARENA_PUSH(reader->arena, &all) = reader->frames[i].frame;
        }
        add_animation(reader, (fr_sprite_name){.action = "idle", .direction = -1}, all);
    }
}

static bool read_frames(sheet_reader *reader, const fr_node *frames)
{
    reader->frame_count = fr_node_count(frames);
    if (reader->frame_count > MAX_FRAMES) {
        fr_report_error(reader->loader, frames->place,
                        "this sheet has %zu frames, and the limit is %d", reader->frame_count,
                        MAX_FRAMES);
        return false;
    }
    reader->frames = FR_ARENA_NEW(reader->arena, named_frame, reader->frame_count);
    for (size_t i = 0; i < reader->frame_count; i++) {
        if (!read_frame(reader, &frames->entries.items[i], &reader->frames[i])) {
            return false;
        }
    }
    return true;
}

static const fr_node *parse(fr_loader *loader, const char *path, fray_place wanted_at)
{
    if (!fr_text_ends_with(path, ".json")) {
        fr_report_error(loader, wanted_at,
                        "`sprite` must name the .json file that is exported with a sheet's image");
        return NULL;
    }
    const fray_file *file = fr_files_read(loader, path, FRAY_MAX_CONTENT_FILE_SIZE, wanted_at);
    return file ? fr_tiled_parse_json(loader, file) : NULL;
}

fray_sprite *fr_sheet_load(fr_loader *loader, const char *path, fray_place wanted_at)
{
    const fr_node *root = parse(loader, path, wanted_at);
    if (!root) {
        return NULL;
    }
    /* For Phaser, TexturePacker writes a list of `textures`, each with its own image and frames. */
    const fr_node *textures = fr_node_get(root, "textures");
    const fr_node *texture = fr_node_at(textures, 0);
    const fr_node *frames = fr_node_get(texture ? texture : root, "frames");
    const fr_node *about = texture ? texture : fr_node_get(root, "meta");
    const char *image = fr_node_get_text(about, "image");
    if (!image || fr_node_count(frames) == 0 || fr_node_count(textures) > 1) {
        fr_report_error(loader, root->place,
                        "a sprite sheet needs `frames` and one image, named by `meta.image`");
        return NULL;
    }
    sheet_reader reader = {.loader = loader, .arena = &loader->arena};
    reader.frames_by_name.is_exact = true;
    if (!read_frames(&reader, frames)) {
        return NULL;
    }
    read_animations(&reader, root);
    const fr_node *untrimmed = fr_node_get(fr_node_at(frames, 0), "sourceSize");
    fray_sprite *sprite = FR_ARENA_NEW(reader.arena, fray_sprite, 1);
    sprite->image = fr_images_add(loader, fr_path_resolve(reader.arena, path, image), about->place);
    sprite->height = (int32_t)fmax(number_or(untrimmed, "h", reader.frames[0].frame.height), 1);
    sprite->animations = reader.animations.items;
    sprite->animation_count = reader.animations.count;
    return sprite;
}
