target_sources(fray PRIVATE
    capture.c fields.c interpolator.c pacer.c picture.c predictor.c replica.c route.c rules.c
    wire.c)
