target_sources(fray PRIVATE
    choices.c effect_types.c id_table.c lookup.c wording.c)
