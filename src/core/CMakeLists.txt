add_library(fray STATIC)
add_library(fray::fray ALIAS fray)
add_library(fray::fray-static ALIAS fray)
fray_configure_target(fray)
fray_configure_public_library(fray)
target_include_directories(fray
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

foreach(part base space defs state archive expr pools movement combat mind dialogue economy
        progress zone script schema
        population orders world save api predict)
    add_subdirectory(${part})
endforeach()
