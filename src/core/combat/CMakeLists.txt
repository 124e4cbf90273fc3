target_sources(fray PRIVATE
    attack_roll.c aura.c aura_effects.c aura_time.c cast.c cast_checks.c caster.c combat.c damage.c
    death.c delivery.c effects.c fighter.c hostility.c instant_effects.c inventory.c loot.c
    posture.c speed_formula.c strike_range.c threat.c trigger.c vitals.c)
