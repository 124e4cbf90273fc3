fray_add_test(geometry)
fray_add_test(ground SOURCES random_ground.c)
fray_add_test(index)
fray_add_test(path SOURCES moving_ai.c random_ground.c)
