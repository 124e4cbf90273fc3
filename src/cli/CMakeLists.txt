add_executable(fray-cli main.c options.c output.c report.c share.c)
fray_configure_host_target(fray-cli)
set_target_properties(fray-cli PROPERTIES OUTPUT_NAME fray)
target_link_libraries(fray-cli PRIVATE fray::fray)

# For designers.
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
target_sources(fray-cli PRIVATE check_command.c new_command.c schema_command.c map_command.c
    compile_command.c map/json.c map/svg.c map/text.c)
fray_embed_files(fray-cli map_stylesheet ${CMAKE_CURRENT_SOURCE_DIR}/map "" style.css)
fray_embed_files(fray-cli new_starter_files ${PROJECT_SOURCE_DIR}/worlds/starter ""
    world.toml abilities.toml classes.toml items.toml mobs.toml people.toml glade.tmx
    tests/wolf.toml tests/errand.toml)
target_link_libraries(fray-cli PRIVATE fray-content PkgConfig::jansson m)

# Playing scenarios.
target_sources(fray-cli PRIVATE load.c run_command.c sim_command.c test_command.c)
target_link_libraries(fray-cli PRIVATE fray-tools)

# Recordings.
target_sources(fray-cli PRIVATE replay_command.c)
target_link_libraries(fray-cli PRIVATE fray-record fray-server)

# For operators.
target_sources(fray-cli PRIVATE backup_command.c bots_command.c cluster_command.c
    migrate_command.c password_command.c role_command.c serve_command.c)
target_link_libraries(fray-cli PRIVATE fray-bots fray-server)
