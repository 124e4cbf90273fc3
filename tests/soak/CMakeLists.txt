add_executable(fray-soak
    checks.c ledger.c main.c mud_visitor.c simulation.c visitor.c web_visitor.c worlds.c)
fray_configure_test_target(fray-soak)
target_link_libraries(fray-soak PRIVATE fray-test-machine)
add_test(NAME soak/simulation COMMAND fray-soak seeds 1 20)

fray_add_test(origin LIBRARIES fray-test-machine)
