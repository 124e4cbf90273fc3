fray_add_test(area_grid LIBRARIES fray-test-rig)
fray_add_test(brawl LIBRARIES fray-test-rig fray-test-stir)
fray_add_test(host LIBRARIES fray-test-rig)
