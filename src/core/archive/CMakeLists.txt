target_sources(fray PRIVATE
    archive.c stream.c)
