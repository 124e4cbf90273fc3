target_sources(fray PRIVATE
    actions.c body_words.c condition.c event_words.c math_words.c sheet_actions.c sheet_words.c
    templates.c words.c zone_words.c)
