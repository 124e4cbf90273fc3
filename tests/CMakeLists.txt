find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Public test files lie beside the checkout. A test that needs them skips when they are absent.
set(FRAY_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Folder of public test files")

# Lets a target of the tests see the core's own headers, and find its files.
function(fray_configure_test_target target)
    fray_configure_host_target(${target})
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src/core)
    target_compile_definitions(${target} PRIVATE
        FRAY_TEST_DATA="${FRAY_TEST_DATA}" FRAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

# What the `threads` preset builds. Two labels have a meaning: a test with `threads` also runs under
# ThreadSanitizer, and one with `slow` is left out of `./dev test quick`.
add_custom_target(thread-tests)

# fray_add_test(NAME [SOURCES more.c...] [LIBRARIES target...] [LABELS label...])
# Builds NAME_test.c in the current folder into a cmocka program, and registers it.
function(fray_add_test name)
    cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
    set(target ${area}_${name}_test)
    add_executable(${target} ${name}_test.c ${TEST_SOURCES})
    fray_configure_test_target(${target})
    target_link_libraries(${target} PRIVATE fray::fray PkgConfig::cmocka m ${TEST_LIBRARIES})
    add_test(NAME ${area}/${name} COMMAND ${target})
    set_tests_properties(${area}/${name} PROPERTIES LABELS "${TEST_LABELS}")
    if(threads IN_LIST TEST_LABELS)
        add_dependencies(thread-tests ${target})
    endif()
endfunction()

foreach(area support core space movement navmesh combat mind expr script predict content text net
        record server storage tools machine bus client limits pin soak instances social fuzz structure)
    add_subdirectory(${area})
endforeach()

# What is released: installing, packaging, the C# binding, and staying compatible.
foreach(area csharp platforms install compat)
    add_subdirectory(${area})
endforeach()

# Each scenario also proves that saving and loading in the middle of it changes nothing.
foreach(area combat game mind movement script)
    add_test(NAME scenarios/${area}
        COMMAND fray-cli test --verify-saves ${CMAKE_CURRENT_SOURCE_DIR}/scenarios/${area})
endforeach()

foreach(game raid tiles d20)
    set(folder ${PROJECT_SOURCE_DIR}/worlds/rulesets/${game})
    add_test(NAME rulesets/${game}/check COMMAND fray-cli check --strict ${folder})
    add_test(NAME rulesets/${game}/scenarios COMMAND fray-cli test ${folder})
endforeach()

add_test(NAME demo/check COMMAND fray-cli check --strict ${PROJECT_SOURCE_DIR}/worlds/demo)
add_test(NAME demo/scenarios COMMAND fray-cli test --verify-saves ${PROJECT_SOURCE_DIR}/worlds/demo)
