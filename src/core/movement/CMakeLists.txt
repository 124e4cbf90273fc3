target_sources(fray PRIVATE stride.c)
