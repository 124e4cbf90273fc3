add_library(fray-memory STATIC buffer.c heap.c)
fray_configure_host_target(fray-memory)
