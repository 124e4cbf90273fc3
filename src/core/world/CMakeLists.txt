target_sources(fray PRIVATE
    listener.c tick.c world.c)
