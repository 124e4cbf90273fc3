if(TARGET fray-content-shared)
    add_test(NAME csharp COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR}/lib)
endif()
