target_sources(fray PRIVATE
    doors.c zone.c)
