add_library(fray-test-rig STATIC rig.c)
fray_configure_host_target(fray-test-rig)
target_include_directories(fray-test-rig PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fray-test-rig PUBLIC fray-content fray::fray PkgConfig::cmocka)

add_library(fray-test-stir STATIC stir.c)
fray_configure_test_target(fray-test-stir)
target_link_libraries(fray-test-stir PUBLIC fray::fray)
