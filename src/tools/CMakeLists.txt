pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_package(Threads REQUIRED)

add_library(fray-tools STATIC
    combat_log.c
    json_builder.c
    print.c
    runner.c
    scenario_test.c
    sim/batch.c
    sim/charts.c
    sim/experiment.c
    sim/fight.c
    sim/html_report.c
    sim/matchup.c
    sim/solve.c
    sim/summary.c
    sim/sweep.c
    sim/tables.c
    sim/tally.c
    sim/text_report.c
    stand_in_host.c
    trace.c)
fray_configure_host_target(fray-tools)
fray_embed_files(fray-tools report_stylesheet ${CMAKE_CURRENT_SOURCE_DIR}/sim "" report.css)
target_link_libraries(fray-tools
    PUBLIC fray::fray fray-content PkgConfig::jansson m
    PRIVATE fray-net fray-record Threads::Threads)

add_subdirectory(bots)
