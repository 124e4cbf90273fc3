fray_add_test(parties SOURCES game.c tab.c LIBRARIES fray-test-machine)
fray_add_test(gateways SOURCES game.c tab.c LIBRARIES fray-test-machine)
