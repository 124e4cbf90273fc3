fray_add_test(narrator SOURCES fixture.c LIBRARIES fray-tools fray-net)
fray_add_test(solve LIBRARIES fray-tools)
fray_add_test(sweep LIBRARIES fray-tools)
fray_add_test(batch SOURCES fixture.c LIBRARIES fray-tools LABELS threads)

# These run the program itself, in data/.
foreach(name commands sim)
    fray_add_test(${name} SOURCES program.c LIBRARIES PkgConfig::jansson m)
    target_compile_definitions(tools_${name}_test PRIVATE FRAY_PROGRAM="$<TARGET_FILE:fray-cli>")
    add_dependencies(tools_${name}_test fray-cli)
endforeach()
