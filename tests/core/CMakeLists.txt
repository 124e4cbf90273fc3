fray_add_test(id)
