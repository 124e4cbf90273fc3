target_sources(fray PRIVATE archive.c character.c records.c stream.c world.c)
