target_sources(fray PRIVATE
    interactions.c orders.c queue.c validation.c)
