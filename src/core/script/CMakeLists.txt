target_sources(fray PRIVATE
    actions.c condition.c words.c)
