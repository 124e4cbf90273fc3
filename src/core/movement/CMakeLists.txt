target_sources(fray PRIVATE
    archive.c chase.c chase_free.c chase_tiles.c crowd.c fit.c goals.c host_archive.c
    host_placement.c host_queries.c host_wishes.c inputs.c lifecycle.c motor.c phases.c queries.c
    reach.c route.c slot_layout.c slots.c teleport.c terrain.c tiles.c walk.c warps.c)
