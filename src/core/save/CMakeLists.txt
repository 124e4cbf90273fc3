target_sources(fray PRIVATE
    character.c defs.c records.c world.c)
