fray_add_test(brawl LIBRARIES fray-test-rig fray-test-stir)
fray_add_test(host LIBRARIES fray-test-rig)
