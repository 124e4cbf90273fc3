fray_add_test(lanes LIBRARIES fray-net)
fray_add_test(messages LIBRARIES fray-net)
fray_add_test(snapshot SOURCES decoder.c LIBRARIES fray-net fray-content)
fray_add_test(hiding SOURCES decoder.c LIBRARIES fray-net fray-test-rig)
