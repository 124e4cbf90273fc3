target_sources(fray PRIVATE
    marks.c progress.c quests.c)
