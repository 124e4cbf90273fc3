fray_add_test(allocation LIBRARIES fray-test-stir fray-content)
fray_add_test(recording LIBRARIES fray-test-machine LABELS threads)
fray_add_test(server LIBRARIES fray-test-machine)

if(FRAY_SANITIZE)
    target_compile_definitions(limits_recording_test PRIVATE CAP_IS_SANITIZED)
    target_compile_definitions(limits_server_test PRIVATE CAP_IS_SANITIZED)
else()
    # Their inputs are huge, and a sanitizer's own memory would leave nothing to cap.
    fray_add_test(content LIBRARIES content_test_support fray-net LABELS slow)
    fray_add_test(world LIBRARIES fray-test-rig)
endif()
