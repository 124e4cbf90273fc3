target_sources(fray PRIVATE
    columns.c creature.c errands.c events.c inbox.c labels.c names.c orders.c roster.c search.c
    sheet.c spawn.c tick.c world.c)
