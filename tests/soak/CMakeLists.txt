add_executable(fray-soak
    bot.c checks.c departures.c history.c ledger.c main.c simulation.c telnet_bot.c web_bot.c
    worlds.c)
fray_configure_test_target(fray-soak)
target_link_libraries(fray-soak PRIVATE fray-test-machine)
add_test(NAME soak/simulation COMMAND fray-soak seeds 1 20)
set_tests_properties(soak/simulation PROPERTIES LABELS slow)

fray_add_test(origin LIBRARIES fray-test-machine)
fray_add_test(sign_out LIBRARIES fray-test-machine)
fray_add_test(story SOURCES telnet_player.c LIBRARIES fray-test-machine)
