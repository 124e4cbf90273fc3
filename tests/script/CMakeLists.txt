foreach(name actions talk)
    fray_add_test(${name} SOURCES ../tools/stage.c LIBRARIES fray-tools)
endforeach()
