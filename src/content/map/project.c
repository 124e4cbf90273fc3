/* Finds a map's Tiled project, and reads the default properties of its classes. */
#include "content/base/path.h"
#include "content/base/text.h"
#include "content/map/reader.h"

enum {
    MAX_FOLDERS_UP = 4
};

static const char *find_project(fr_loader *loader, const char *folder)
{
    const char *path = NULL;
    for (int up = 0; up <= MAX_FOLDERS_UP && !path; up++) {
        path = fr_files_find_ending(loader, folder, ".tiled-project");
        folder = fr_path_join(&loader->arena, folder, "..");
    }
    return path;
}

/* A class's `members` become a table of `properties`, so that it reads as an object does. */
static void add_class(fr_arena *arena, fr_dict *classes, const fr_node *type)
{
    const fr_node *members = fr_node_get(type, "members");
    fr_node *properties = fr_node_create(arena, FR_NODE_TABLE, type->place);
    for (size_t i = 0; i < fr_node_count(members); i++) {
        const fr_node *member = fr_node_at(members, i);
        const char *name = fr_node_get_text(member, "name");
        fr_node *value = fr_node_get(member, fr_node_get(member, "value") ? "value" : "default");
        if (name && value) {
            fr_node_append(arena, properties, (fr_entry){name, member->place, value});
        }
    }
    fr_node *class = fr_node_create(arena, FR_NODE_TABLE, type->place);
    fr_node_append(arena, class, (fr_entry){"properties", type->place, properties});
    fr_dict_put(arena, classes, fr_node_get_text(type, "name"), class);
}

static void add_classes(fr_arena *arena, fr_dict *classes, const fr_node *root)
{
    const fr_node *types = fr_node_get(root, "propertyTypes");
    for (size_t i = 0; i < fr_node_count(types); i++) {
        const fr_node *type = fr_node_at(types, i);
        if (fr_node_get_text(type, "name") && fr_node_get(type, "members")) {
            add_class(arena, classes, type);
        }
    }
}

/* Before Tiled 1.9, a project kept its objects' classes in an XML file of their own. */
static const fr_node *read_object_types(fr_loader *loader, const fr_node *project)
{
    const char *written = fr_node_get_text(project, "objectTypesFile");
    if (!written || !fr_text_ends_with(written, ".xml")) {
        return NULL;
    }
    const char *path = fr_path_resolve(&loader->arena, project->place.file, written);
    const char *folder = fr_path_folder(&loader->arena, path);
    /* Tiled names this file in a project before it has ever written it. */
    return fr_files_find_ending(loader, folder, fr_path_name(path))
               ? fr_tiled_read(loader, path, "objecttypes", project->place)
               : NULL;
}

const fr_dict *fr_project_classes(fr_loader *loader, const char *map_path)
{
    fr_arena *arena = &loader->arena;
    const char *folder = fr_path_folder(arena, map_path);
    loader->projects.is_exact = true;
    fr_dict *classes = fr_dict_find(&loader->projects, folder);
    if (classes) {
        return classes;
    }
    classes = FR_ARENA_NEW(arena, fr_dict, 1);
    fr_dict_put(arena, &loader->projects, folder, classes);
    const char *path = find_project(loader, folder);
    const fr_node *project =
        path ? fr_tiled_read(loader, path, "project", (fray_place){.file = path}) : NULL;
    if (project) {
        add_classes(arena, classes, read_object_types(loader, project));
        add_classes(arena, classes, project);
    }
    return classes;
}
