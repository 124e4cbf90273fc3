target_sources(fray PRIVATE actions.c talk.c)
