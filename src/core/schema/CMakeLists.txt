target_sources(fray PRIVATE
    combat_keys.c convert.c copy.c create.c creature_keys.c declared_names.c formulas.c
    link_combat.c link_creature.c link_effect.c link_stats.c link_world.c problem.c schema.c
    stat_keys.c world_keys.c)
