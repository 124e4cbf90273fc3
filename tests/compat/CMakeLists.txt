add_library(compat_support STATIC portrait.c)
fray_configure_host_target(compat_support)
target_include_directories(compat_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(compat_support PUBLIC fray-content)

fray_add_test(saves LIBRARIES compat_support)
fray_add_test(demo LIBRARIES fray-content)

add_executable(compat_store_saves store_saves.c)
fray_configure_host_target(compat_store_saves)
target_link_libraries(compat_store_saves PRIVATE compat_support)

file(GLOB releases CONFIGURE_DEPENDS releases/*)
foreach(release ${releases})
    cmake_path(GET release FILENAME version)
    add_test(NAME compat/content-${version} COMMAND fray-cli test ${release}/content)
endforeach()

# These judge the build that is released.
if(FRAY_INSTALL)
    foreach(guard abi protocol keys)
        add_test(NAME compat/${guard}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/guard check ${guard} ${PROJECT_BINARY_DIR})
        set_tests_properties(compat/${guard} PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
endif()
