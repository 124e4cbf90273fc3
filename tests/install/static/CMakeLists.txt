# A game in plain C that links the installed static libraries.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(fray REQUIRED)

add_executable(example-fight ../../../examples/fight.c)
target_link_libraries(example-fight PRIVATE fray::fray-static)
add_executable(example-host ../../../examples/host.c)
target_link_libraries(example-host PRIVATE fray::content-static)

add_executable(greet ../greet.c)
target_link_libraries(greet PRIVATE fray::client-static)
