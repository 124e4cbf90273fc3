if(NOT FRAY_INSTALL)
    return()
endif()

add_test(NAME install/prefix COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prefix ${PROJECT_BINARY_DIR})
add_test(NAME install/core COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/core)
# It builds everything again, so it starts first and has longer.
add_test(NAME install/package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package)
set_tests_properties(install/package PROPERTIES COST 1000 TIMEOUT 3600)
set_tests_properties(install/prefix install/core install/package PROPERTIES LABELS slow)

add_test(NAME install/dev COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dev)
