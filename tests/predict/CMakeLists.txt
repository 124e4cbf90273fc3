foreach(name network rules schema interpolation input)
    fray_add_test(${name} SOURCES rig.c LIBRARIES fray-content)
endforeach()
fray_add_test(foresight LIBRARIES fray-test-rig)

# The page's build compiles this for WebAssembly. Here it gets the warnings and lint of all our C.
add_library(predict_bridge OBJECT ${PROJECT_SOURCE_DIR}/web/wasm/bridge.c
    ${PROJECT_SOURCE_DIR}/web/wasm/narrator.c)
fray_configure_host_target(predict_bridge)
target_link_libraries(predict_bridge PRIVATE fray::fray)
target_compile_options(predict_bridge PRIVATE -Wno-missing-prototypes) # only TypeScript calls it
