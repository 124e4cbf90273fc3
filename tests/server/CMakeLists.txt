fray_add_test(terminal LIBRARIES fray-server)
fray_add_test(threads LIBRARIES fray-server LABELS threads)
fray_add_test(backlog LIBRARIES fray-server)
