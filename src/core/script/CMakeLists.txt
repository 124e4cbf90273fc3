target_sources(fray PRIVATE
    actions.c condition.c event_words.c math_words.c words.c)
