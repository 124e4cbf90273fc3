target_sources(fray PRIVATE
    archive.c chase_free.c chase_tiles.c crowd.c fit.c goals.c inputs.c lifecycle.c motor.c
    phases.c queries.c reach.c route.c slot_layout.c slots.c teleport.c terrain.c tiles.c walk.c
    warps.c)
