target_sources(fray PRIVATE
    columns.c population.c spawner.c)
