target_sources(fray PRIVATE
    capture.c capture_take.c fields.c foresight.c interpolator.c pacer.c picture.c predictor.c
    predictor_queries.c replica.c replica_step.c route.c rules.c wire.c)
