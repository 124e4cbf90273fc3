if(TARGET navmesh-game)
    add_executable(navmesh_fights_test fights_test.cpp)
    fray_configure_test_target(navmesh_fights_test)
    target_link_libraries(navmesh_fights_test PRIVATE navmesh-game PkgConfig::cmocka)
    add_test(NAME navmesh/fights COMMAND navmesh_fights_test)

    add_test(NAME navmesh/example COMMAND example-navmesh ${PROJECT_SOURCE_DIR}/examples/navmesh/world.toml fight.svg)
    set_tests_properties(navmesh/example PROPERTIES PASS_REGULAR_EXPRESSION "a wolf finds no way up")
endif()
