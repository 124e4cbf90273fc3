fray_add_test(planner)
fray_add_test(behavior)

if(TARGET fray-content)
    foreach(name answer explain pick reload sleep spawner traveller chaos)
        fray_add_test(${name} SOURCES stage.c LIBRARIES fray-content)
    endforeach()
endif()
