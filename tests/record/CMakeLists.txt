foreach(name replay damage disk reel)
    fray_add_test(${name} SOURCES shoot.c LIBRARIES fray-record LABELS threads)
endforeach()

fray_add_test(commands SOURCES ../tools/program.c shoot.c LIBRARIES fray-record PkgConfig::jansson)
target_compile_definitions(record_commands_test PRIVATE FRAY_PROGRAM="$<TARGET_FILE:fray-cli>")
add_dependencies(record_commands_test fray-cli)
