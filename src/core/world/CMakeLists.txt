target_sources(fray PRIVATE
    idle.c listener.c tick.c world.c)
