# Programs that put frisket in a host. The one in web/ is a project of its own, for Emscripten.
find_package(OpenGL REQUIRED)
pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

# ImGui's back ends come as source, for each program to compile.
find_path(IMGUI_BACKENDS imgui_impl_opengl3.cpp REQUIRED
          PATHS "${IMGUI_PREFIX}/share/doc/libimgui-dev/examples/backends")
add_library(imgui-backends STATIC
    "${IMGUI_BACKENDS}/imgui_impl_glfw.cpp" "${IMGUI_BACKENDS}/imgui_impl_opengl3.cpp")
target_include_directories(imgui-backends SYSTEM PUBLIC "${IMGUI_INCLUDEDIR}/backends")
target_link_libraries(imgui-backends PUBLIC PkgConfig::IMGUI PkgConfig::GLFW ${CMAKE_DL_LIBS})
set_target_properties(imgui-backends PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # not ours to lint

function(add_example source)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(example-${name} "${source}")
    frisket_configure(example-${name})
    target_link_libraries(example-${name} PRIVATE frisket::frisket ${ARGN})
endfunction()

add_example(minimal.c PkgConfig::GLFW OpenGL::GL)
add_example(hosts/glfw.c PkgConfig::GLFW OpenGL::GL m)
add_example(hosts/imgui.cpp imgui-backends OpenGL::GL)
add_example(hosts/legacy.c PkgConfig::GLFW OpenGL::GL)
add_example(hosts/sdl2.c PkgConfig::SDL2)
set_target_properties(example-imgui PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)

include(Manual.cmake)
