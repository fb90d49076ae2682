pkg_check_modules(CLI REQUIRED IMPORTED_TARGET
    assimp cglm fontconfig harfbuzz jansson libdeflate libpng libturbojpeg)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3)

# All of the command but its entry points, so that tests can reach it.
file(GLOB sources CONFIGURE_DEPENDS assets/*.c scene/*.c draw/*.c explain/*.c)
add_library(frisket-scenes STATIC ${sources})
frisket_configure(frisket-scenes)
target_compile_options(frisket-scenes PRIVATE -fopenmp-simd) # needs no run-time library
target_link_libraries(frisket-scenes PUBLIC frisket-gpu PkgConfig::CLI)

file(GLOB commands CONFIGURE_DEPENDS main.c options.c *_command.c view/*.c)
add_executable(frisket-command ${commands})
frisket_configure(frisket-command)
target_link_libraries(frisket-command PRIVATE frisket-scenes PkgConfig::GLFW)
set_target_properties(frisket-command PROPERTIES
    OUTPUT_NAME frisket RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
