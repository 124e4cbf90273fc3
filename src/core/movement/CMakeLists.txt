target_sources(fray PRIVATE
    archive.c chase_free.c chase_tiles.c crowd.c goals.c inputs.c layout.c lifecycle.c phases.c
    place.c questions.c reach.c route.c slots.c stride.c terrain.c walk.c)
