# `run` uses these two. It also compiles replay.c for each other platform, and compares the outputs.
foreach(name record replay)
    add_executable(platforms_${name} ${name}.c)
    fray_configure_test_target(platforms_${name})
endforeach()
target_link_libraries(platforms_record PRIVATE client_test_support)
target_link_libraries(platforms_replay PRIVATE fray::client)
