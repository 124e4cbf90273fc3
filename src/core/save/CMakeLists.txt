target_sources(fray PRIVATE
    character.c defs.c record.c records.c timers.c world.c)
