find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
pkg_check_modules(CLI REQUIRED IMPORTED_TARGET
    assimp cglm fontconfig harfbuzz jansson libpng libturbojpeg)

# OpenGL without a display. The tests and the benchmark use it too.
add_library(frisket-headless STATIC headless/device.c headless/objects.c)
frisket_configure(frisket-headless)
target_include_directories(frisket-headless PUBLIC .)
target_compile_definitions(frisket-headless PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(frisket-headless PUBLIC frisket OpenGL::OpenGL OpenGL::EGL m)

# All of the command but its entry points, so that tests can reach it.
file(GLOB sources CONFIGURE_DEPENDS assets/*.c scene/*.c draw/*.c support.c)
file(GLOB shaders CONFIGURE_DEPENDS draw/shaders/*.glsl)
add_library(frisket-scenes STATIC ${sources})
frisket_configure(frisket-scenes)
frisket_embed_shaders(frisket-scenes ${shaders})
target_link_libraries(frisket-scenes PUBLIC frisket-headless PkgConfig::CLI)

file(GLOB commands CONFIGURE_DEPENDS main.c options.c *_command.c)
add_executable(frisket-command ${commands})
frisket_configure(frisket-command)
target_link_libraries(frisket-command PRIVATE frisket-scenes)
set_target_properties(frisket-command PROPERTIES
    OUTPUT_NAME frisket RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
