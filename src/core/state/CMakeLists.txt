target_sources(fray PRIVATE
    events.c names.c sheet.c spawn_queue.c)
