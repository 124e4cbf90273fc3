add_executable(fray-pin main.c scene.c)
fray_configure_test_target(fray-pin)
target_link_libraries(fray-pin PRIVATE fray-test-stir fray-content)
add_test(NAME pin/scene COMMAND fray-pin check)

# The `fuzz` preset is the one that builds with clang.
set_tests_properties(pin/scene PROPERTIES LABELS fuzz)

# Scripts compile these for other platforms. Here they get the warnings and lint of all our C.
add_library(pin_elsewhere OBJECT portable.c wasm.c)
fray_configure_test_target(pin_elsewhere)
target_link_libraries(pin_elsewhere PRIVATE fray::fray)
