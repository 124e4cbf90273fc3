add_library(fray-narrator STATIC narrator.c sentence.c)
fray_configure_host_target(fray-narrator)
target_link_libraries(fray-narrator PUBLIC fray::fray)
