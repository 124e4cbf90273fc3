target_sources(fray PRIVATE id.c memory.c status.c)
