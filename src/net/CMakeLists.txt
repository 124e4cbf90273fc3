find_program(PROTOC_C protoc-c REQUIRED)
pkg_check_modules(protobuf_c REQUIRED IMPORTED_TARGET libprotobuf-c)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)

set(proto_dir ${PROJECT_SOURCE_DIR}/proto)
set(generated_dir ${PROJECT_BINARY_DIR}/generated/protobuf-c)
foreach(name catalog session snapshot)
    list(APPEND protos ${proto_dir}/${name}.proto)
    list(APPEND generated ${generated_dir}/${name}.pb-c.c ${generated_dir}/${name}.pb-c.h)
endforeach()
file(MAKE_DIRECTORY ${generated_dir})
add_custom_command(
    OUTPUT ${generated}
    COMMAND ${PROTOC_C} -I ${proto_dir} --c_out=${generated_dir} ${protos}
    DEPENDS ${protos}
    VERBATIM)

add_library(fray-proto STATIC ${generated})
target_include_directories(fray-proto SYSTEM PUBLIC ${generated_dir})
target_link_libraries(fray-proto PUBLIC PkgConfig::protobuf_c)

add_library(fray-net STATIC
    areas.c
    arena.c
    art.c
    audience.c
    catalog.c
    catalog_game.c
    formulas.c
    grid.c
    index_set.c
    interest.c
    lists.c
    messages.c
    own.c
    own_quests.c
    own_selection.c
    own_sheet.c
    own_texts.c
    records.c
    scene.c
    snapshot.c
    view.c
    wire.c
    workspace.c)
fray_configure_host_target(fray-net)
target_link_libraries(fray-net
    PUBLIC fray::fray fray::content fray-memory fray-narrator fray-proto fray-text
    PRIVATE PkgConfig::zlib m)
