target_sources(fray PRIVATE
    combat_keys.c convert.c copy.c create.c creature_keys.c declared_names.c link_combat.c
    link_creature.c link_world.c problem.c schema.c world_keys.c)
