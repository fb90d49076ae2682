# The example page and the test's own, as a project for Emscripten.
cmake_minimum_required(VERSION 3.21)
project(frisket-web-tests LANGUAGES C)

add_subdirectory(../../examples/web example)

# The same HTML round another program.
add_executable(effects effects.c)
frisket_configure(effects)
target_link_libraries(effects PRIVATE web-host)
set_target_properties(effects PROPERTIES OUTPUT_NAME page)
configure_file(../../examples/web/index.html index.html COPYONLY)
