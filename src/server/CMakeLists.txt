find_package(Threads REQUIRED)
pkg_check_modules(hub_libraries REQUIRED IMPORTED_TARGET GLOBAL jansson libpq libtelnet libsodium sqlite3 zlib)
pkg_check_modules(socket_libraries REQUIRED IMPORTED_TARGET GLOBAL libwebsockets libuv libnats)

set(cluster_proto ${PROJECT_SOURCE_DIR}/proto/cluster.proto)
set(generated_dir ${PROJECT_BINARY_DIR}/generated/protobuf-c)
add_custom_command(
    OUTPUT ${generated_dir}/cluster.pb-c.c ${generated_dir}/cluster.pb-c.h
    COMMAND ${PROTOC_C} -I ${PROJECT_SOURCE_DIR}/proto --c_out=${generated_dir} ${cluster_proto}
    DEPENDS ${cluster_proto}
    VERBATIM)
add_library(fray-cluster-proto STATIC ${generated_dir}/cluster.pb-c.c)
target_link_libraries(fray-cluster-proto PUBLIC fray-proto)

# All that the server decides. It has no clock, thread, socket or log of its own, so tests can run it
# on simulated ones.
add_library(fray-hub OBJECT
    base/content_version.c
    base/digest.c
    base/id_map.c
    base/options.c
    base/prose.c
    base/queue.c
    base/rate_limiter.c
    base/role.c
    base/usage.c
    base/zone_flags.c
    base/zone_message.c
    bus/bodies.c
    bus/codec.c
    bus/links.c
    bus/stream.c
    clients/login_menu.c
    clients/telnet_client.c
    clients/terminal.c
    clients/web_client.c
    cluster/cluster.c
    cluster/lease.c
    commands/building.c
    commands/choices.c
    commands/commands.c
    commands/doors.c
    commands/items.c
    commands/look.c
    commands/orders.c
    commands/quests.c
    commands/sheet.c
    commands/shop.c
    commands/trade.c
    commands/walk.c
    host/adoption.c
    host/copies.c
    host/drain.c
    host/entry.c
    host/host.c
    host/jobs.c
    host/lockouts.c
    host/move.c
    host/placement.c
    host/resident.c
    host/route.c
    host/seats.c
    host/strays.c
    hub/hub.c
    hub/metrics.c
    hub/routing.c
    hub/zone_metrics.c
    mud/narration.c
    mud/status.c
    reload/reloader.c
    sessions/account.c
    sessions/chat.c
    sessions/client.c
    sessions/commands.c
    sessions/directory.c
    sessions/directory_sync.c
    sessions/invitation.c
    sessions/login.c
    sessions/login_attempt.c
    sessions/output.c
    sessions/party.c
    sessions/party_request.c
    sessions/party_table.c
    sessions/relay.c
    sessions/session.c
    sessions/whisper.c
    sessions/who.c
    sockets/addresses.c
    sockets/connection.c
    storage/accounts.c
    storage/characters.c
    storage/copy.c
    storage/database.c
    storage/flags.c
    storage/location.c
    storage/instances.c
    storage/lockouts.c
    storage/logins.c
    storage/names.c
    storage/nodes.c
    storage/ownership.c
    storage/parties.c
    storage/persistence.c
    storage/placement.c
    storage/postgresql.c
    storage/postgresql_connection.c
    storage/postgresql_statement.c
    storage/schema.c
    storage/sql.c
    storage/sqlite.c
    storage/storage.c
    tick/inbox.c
    tick/lasting_state.c
    tick/output.c
    tick/tick.c
    zone/player.c
    zone/recording.c
    zone/text_view.c
    zone/timing.c
    zone/travel.c
    zone/zone.c
    zones/pruner.c
    zones/zone_list.c)
fray_configure_host_target(fray-hub)
target_link_libraries(fray-hub
    PUBLIC fray-cluster-proto fray-names fray-net fray-record fray-content PkgConfig::hub_libraries Threads::Threads m)

# The hub on the real ones.
add_library(fray-server STATIC
    base/clock.c
    base/log.c
    base/password.c
    base/scheduler.c
    base/worker_pool.c
    bus/nats.c
    bus/nats_address.c
    bus/nats_options.c
    listener/http.c
    listener/listener.c
    listener/proxy.c
    listener/site.c
    listener/socket.c
    server.c
    viewer.c)
fray_configure_host_target(fray-server)
target_link_libraries(fray-server PUBLIC fray-hub PkgConfig::socket_libraries)
