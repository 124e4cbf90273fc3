add_library(fray)
add_library(fray::fray ALIAS fray)
fray_configure_target(fray)
target_include_directories(fray
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(fray PRIVATE FRAY_VERSION_TEXT="${PROJECT_VERSION}")
set_target_properties(fray PROPERTIES DEFINE_SYMBOL FRAY_EXPORTING)

foreach(part base space defs expr world movement combat mind script save predict)
    add_subdirectory(${part})
endforeach()
