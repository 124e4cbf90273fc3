target_sources(fray PRIVATE
    pools.c)
