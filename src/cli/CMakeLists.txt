add_executable(fray-cli main.c options.c report.c share.c)
fray_configure_host_target(fray-cli)
set_target_properties(fray-cli PROPERTIES OUTPUT_NAME fray)
target_link_libraries(fray-cli PRIVATE fray::fray)

# For designers.

# Playing scenarios.
target_sources(fray-cli PRIVATE load.c run_command.c sim_command.c test_command.c)
target_link_libraries(fray-cli PRIVATE fray-tools)

# For operators.
