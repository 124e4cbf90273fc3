target_sources(fray PRIVATE
    creature.c host_movement.c names.c search.c spawn.c)
