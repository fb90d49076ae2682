# frisket as its users get it. Each script works in a temporary folder, and changes nothing else.

add_executable(check-outline check_outline.c)
frisket_configure(check-outline)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
target_link_libraries(check-outline PRIVATE PkgConfig::PNG)

# The arguments that follow go to the script.
function(add_script_test name)
    add_test(NAME install-${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" ${ARGN})
    set_tests_properties(install-${name} PROPERTIES LABELS install TIMEOUT 600 ENVIRONMENT
        "CC=${CMAKE_C_COMPILER};VERSION=${PROJECT_VERSION};CHECK_OUTLINE=$<TARGET_FILE:check-outline>")
endfunction()

add_script_test(clone)
add_script_test(headers "${CMAKE_CXX_COMPILER}")
add_script_test(includes)
add_script_test(library-alone)
add_script_test(manual $<TARGET_FILE:frisket-command>)
add_script_test(mingw)
add_script_test(subproject)
if(FRISKET_INSTALL)
    add_script_test(deb "${PROJECT_BINARY_DIR}")
    add_script_test(symbols $<TARGET_FILE:frisket::shared> $<TARGET_FILE:frisket::static>
                    $<BOOL:${FRISKET_VULKAN}>)
endif()
