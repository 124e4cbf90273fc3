# The shared libraries, and all that `cmake --install` takes.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(templates ${PROJECT_SOURCE_DIR}/packaging)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/fray)

# Links a static library's objects into TARGET-shared, and installs both with a pkg-config file.
# To find_package they are fray::NAME, which is the shared one, and fray::NAME-static.
function(fray_install_library target name)
    set(shared ${target}-shared)
    add_library(${shared} SHARED $<TARGET_OBJECTS:${target}>)
    fray_configure_target(${shared})
    set_target_properties(${shared} PROPERTIES
        OUTPUT_NAME ${target}
        EXPORT_NAME ${name}
        LINKER_LANGUAGE C
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}-static)
    if(WIN32) # fray.dll with any compiler, which is the name that C# asks for
        set_target_properties(${shared} PROPERTIES PREFIX "")
    endif()
    if(MSVC) # whose import library takes the plain name
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}-static)
    elseif(UNIX AND NOT APPLE)
        target_link_options(${shared} PRIVATE LINKER:--version-script=${templates}/exports.map)
        set_target_properties(${shared} PROPERTIES LINK_DEPENDS ${templates}/exports.map)
    endif()
    install(TARGETS ${target} ${shared} EXPORT fray INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

    # Only then is the prefix known, since `cmake --install --prefix` can change it.
    set(pc_file ${PROJECT_BINARY_DIR}/${target}.pc)
    install(CODE "
        cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
        cmake_path(APPEND libdir [[\${prefix}]] [[${CMAKE_INSTALL_LIBDIR}]])
        cmake_path(APPEND includedir [[\${prefix}]] [[${CMAKE_INSTALL_INCLUDEDIR}]])
        set(version ${PROJECT_VERSION})
        set(cxx_runtime ${cxx_runtime})
        configure_file([[${templates}/${target}.pc.in]] [[${pc_file}]] @ONLY)
        unset(libdir)
        unset(includedir)")
    install(FILES ${pc_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

fray_install_library(fray fray)
install(DIRECTORY include/fray DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

if(TARGET fray-content)
    # A host in plain C must be told to link what the one C++ file needs.
    set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+$")
    foreach(library ${content_parsers_LIBRARIES} ${cxx_runtime})
        target_link_libraries(fray-content INTERFACE $<INSTALL_INTERFACE:${library}>)
    endforeach()

    fray_install_library(fray-content content)
    target_link_libraries(fray-content-shared PUBLIC fray-shared PRIVATE PkgConfig::content_parsers m)
    set_target_properties(fray-content-shared PROPERTIES
        LINKER_LANGUAGE CXX
        INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()

if(TARGET fray-client)
    fray_install_library(fray-client client)
    target_link_libraries(fray-client-shared
        PUBLIC fray-shared
        PRIVATE ZLIB::ZLIB $<$<PLATFORM_ID:Linux>:m>)
    set_target_properties(fray-client-shared PROPERTIES
        INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()

install(EXPORT fray NAMESPACE fray:: FILE fray-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(fray-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/fray-config-version.cmake DESTINATION ${package_dir})

if(FRAY_BUILD_PROGRAM)
    # Where the program looks, whatever CMAKE_INSTALL_DATADIR says.
    cmake_path(SET data_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/fray)
    install(TARGETS fray-cli)
    install(DIRECTORY worlds/demo worlds/rulesets proto bindings DESTINATION ${data_dir})
    install(DIRECTORY ${page} DESTINATION ${data_dir} OPTIONAL PATTERN *.map EXCLUDE)
    install(CODE "
        if(NOT EXISTS [[${page}/index.html]])
            message(WARNING \"The browser client is left out: first run npm ci && npm run build\")
        endif()")
    install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
    install(FILES README.md ${page}/credits.txt DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
endif()

if(FRAY_BUILD_PROGRAM AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT fray.1
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:fray-cli> -DVERSION=${PROJECT_VERSION}
                -DOUTPUT=fray.1 -P ${templates}/manual.cmake
        DEPENDS fray-cli ${templates}/manual.cmake ${templates}/fray.1.in
        VERBATIM)
    add_custom_target(fray-manual ALL DEPENDS fray.1)
    install(FILES ${PROJECT_BINARY_DIR}/fray.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
