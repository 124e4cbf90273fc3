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
