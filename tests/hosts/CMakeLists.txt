pkg_check_modules(XLIB REQUIRED IMPORTED_TARGET x11)

add_executable(imgui-upsets imgui_upsets.cpp)
frisket_configure(imgui-upsets)
target_link_libraries(imgui-upsets PRIVATE frisket imgui-backends)

add_executable(test-examples desktop.c examples.c picture.c)
frisket_configure(test-examples)
target_compile_definitions(test-examples PRIVATE
    _XOPEN_SOURCE=700 EXAMPLES="$<TARGET_FILE_DIR:example-minimal>"
    IMGUI_UPSETS="$<TARGET_FILE:imgui-upsets>")
target_link_libraries(test-examples PRIVATE PkgConfig::TESTING PkgConfig::XLIB m)
add_dependencies(test-examples
    example-minimal example-glfw example-imgui example-legacy example-sdl2 imgui-upsets)

add_test(NAME examples COMMAND test-examples)
set_tests_properties(examples PROPERTIES LABELS hosts TIMEOUT 600)
