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
