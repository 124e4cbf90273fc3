/* Paths as text: nothing here looks at the disk. */
#include "content/base/path.h"

#include <string.h>

typedef struct path_builder {
    char *text;
    size_t length;
    size_t fixed; /* the leading "/" or run of "../", which no ".." removes */
} path_builder;

static void add_part(path_builder *path, const char *part, size_t length)
{
    bool is_parent = length == 2 && memcmp(part, "..", 2) == 0;
    if (length == 0 || (length == 1 && *part == '.')) {
        return;
    }
    if (is_parent && path->length > path->fixed) {
        do {
            path->length--;
        } while (path->length > path->fixed && path->text[path->length - 1] != '/');
    } else if (!is_parent || path->text[0] != '/') {
        memcpy(path->text + path->length, part, length);
        path->length += length;
        path->text[path->length++] = '/';
        path->fixed = is_parent ? path->length : path->fixed;
    }
}

const char *fr_path_normalize(fr_arena *arena, const char *path)
{
    path_builder builder = {.text = fr_arena_allocate(arena, strlen(path) + 2, 1)};
    if (*path == '/') {
        builder.text[0] = '/';
        builder.length = builder.fixed = 1;
    }
    while (*path) {
        size_t length = strcspn(path, "/");
        add_part(&builder, path, length);
        path += length + (path[length] == '/');
    }
    builder.text[builder.length > 1 ? builder.length - 1 : builder.length] = '\0';
    return builder.length ? builder.text : ".";
}

const char *fr_path_join(fr_arena *arena, const char *folder, const char *name)
{
    return fr_path_normalize(arena,
                             *name == '/' ? name : fr_arena_format(arena, "%s/%s", folder, name));
}

const char *fr_path_resolve(fr_arena *arena, const char *file, const char *written)
{
    char *name = fr_arena_copy(arena, written, strlen(written));
    for (char *slash = strchr(name, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return fr_path_join(arena, fr_path_folder(arena, file), name);
}

const char *fr_path_folder(fr_arena *arena, const char *path)
{
    return fr_path_normalize(arena,
                             fr_arena_copy(arena, path, (size_t)(fr_path_name(path) - path)));
}

const char *fr_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *fr_path_stem(fr_arena *arena, const char *path)
{
    const char *name = fr_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? fr_arena_copy(arena, name, (size_t)(dot - name)) : name;
}

const char *fr_path_relative_to(const char *folder, const char *path)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    const char *rest = NULL;
    if (strcmp(folder, ".") == 0) {
        rest = *path == '/' ? NULL : path;
    } else if (strncmp(path, folder, length) == 0 && path[length] == '/') {
        rest = path + length + 1;
    }
    return rest && strncmp(rest, "../", 3) != 0 ? rest : NULL;
}
