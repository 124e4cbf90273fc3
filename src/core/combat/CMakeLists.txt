target_sources(fray PRIVATE
    area.c area_grid.c attack_roll.c aura.c aura_effects.c aura_removal.c aura_time.c aura_values.c cast.c
    cast_checks.c caster.c combat.c damage.c death.c delivery.c effects.c equipment.c fighter.c
    hostility.c instant_effects.c interception.c inventory.c lasting_area.c loot.c posture.c
    protection.c speed_formula.c strike_range.c threat.c trigger.c vitals.c)
