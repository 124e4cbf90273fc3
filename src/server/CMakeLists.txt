find_package(Threads REQUIRED)
pkg_check_modules(server_libraries REQUIRED IMPORTED_TARGET
    libwebsockets libuv libtelnet libsodium sqlite3)

add_library(fray-server STATIC
    base/clock.c
    base/edition.c
    base/letter.c
    base/log.c
    base/pacer.c
    base/prose.c
    base/queue.c
    base/role.c
    base/site.c
    base/usage.c
    base/worker.c
    hub/addresses.c
    hub/connection.c
    hub/http.c
    hub/keeper.c
    hub/listener.c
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
    server.c
    storage/database.c
    storage/storage.c
    viewer.c
    zone/player.c
    zone/recording.c
    zone/timing.c
    zone/travel.c
    zone/zone.c)
fray_configure_host_target(fray-server)
target_link_libraries(fray-server
    PUBLIC fray-net fray-record fray-content PkgConfig::server_libraries Threads::Threads m)
