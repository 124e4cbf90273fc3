# A project of its own, built against an installed Fray: cmake -S examples -B build-examples
cmake_minimum_required(VERSION 3.21)
project(fray-examples LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
    find_package(fray 0.1 REQUIRED)
endif()

add_executable(example-fight fight.c)
target_link_libraries(example-fight PRIVATE fray::fray)

add_executable(example-host host.c)
target_link_libraries(example-host PRIVATE fray::content)

add_executable(example-cpp headers.cpp)
target_link_libraries(example-cpp PRIVATE fray::content)

find_library(RECAST_LIBRARY Recast)
find_library(DETOUR_LIBRARY Detour)
if(RECAST_LIBRARY AND DETOUR_LIBRARY)
    add_library(navmesh-game STATIC navmesh/game.cpp navmesh/level.cpp navmesh/navmesh.cpp)
    target_compile_features(navmesh-game PUBLIC cxx_std_17)
    target_include_directories(navmesh-game PUBLIC navmesh)
    target_link_libraries(navmesh-game PUBLIC fray::content ${DETOUR_LIBRARY} ${RECAST_LIBRARY})

    add_executable(example-navmesh navmesh/main.cpp navmesh/picture.cpp)
    target_link_libraries(example-navmesh PRIVATE navmesh-game)
else()
    message(STATUS "The navmesh example is left out: it needs Recast and Detour (librecast-dev)")
endif()
