pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
find_package(Threads REQUIRED)

set(proto_dir ${PROJECT_SOURCE_DIR}/proto)
set(generated_dir ${PROJECT_BINARY_DIR}/generated/protobuf-c)
set(generated ${generated_dir}/recording.pb-c.c ${generated_dir}/recording.pb-c.h)
add_custom_command(
    OUTPUT ${generated}
    COMMAND ${PROTOC_C} -I ${proto_dir} --c_out=${generated_dir} ${proto_dir}/recording.proto
    DEPENDS ${proto_dir}/recording.proto
    VERBATIM)

add_library(fray-record-proto STATIC ${generated})
target_link_libraries(fray-record-proto PUBLIC fray-proto)

add_library(fray-record STATIC
    callback_recorder.c
    callback_replayer.c
    chapter_index.c
    convert.c
    file_reader.c
    file_writer.c
    format.c
    recorder.c
    packed_content.c
    replay.c
    spectator.c)
fray_configure_host_target(fray-record)
target_link_libraries(fray-record
    PUBLIC fray::fray fray-content fray-net fray-record-proto PkgConfig::zstd
    PRIVATE Threads::Threads m)
