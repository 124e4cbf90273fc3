target_sources(fray PRIVATE
    choices.c convert.c copy.c create.c id_table.c link_combat.c link_creature.c link_world.c
    lookup.c problem.c schema.c schema_combat.c schema_creature.c schema_world.c vocabulary.c)
