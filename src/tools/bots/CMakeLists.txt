pkg_check_modules(bots_libraries REQUIRED IMPORTED_TARGET libwebsockets libuv)
find_library(WSLAY_LIBRARY wslay REQUIRED)

add_library(fray-bots STATIC bot.c stats.c swarm.c tactics.c url.c websocket.c)
fray_configure_host_target(fray-bots)
target_link_libraries(fray-bots
    PUBLIC fray-client fray-memory
    PRIVATE fray-tools PkgConfig::bots_libraries ${WSLAY_LIBRARY} m)
