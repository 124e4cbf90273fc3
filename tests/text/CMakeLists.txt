fray_add_test(text LIBRARIES fray-text)
