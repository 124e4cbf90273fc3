// Every public header from C++, and a unique_ptr to own what they make.
#include <fray/art.h>
#include <fray/content.h>
#include <fray/fray.h>
#include <fray/history.h>
#include <fray/map.h>
#include <fray/scenario.h>

#include <cstdio>
#include <memory>
#include <string>

int main()
{
    const std::string toml = "zone.glade = { size = [9, 9] }\n"
                             "mob.wolf = { hp_max = 40 }\n";
    const fray_file file = {"world.toml", toml.data(), toml.size()};
    fray_source source = fray_source_defaults();
    source.files = &file;
    source.file_count = 1;
    fray_content *loaded = nullptr;
    fray_content_load(&source, &loaded);
    const std::unique_ptr<fray_content, decltype(&fray_content_destroy)> content(
        loaded, fray_content_destroy);

    fray_world_def def = fray_world_defaults();
    def.defs = fray_content_defs(content.get());
    fray_world *made = nullptr;
    fray_world_create(&def, &made);
    const std::unique_ptr<fray_world, decltype(&fray_world_destroy)> world(made,
                                                                           fray_world_destroy);

    fray_spawn spawn = fray_spawn_defaults();
    spawn.def = fray_defs_find(def.defs, FRAY_KIND_MOB, "wolf");
    fray_entity entity;
    fray_world_spawn(world.get(), &spawn, &entity);
    auto wolf = FRAY_INIT(fray_creature);
    if (fray_creature_get(world.get(), entity, &wolf) != FRAY_OK) {
        return 1;
    }
    std::printf("Fray %s: a %s with %g HP\n", fray_version(), wolf.name, wolf.hp);
}
