# The same scenes, frisket and oracles go into a native program and into a module for the browser.
add_executable(frisket-peers
    contest.c describe.c ../classic.c ../crowds.c ../masks.c ../meshes.c ../workloads.c)
target_include_directories(frisket-peers PRIVATE . ..)
set_target_properties(frisket-peers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
frisket_configure(frisket-peers)

if(EMSCRIPTEN)
    set(cli "${PROJECT_SOURCE_DIR}/cli")
    add_subdirectory("${PROJECT_SOURCE_DIR}/tests/oracles" oracles)
    target_sources(frisket-peers PRIVATE
        web/device.c ${cli}/gpu/gl.c ${cli}/gpu/gl_objects.c ${cli}/gpu/gpu.c ${cli}/support.c)
    frisket_embed_shaders(frisket-peers ${cli}/gpu/shaders/flat.glsl ${cli}/gpu/shaders/solid.glsl)
    target_include_directories(frisket-peers PRIVATE ${cli})
    target_link_libraries(frisket-peers PRIVATE frisket-oracles)
    target_link_options(frisket-peers PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
        -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
else()
    enable_language(CXX)
    find_package(Qt6 REQUIRED COMPONENTS Gui OpenGL)
    pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

    # A library of its own, since some of the project's warnings are for C alone.
    add_library(frisket-peers-qt OBJECT native/main.cpp native/qt.cpp)
    target_include_directories(frisket-peers-qt PRIVATE .)
    set_target_properties(frisket-peers-qt PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_compile_options(frisket-peers-qt PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
    target_link_libraries(frisket-peers-qt PUBLIC Qt6::Gui Qt6::OpenGL)

    target_sources(frisket-peers PRIVATE native/cairo_masks.c)
    target_link_libraries(frisket-peers PRIVATE
        frisket-peers-qt frisket-gpu frisket-oracles PkgConfig::CAIRO)
endif()
