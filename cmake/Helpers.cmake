# Functions that every target of the project uses.

# C11, with warnings on. FRISKET_WERROR and FRISKET_SANITIZE apply through this too.
function(frisket_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wvla
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        -Wno-missing-field-initializers -fno-math-errno
        $<$<BOOL:${FRISKET_WERROR}>:-Werror>)
    if(FRISKET_SANITIZE)
        set(flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${flags} -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC ${flags})
    endif()
endfunction()

# Lets the target #include "shaders.h", which holds the GLSL files that follow.
function(frisket_embed_shaders target)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-generated")
    set(script "${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake")
    add_custom_command(
        OUTPUT "${folder}/shaders.h"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${folder}/shaders.h" "-DSOURCES=${ARGN}" -P "${script}"
        DEPENDS ${ARGN} "${script}"
        VERBATIM)
    target_sources(${target} PRIVATE "${folder}/shaders.h")
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
