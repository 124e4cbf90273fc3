target_sources(fray PRIVATE
    archive.c behavior.c defence.c defender.c displacement.c emotion.c explain.c extra.c fear.c
    fight.c flee.c flight.c group.c healer.c home.c maneuver.c mind.c notifications.c orders.c planner.c rogue.c rotation.c
    routine.c schedule.c senses.c sides.c sleep.c targeting.c)
