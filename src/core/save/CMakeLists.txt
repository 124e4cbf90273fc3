target_sources(fray PRIVATE
    character.c records.c world.c)
