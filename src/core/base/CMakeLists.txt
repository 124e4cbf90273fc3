target_sources(fray PRIVATE
    fixed.c id.c lookup.c memory.c status.c store.c text.c)
