foreach(name copies hosting lockouts placement)
    fray_add_test(${name} SOURCES cast.c realm.c ../soak/telnet_player.c LIBRARIES fray-test-machine)
endforeach()
