fray_add_test(instances SOURCES realm.c ../soak/telnet_player.c LIBRARIES fray-test-machine)
