fray_add_test(text LIBRARIES fray-text)
fray_add_test(name LIBRARIES fray-names)
