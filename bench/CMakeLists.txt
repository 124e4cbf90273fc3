find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

add_executable(fray-bench harness.c main.c)
fray_configure_host_target(fray-bench)
target_compile_definitions(fray-bench PRIVATE _GNU_SOURCE FRAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fray-bench PRIVATE fray-content fray-memory fray::fray PkgConfig::jansson m)

# battle, hosted, million
target_sources(fray-bench PRIVATE
    battle.c battle_crowd.cpp battle_field.c battle_host.c battle_world.c crowd.cpp million.c)
target_link_libraries(fray-bench PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${RECAST_LIBRARY})

# war, which reads one counter from inside the core
target_sources(fray-bench PRIVATE war.c war_crowd.cpp war_map.c war_searches.c war_world.c)
set_source_files_properties(war_searches.c PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src/core)

# paths
pkg_check_modules(libtcod REQUIRED IMPORTED_TARGET libtcod)
set(FRAY_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Folder of public test files")
target_sources(fray-bench PRIVATE paths.c paths_fray.c paths_peer.c ../tests/space/moving_ai.c)
target_include_directories(fray-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fray-bench PRIVATE FRAY_TEST_DATA="${FRAY_TEST_DATA}")
target_link_libraries(fray-bench PRIVATE PkgConfig::libtcod)

# snapshots
target_sources(fray-bench PRIVATE process.c snapshots.c snapshots_fray.c)
target_link_libraries(fray-bench PRIVATE fray-bots fray-server)

# server
target_sources(fray-bench PRIVATE
    server.c server_bots.c server_floor.c server_metrics.c server_process.c server_world.c)
target_compile_definitions(fray-bench PRIVATE FRAY_PROGRAM="$<TARGET_FILE:fray-cli>")
add_dependencies(fray-bench fray-cli)

# cluster
target_sources(fray-bench PRIVATE cluster.c cluster_processes.c)

# sim
target_sources(fray-bench PRIVATE sim.c)
target_link_libraries(fray-bench PRIVATE fray-tools)
