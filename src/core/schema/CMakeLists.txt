target_sources(fray PRIVATE
    combat_keys.c convert.c copy.c create.c creature_keys.c declared_names.c formulas.c
    link_combat.c link_creature.c link_doors.c link_effect.c link_instances.c link_items.c
    link_progress.c link_stats.c link_world.c problem.c quest_keys.c schema.c stat_keys.c world_keys.c)
