target_sources(fray PRIVATE
    patches.c pathfinder.c circle.c geometry.c grid.c index.c jumps.c layer.c mask.c nearby.c region_search.c regions.c search.c sight.c)
