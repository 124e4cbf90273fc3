target_sources(fray PRIVATE
    aura.c aura_time.c blow.c cast.c cast_checks.c caster.c combat.c damage.c death.c delivery.c
    effects.c fighter.c harm.c inventory.c loot.c posture.c speed.c threat.c trigger.c vitals.c)
