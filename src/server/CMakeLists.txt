find_package(Threads REQUIRED)
pkg_check_modules(hub_libraries REQUIRED IMPORTED_TARGET GLOBAL libtelnet libsodium sqlite3)
pkg_check_modules(socket_libraries REQUIRED IMPORTED_TARGET GLOBAL libwebsockets libuv)

# All that the server decides. It has no clock, thread, socket or log of its own, so tests can run it
# on pretended ones.
add_library(fray-hub OBJECT
    base/allowance.c
    base/edition.c
    base/letter.c
    base/prose.c
    base/queue.c
    base/role.c
    base/usage.c
    hub/addresses.c
    hub/connection.c
    hub/hub.c
    hub/keeper.c
    hub/login.c
    hub/metrics.c
    hub/mud_client.c
    hub/party.c
    hub/reload.c
    hub/session.c
    hub/social.c
    hub/web_client.c
    hub/zones.c
    mud/building.c
    mud/commands.c
    mud/deeds.c
    mud/look.c
    mud/reader.c
    mud/sheet.c
    mud/terminal.c
    mud/walk.c
    options.c
    storage/database.c
    storage/storage.c
    zone/player.c
    zone/recording.c
    zone/timing.c
    zone/travel.c
    zone/zone.c)
fray_configure_host_target(fray-hub)
target_link_libraries(fray-hub
    PUBLIC fray-net fray-record fray-content PkgConfig::hub_libraries Threads::Threads m)

# The hub on the real ones.
add_library(fray-server STATIC
    base/clock.c
    base/log.c
    base/pacer.c
    base/password.c
    base/site.c
    base/worker.c
    hub/http.c
    hub/listener.c
    hub/outlet.c
    server.c
    viewer.c)
fray_configure_host_target(fray-server)
target_link_libraries(fray-server PUBLIC fray-hub PkgConfig::socket_libraries)
