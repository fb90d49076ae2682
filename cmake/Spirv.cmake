# Compiles GLSL for Vulkan at build time.

find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)

# Adds a header to the target that holds `name`, an array of SPIR-V, and adds its #include to the
# variable `spirv_includes`. FILES are joined in order.
function(frisket_compile_spirv target name stage)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "FILES;DEFINES")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}-generated")
    set(source "#version 450\n#extension GL_GOOGLE_include_directive : require\n")
    foreach(define IN LISTS arg_DEFINES)
        string(APPEND source "#define ${define}\n")
    endforeach()
    foreach(file IN LISTS arg_FILES)
        string(APPEND source "#include \"${file}.glsl\"\n")
        list(APPEND inputs "${SHADER_FOLDER}/${file}.glsl")
    endforeach()
    file(GENERATE OUTPUT "${folder}/${name}.${stage}" CONTENT "${source}")
    add_custom_command(
        OUTPUT "${folder}/${name}.h"
        COMMAND "${GLSLANG}" --quiet -V "-I${SHADER_FOLDER}" --vn ${name} -o "${folder}/${name}.h"
                "${folder}/${name}.${stage}"
        DEPENDS ${inputs} "${folder}/${name}.${stage}"
        VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}.h")
    set(spirv_includes "${spirv_includes}#include \"${name}.h\"\n" PARENT_SCOPE)
endfunction()

# Writes spirv.h: those includes, made static, and then `table`.
function(frisket_write_spirv_header target table)
    file(GENERATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${target}-generated/spirv.h" CONTENT
        "#define const static const\n${spirv_includes}#undef const\n${table}")
endfunction()

# Each entry of src/command/pipelines.def, in each flavor that it needs.
function(frisket_compile_pipelines target)
    set(SHADER_FOLDER "${PROJECT_SOURCE_DIR}/src/shaders")
    set(list "${PROJECT_SOURCE_DIR}/src/command/pipelines.def")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list}")
    frisket_compile_spirv(${target} vertex_spirv vert FILES vertex)

    file(STRINGS "${list}" entries REGEX "^PIPELINE")
    foreach(entry IN LISTS entries)
        string(REGEX MATCH "\\(([A-Z_]+), ([a-z_]+), (.*)," ignored "${entry}")
        set(name "${CMAKE_MATCH_1}")
        set(shader "${CMAKE_MATCH_2}")
        string(REGEX MATCHALL "[A-Z_]+" defines "${CMAKE_MATCH_3}")
        list(REMOVE_ITEM defines WITH)
        set(flavors PLAIN)
        if(shader STREQUAL restore AND DEPTH IN_LIST defines)
            list(APPEND flavors MULTISAMPLED)
        elseif(shader STREQUAL restore)
            list(APPEND defines "OUTPUT_LOCATION 7")
            if(NOT ALPHA IN_LIST defines)
                list(APPEND flavors UNSIGNED SIGNED DUAL)
            endif()
        endif()
        foreach(flavor IN LISTS flavors)
            set(array "${name}_${flavor}")
            frisket_compile_spirv(${target} ${array} frag FILES prelude ${shader} DEFINES ${defines} ${flavor})
            string(APPEND rows "[FSK_PIPELINE_${name}][FLAVOR_${flavor}] = {${array}, sizeof ${array}},\n")
        endforeach()
    endforeach()
    frisket_write_spirv_header(${target}
        "static const spirv fragments[FSK_PIPELINE_COUNT][FLAVOR_COUNT] = {\n${rows}};\n")
endfunction()
