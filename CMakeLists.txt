cmake_minimum_required(VERSION 3.21)

# The header is the one place that names the release.
file(STRINGS include/fray/base.h release REGEX "^#define FRAY_VERSION_")
string(REGEX MATCHALL "[0-9]+" release "${release}")
list(JOIN release "." release)
project(fray VERSION ${release} DESCRIPTION "Combat and NPC engine for online RPGs" LANGUAGES C)

option(FRAY_BUILD_PROGRAM "Build every library, the server and the fray command"
       ${PROJECT_IS_TOP_LEVEL})
option(FRAY_BUILD_CONTENT "Build the content library even without the program" OFF)
option(FRAY_BUILD_CLIENT "Build the client library even without the program" OFF)
option(FRAY_INSTALL "Also build shared libraries, and let cmake --install take everything"
       ${PROJECT_IS_TOP_LEVEL})
option(FRAY_BUILD_TESTS "Build the tests" OFF)
option(FRAY_BUILD_BENCH "Build the benchmarks, which need their peers installed" OFF)
option(FRAY_WERROR "Treat warnings as errors" OFF)
set(FRAY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

include(cmake/FrayTargets.cmake)

add_subdirectory(src/core)

if(FRAY_BUILD_CONTENT OR FRAY_BUILD_PROGRAM)
    enable_language(CXX) # for the one file that talks to toml++
    find_package(PkgConfig REQUIRED)
    add_subdirectory(src/content)
endif()

if(FRAY_BUILD_CLIENT OR FRAY_BUILD_PROGRAM)
    find_package(ZLIB REQUIRED)
    add_subdirectory(src/client)
endif()

if(FRAY_BUILD_PROGRAM)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    foreach(part memory text narrator net record server tools cli)
        add_subdirectory(src/${part})
    endforeach()

    # The program finds its demo and its page relative to itself. npm builds the page.
    set(share ${PROJECT_BINARY_DIR}/share/fray)
    set(page ${PROJECT_SOURCE_DIR}/build/share/fray/web)
    file(MAKE_DIRECTORY ${share})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/worlds/demo ${share}/demo SYMBOLIC)
    file(REAL_PATH ${PROJECT_BINARY_DIR} this_build)
    file(REAL_PATH ${PROJECT_SOURCE_DIR}/build usual_build)
    if(NOT this_build STREQUAL usual_build)
        file(CREATE_LINK ${page} ${share}/web SYMBOLIC)
    endif()
endif()

if(FRAY_INSTALL)
    include(cmake/FrayInstall.cmake)
endif()

if(FRAY_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples) # to lint them; tests/install runs them
    get_directory_property(examples DIRECTORY examples BUILDSYSTEM_TARGETS)
    foreach(example IN LISTS examples)
        fray_configure_target(${example})
    endforeach()
    add_subdirectory(tests)
endif()

if(FRAY_BUILD_BENCH)
    add_subdirectory(bench)
endif()
