# Each check also runs on a small tree that breaks its rule, to show that it can fail.
set(broken ${CMAKE_CURRENT_BINARY_DIR}/broken)
file(WRITE ${broken}/src/core/combat/upward.c "#include \"mind/mind.h\"\n")
file(WRITE ${broken}/src/core/mind/meddling.c "    world->vitals[npc].emotion = 0;\n")

foreach(rule layers owners)
    add_test(NAME structure/${rule} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${rule})
    add_test(NAME structure/${rule}_can_fail
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${rule} ${broken})
endforeach()
set_tests_properties(structure/layers_can_fail PROPERTIES
    PASS_REGULAR_EXPRESSION "upward.c includes \"mind/mind.h\"")
set_tests_properties(structure/owners_can_fail PROPERTIES
    PASS_REGULAR_EXPRESSION "meddling.c.*only combat/ writes vitals")
