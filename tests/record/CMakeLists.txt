foreach(name replay damage disk chapters host_zone)
    fray_add_test(${name} SOURCES fixture.c LIBRARIES fray-record LABELS threads)
endforeach()

fray_add_test(commands SOURCES ../tools/program.c fixture.c LIBRARIES fray-record PkgConfig::jansson)
target_compile_definitions(record_commands_test PRIVATE FRAY_PROGRAM="$<TARGET_FILE:fray-cli>")
add_dependencies(record_commands_test fray-cli)
