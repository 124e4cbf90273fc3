cmake_minimum_required(VERSION 3.21)
project(fray VERSION 0.1.0 DESCRIPTION "Combat and NPC engine for online RPGs" LANGUAGES C)

option(FRAY_BUILD_PROGRAM "Build the content library, the server and the fray command"
       ${PROJECT_IS_TOP_LEVEL})
option(FRAY_BUILD_TESTS "Build the tests" OFF)
option(FRAY_BUILD_BENCH "Build the benchmarks, which need their peers installed" OFF)
option(FRAY_WERROR "Treat warnings as errors" OFF)
set(FRAY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/FrayTargets.cmake)

add_subdirectory(src/core)

if(FRAY_BUILD_PROGRAM)
    enable_language(CXX) # for the one file that talks to toml++
    find_package(PkgConfig REQUIRED)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    foreach(part content net record server tools cli)
        add_subdirectory(src/${part})
    endforeach()

    # The program finds its demo and its page relative to itself.
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fray)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/worlds/demo ${PROJECT_BINARY_DIR}/share/fray/demo SYMBOLIC)
endif()

if(FRAY_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()

if(FRAY_BUILD_BENCH)
    add_subdirectory(bench)
endif()
