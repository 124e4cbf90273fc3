pkg_check_modules(content_parsers REQUIRED IMPORTED_TARGET GLOBAL
    expat jansson zlib libzstd libutf8proc)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)

# fray_embed_files(TARGET SYMBOL FOLDER PREFIX names...)
# Compiles files into `const fray_file SYMBOL[]`, each with the path PREFIX + its name.
function(fray_embed_files target symbol folder prefix)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    list(JOIN ARGN "," names)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DFILES=${names} -DPREFIX=${prefix}
                -DSYMBOL=${symbol} -DOUTPUT=${output} -P ${script}
        DEPENDS ${paths} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
endfunction()

add_library(fray-content STATIC
    content.c diagnostic_format.c history.c
    base/arena.c base/diagnostics.c base/disk.c base/files.c base/dict.c base/node.c base/path.c
    base/images.c base/text.c
    schema/schemas.c schema/read.c schema/scalar.c schema/scenario_keys.c schema/zone_keys.c
    schema/sprite_keys.c
    scenario/actors.c scenario/expectations.c scenario/scenario.c scenario/steps.c
    toml/bridge.cpp toml/parse.c toml/precheck.c
    world/catalog.c world/collect.c world/map_objects.c world/inherit.c world/registry.c world/merge.c
    world/override.c world/shorthand.c world/terrain.c
    map/cells.c map/json.c map/layers.c map/map.c map/markers.c map/objects.c map/obstacles.c
    map/art_layers.c map/art_tilesets.c map/outline.c map/project.c
    map/tilesets.c map/values.c map/xml.c
    sprite/names.c sprite/sheet.c sprite/sprites.c
    lint/abilities.c lint/archetypes.c lint/auras.c lint/creatures.c lint/dialogues.c lint/flags.c
    lint/items.c lint/levels.c lint/lint.c lint/quests.c lint/requirements.c lint/roles.c
    lint/services.c lint/settings.c lint/summons.c lint/survey.c lint/texts.c
    lint/triggers.c lint/zones.c
    manual/json_schema.c manual/reference.c manual/sections.c)
add_library(fray::content ALIAS fray-content)
add_library(fray::content-static ALIAS fray-content)
fray_configure_host_target(fray-content)
fray_configure_public_library(fray-content)
target_link_libraries(fray-content PUBLIC fray PRIVATE $<BUILD_INTERFACE:PkgConfig::content_parsers> m)
fray_embed_files(fray-content fr_built_in_files ${CMAKE_CURRENT_SOURCE_DIR}/builtin "built-in/"
    abilities.toml archetypes.toml world.toml)

# Distributions ship toml++ only as a shared library, so a library that may be installed has it
# compiled in: then a game can link statically. Other builds save the compile time.
if(FRAY_INSTALL)
    target_sources(fray-content PRIVATE toml/tomlplusplus.cpp)
    target_compile_definitions(fray-content PRIVATE TOML_HEADER_ONLY=0)
    target_include_directories(fray-content SYSTEM PRIVATE ${tomlplusplus_INCLUDE_DIRS})
else()
    target_link_libraries(fray-content PRIVATE PkgConfig::tomlplusplus)
endif()
