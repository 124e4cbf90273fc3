# A game that fetches Fray from the repository at URL.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(fray GIT_REPOSITORY ${URL} GIT_TAG main GIT_SUBMODULES "")
FetchContent_MakeAvailable(fray)

add_executable(game ${fray_SOURCE_DIR}/examples/fight.c)
target_link_libraries(game PRIVATE fray::fray)
