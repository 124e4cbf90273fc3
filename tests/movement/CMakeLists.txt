foreach(name chase crowd input roam terrain)
    fray_add_test(${name} SOURCES field.c ../space/random_ground.c)
endforeach()
