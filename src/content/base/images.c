/* The image files that content names. */
#include "content/base/images.h"

#include "content/base/loader.h"

#include <string.h>

/* Not SVG, which could run scripts on the game's own origin. */
static const char *media_type_of(const char *path)
{
    static const char *const types[][2] = {
        {".png", "image/png"}, {".jpg", "image/jpeg"},  {".jpeg", "image/jpeg"},
        {".gif", "image/gif"}, {".webp", "image/webp"}, {".bmp", "image/bmp"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < FR_COUNT_OF(types); i++) {
        if (fray_id_compare(extension, types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return NULL;
}

/* The FNV-1a hash of the path and the stamp. */
static uint64_t version_of(fr_arena *arena, const fr_file_stamp *stamp)
{
    const char *text = fr_arena_format(arena, "%s %jd %jd %jd", stamp->path, (intmax_t)stamp->size,
                                       (intmax_t)stamp->seconds, (intmax_t)stamp->nanoseconds);
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    }
    return hash;
}

static void look_on_disk(fr_loader *loader, fray_image *image, fray_place named_at)
{
    fr_file_stamp stamp = fr_files_watch(loader, image->path);
    bool is_there = stamp.size > 0 && !fr_disk_is_folder(image->path);
    image->version = version_of(&loader->arena, &stamp);
    image->media_type = is_there ? media_type_of(image->path) : NULL;
    if (!loader->advises || image->media_type) {
        return;
    }
    if (is_there) {
        fr_report_warning(loader, named_at,
                          "`%s` is not drawn: browsers need PNG, JPEG, GIF, WebP or BMP",
                          image->path);
    } else {
        const char *near_miss = fr_disk_suggest(&loader->arena, image->path);
        fr_report_warning(loader, named_at, "the image `%s` is missing or empty", image->path)
            ->suggestion = near_miss;
    }
}

const fray_image *fr_images_add(fr_loader *loader, const char *path, fray_place named_at)
{
    fr_images *images = &loader->images;
    images->by_path.is_exact = true;
    fray_image *image = fr_dict_find(&images->by_path, path);
    if (!image) {
        image = FR_ARENA_NEW(&loader->arena, fray_image, 1);
        image->path = path;
        if (loader->files.given.count == 0) {
            look_on_disk(loader, image, named_at);
        }
        FR_ARENA_PUSH(&loader->arena, &images->list)->image = image;
        fr_dict_put(&loader->arena, &images->by_path, path, image);
    }
    return image;
}

void fr_report_undrawn(fr_loader *loader, fray_place place, const char *what)
{
    if (loader->advises) {
        fr_report_warning(loader, place, "the browser client does not draw %s", what);
    }
}
