pkg_check_modules(bots_libraries REQUIRED IMPORTED_TARGET libwebsockets libuv)

add_library(fray-bots STATIC bot.c ledger.c sieve.c sight.c swarm.c tactics.c url.c)
fray_configure_host_target(fray-bots)
target_link_libraries(fray-bots PUBLIC fray-net PRIVATE fray-tools PkgConfig::bots_libraries m)
