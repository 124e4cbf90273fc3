set(protos catalog.proto session.proto snapshot.proto)
list(TRANSFORM protos PREPEND ${PROJECT_SOURCE_DIR}/proto/)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/protocol.c ${generated}/protocol.h
    COMMAND ${CMAKE_COMMAND} "-DPROTOS=${protos}" -DOUTPUT=${generated}/protocol
            -P ${CMAKE_CURRENT_SOURCE_DIR}/protocol.cmake
    DEPENDS ${protos} protocol.cmake
    VERBATIM)

add_library(fray-client STATIC
    client.c creatures.c inputs.c memory.c message.c outbox.c queries.c records.c session.c
    snapshot.c zone.c ${generated}/protocol.c)
add_library(fray::client ALIAS fray-client)
add_library(fray::client-static ALIAS fray-client)
fray_configure_target(fray-client)
fray_configure_public_library(fray-client)
target_include_directories(fray-client PRIVATE ${PROJECT_SOURCE_DIR}/src ${generated})
target_link_libraries(fray-client
    PUBLIC fray
    PRIVATE $<BUILD_INTERFACE:ZLIB::ZLIB> $<INSTALL_INTERFACE:z> $<$<PLATFORM_ID:Linux>:m>)
