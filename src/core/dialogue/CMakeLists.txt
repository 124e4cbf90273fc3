target_sources(fray PRIVATE
    talk.c)
