# Gives a target the language level, warnings and sanitizers that all of Fray is built with.
function(fray_configure_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
        CXX_STANDARD 17
        CXX_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden
        CXX_VISIBILITY_PRESET hidden)
    if(MSVC)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla
        -ffp-contract=off
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${FRAY_WERROR}>:-Werror>)
    if(MINGW) # whose isfinite() draws this warning for every double
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(FRAY_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${FRAY_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${FRAY_SANITIZE})
    endif()
endfunction()

# The same for a target outside the core, which may use POSIX and includes by path from src/.
function(fray_configure_host_target target)
    fray_configure_target(${target})
    target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Makes a static library's objects fit for a shared one too: ours, or a host's plug-in.
function(fray_configure_public_library target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE
        $<$<AND:$<PLATFORM_ID:Linux>,$<C_COMPILER_ID:GNU,Clang>>:-fno-semantic-interposition>)
    # An installed library must also link with another compiler than the one that made it.
    if(FRAY_INSTALL AND CMAKE_INTERPROCEDURAL_OPTIMIZATION)
        target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-ffat-lto-objects>)
    endif()
    if(WIN32 AND FRAY_INSTALL)
        target_compile_definitions(${target} PRIVATE FRAY_EXPORTING)
    endif()
endfunction()
