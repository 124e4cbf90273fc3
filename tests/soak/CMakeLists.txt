add_executable(fray-soak
    agreement.c bot.c chaos.c checks.c cluster.c departures.c episodes.c history.c ledger.c main.c nodes.c rows.c
    simulation.c telnet_bot.c web_bot.c whereabouts.c worlds.c)
fray_configure_test_target(fray-soak)
target_link_libraries(fray-soak PRIVATE fray-test-machine)
set(last_seed 20)
if(FRAY_SANITIZE)
    set(last_seed 10) # each takes several times as long
endif()
add_test(NAME soak/simulation COMMAND fray-soak seeds 1 ${last_seed})
add_test(NAME soak/cluster COMMAND fray-soak cluster seeds 1 ${last_seed})
set_tests_properties(soak/simulation soak/cluster PROPERTIES LABELS slow)

fray_add_test(origin LIBRARIES fray-test-machine)
fray_add_test(sign_out LIBRARIES fray-test-machine)
fray_add_test(story SOURCES telnet_player.c LIBRARIES fray-test-machine)
