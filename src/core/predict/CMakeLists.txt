target_sources(fray PRIVATE capture.c rules.c wire.c)
