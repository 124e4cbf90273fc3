target_sources(fray PRIVATE
    defeats.c doors.c zone.c)
