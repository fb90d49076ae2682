# Compiles the manual's C blocks that are whole files: those that begin with an #include or a comment
# followed by one.
file(GLOB pages CONFIGURE_DEPENDS ../docs/*.md ../README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

foreach(page IN LISTS pages)
    get_filename_component(name "${page}" NAME_WE)
    file(READ "${page}" text)
    set(number 0)
    while(text MATCHES "\n```c\n((/\\*[^\n]*\n)?#include[^`]*(`[^`][^`]*)*)```(.*)")
        math(EXPR number "${number} + 1")
        set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}-${number}.c")
        set(code "${CMAKE_MATCH_1}")
        set(text "${CMAKE_MATCH_4}")
        file(CONFIGURE OUTPUT "${source}" CONTENT "@code@" @ONLY)
        list(APPEND sources "${source}")
    endwhile()
endforeach()

add_library(manual OBJECT ${sources})
frisket_configure(manual)
target_compile_options(manual PRIVATE -Wno-missing-prototypes)
target_link_libraries(manual PRIVATE frisket::frisket PkgConfig::GLFW)
set_target_properties(manual PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # generated, so not linted
