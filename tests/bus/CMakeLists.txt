find_program(NATS_SERVER nats-server PATHS /usr/sbin)
fray_add_test(nats LIBRARIES fray-server LABELS threads)
target_compile_definitions(bus_nats_test PRIVATE NATS_SERVER="${NATS_SERVER}")

fray_add_test(codec SOURCES samples.c LIBRARIES fray-test-machine)
fray_add_test(links LIBRARIES fray-test-machine)
