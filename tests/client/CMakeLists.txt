add_library(client_test_support STATIC game.c transcript.c)
fray_configure_test_target(client_test_support)
target_link_libraries(client_test_support PUBLIC fray-client fray-test-machine)

foreach(name message play session)
    fray_add_test(${name} LIBRARIES client_test_support)
endforeach()
fray_add_test(damage LIBRARIES client_test_support ZLIB::ZLIB)
target_include_directories(client_message_test PRIVATE ${PROJECT_BINARY_DIR}/src/client/generated)
