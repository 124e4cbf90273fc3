target_sources(fray PRIVATE
    bag.c events.c flags.c names.c sheet.c spawn_queue.c timers.c)
