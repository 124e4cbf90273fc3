add_library(fray-memory STATIC blob.c buffer.c heap.c huge_pages.c)
fray_configure_host_target(fray-memory)
