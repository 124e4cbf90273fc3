add_library(fray-test-machine STATIC
    database_server.c disk.c fiber.c machine.c nats.c network.c server.c threads.c)
fray_configure_test_target(fray-test-machine)
target_link_libraries(fray-test-machine PUBLIC fray-hub)
