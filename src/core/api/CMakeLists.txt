target_sources(fray PRIVATE
    creature.c names.c search.c spawn.c)
