foreach(name actions talk)
    fray_add_test(${name} SOURCES ../tools/fixture.c LIBRARIES fray-tools)
endforeach()
