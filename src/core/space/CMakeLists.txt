target_sources(fray PRIVATE
    pathfinder.c circle.c geometry.c grid.c index.c jumps.c layer.c mask.c regions.c search.c sight.c)
