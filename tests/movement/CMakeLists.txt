foreach(name chase crowd input roam terrain)
    fray_add_test(${name} SOURCES field.c ../space/random_ground.c)
endforeach()

foreach(name host_placement host_rules host_state)
    fray_add_test(${name} SOURCES host_game.c LIBRARIES fray-content)
endforeach()
