add_library(fray-text STATIC text.c)
fray_configure_host_target(fray-text)
target_link_libraries(fray-text PUBLIC fray-memory)
