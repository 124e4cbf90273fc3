add_library(fray-memory STATIC blob.c buffer.c heap.c)
fray_configure_host_target(fray-memory)
