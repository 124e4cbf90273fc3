if(NOT TARGET fray-content)
    return()
endif()

pkg_check_modules(content_test_codecs REQUIRED IMPORTED_TARGET jansson zlib libzstd)

add_library(content_test_support STATIC loading.c scratch.c)
fray_configure_host_target(content_test_support)
target_include_directories(content_test_support PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(content_test_support
    PUBLIC fray-content PkgConfig::cmocka PkgConfig::content_test_codecs)

foreach(name art commands compiled diagnostics disk encodings lint manual map map_doors memory never_acts override
        own_rules
        samples scenario sprite tutorial world)
    fray_add_test(${name} LIBRARIES content_test_support)
endforeach()

target_link_libraries(content_memory_test PRIVATE fray-test-rig)

foreach(name commands tutorial)
    add_dependencies(content_${name}_test fray-cli)
    target_compile_definitions(content_${name}_test PRIVATE
        FRAY_PROGRAM_FOLDER="$<TARGET_FILE_DIR:fray-cli>")
endforeach()

set_tests_properties(content/samples PROPERTIES SKIP_RETURN_CODE 77)
