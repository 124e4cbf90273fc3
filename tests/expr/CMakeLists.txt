foreach(name host language vocabulary)
    fray_add_test(${name} SOURCES ../tools/stage.c LIBRARIES fray-tools)
endforeach()
