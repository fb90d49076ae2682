# The renderer, which needs only a driver. The tests and the benchmark use it too.
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_library(frisket-gpu STATIC ${sources} ../support.c)
frisket_configure(frisket-gpu)
frisket_embed_shaders(frisket-gpu ${shaders})
target_include_directories(frisket-gpu PUBLIC ..)
target_compile_definitions(frisket-gpu PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(frisket-gpu PUBLIC frisket OpenGL::OpenGL OpenGL::EGL m)

if(FRISKET_VULKAN)
    file(GLOB vulkan_sources CONFIGURE_DEPENDS vulkan/*.c)
    target_sources(frisket-gpu PRIVATE ${vulkan_sources})
    target_compile_definitions(frisket-gpu PUBLIC FRISKET_VULKAN)
    target_link_libraries(frisket-gpu PUBLIC Vulkan::Vulkan)

    # Each combination of the PROGRAM_ flags that gpu.h allows.
    set(SHADER_FOLDER "${CMAKE_CURRENT_SOURCE_DIR}/shaders")
    foreach(features 0 1 2 3 6 7 10 11 14 15)
        set(file solid)
        if(features LESS 2)
            set(file flat)
        endif()
        set(defines "FEATURES ${features}" "LOCATION(n) layout(location = n)" "BINDING(n) layout(set = n, binding = 0)")
        frisket_compile_spirv(frisket-gpu vertex${features} vert FILES ${file} DEFINES ${defines} VERTEX)
        frisket_compile_spirv(frisket-gpu fragment${features} frag FILES ${file} DEFINES ${defines})
        string(APPEND rows "[${features}] = {{vertex${features}, sizeof vertex${features}}, "
                           "{fragment${features}, sizeof fragment${features}}},\n")
    endforeach()
    frisket_write_spirv_header(frisket-gpu "static const spirv programs[PROGRAM_COUNT][2] = {\n${rows}};\n")
endif()
