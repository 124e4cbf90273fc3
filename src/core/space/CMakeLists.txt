target_sources(fray PRIVATE circle.c geometry.c grid.c mask.c sight.c)
