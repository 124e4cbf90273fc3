target_sources(fray PRIVATE
    ability_scoring.c archive.c behavior.c boss.c defence.c defender.c displacement.c emotion.c
    engagement.c explain.c extra.c fear.c fight.c flee.c flying.c group.c hazard.c healer.c home.c
    maneuver.c mind.c notifications.c orders.c planner.c rogue.c rotation.c routine.c schedule.c
    scores.c senses.c sides.c sleep.c spare.c spread.c target_scoring.c targeting.c usefulness.c
    ward.c)
