pkg_check_modules(TESTING REQUIRED IMPORTED_TARGET cairo cmocka)
find_package(Threads REQUIRED)

add_library(frisket-testing STATIC
    support/cpu_backend.c support/show.c support/stage.c support/tree.c)
frisket_configure(frisket-testing)
target_link_libraries(frisket-testing PUBLIC frisket-oracles frisket-gpu PkgConfig::TESTING Threads::Threads)

add_library(frisket-scene-testing STATIC support/scenes.c support/worlds.c)
frisket_configure(frisket-scene-testing)
target_link_libraries(frisket-scene-testing PUBLIC frisket-testing frisket-scenes)
target_compile_definitions(frisket-scene-testing PUBLIC
    EXAMPLE_SCENES="${PROJECT_SOURCE_DIR}/examples/scenes"
    FRISKET_COMMAND="$<TARGET_FILE:frisket-command>")
add_dependencies(frisket-scene-testing frisket-command)

if(FRISKET_SANITIZE)
    target_sources(frisket-testing INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/support/keep_loaded.c")
    target_sources(frisket-command PRIVATE support/keep_loaded.c)
endif()

function(set_up_test name)
    # ASan can misjudge the size of a driver's thread-local block, and crash scanning it at exit.
    set(leaks "ASAN_OPTIONS=intercept_tls_get_addr=0"
        "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0")
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 FAIL_REGULAR_EXPRESSION "Vulkan validation"
        ENVIRONMENT "FRISKET_VALIDATE=1;FRISKET_TEST_MODELS=${FRISKET_TEST_MODELS};${leaks};${ARGN}")
endfunction()

# Tests in library/ need only the library and a driver. Those in command/ go through scene files.
function(add_tests folder support)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    if(NOT FRISKET_VULKAN)
        list(FILTER sources EXCLUDE REGEX "/(vulkan|shaders)\\.c$")
    endif()
    foreach(source IN LISTS sources)
        get_filename_component(name "${source}" NAME_WE)
        add_executable(test-${name} "${source}")
        frisket_configure(test-${name})
        target_link_libraries(test-${name} PRIVATE ${support})
        set(display "")
        if(name STREQUAL viewer)
            set(display xvfb-run -a -s "-screen 0 1400x900x24 -noreset")
        endif()
        add_test(NAME ${name} COMMAND ${display} $<TARGET_FILE:test-${name}>)
        set_up_test(${name})
    endforeach()
endfunction()

add_tests(library frisket-testing)
add_tests(command frisket-scene-testing)

# Runs a test again under other conditions: the environment variables that follow.
function(repeat_test name condition)
    add_test(NAME ${name}-${condition} COMMAND test-${name})
    set_up_test(${name}-${condition} ${ARGN})
endfunction()

# The oldest versions that frisket supports, where several of its shortcuts are missing.
foreach(name hosts masks outlines portals raw smooth)
    repeat_test(${name} oldest MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLES_VERSION_OVERRIDE=3.0
        FRISKET_VULKAN_BASIC=1)
endforeach()

# A second rasteriser. It has no multisampling, and the tests say where they leave that out.
foreach(name hosts masks outlines portals raw smooth stencil)
    repeat_test(${name} softpipe GALLIUM_DRIVER=softpipe LIBGL_ALWAYS_SOFTWARE=1)
endforeach()

if(FRISKET_VULKAN)
    repeat_test(vulkan oldest FRISKET_VULKAN_BASIC=1)
endif()

# These run inside toolkits and a browser, which the sanitizers cannot see into.
if(NOT FRISKET_SANITIZE)
    add_subdirectory(hosts)
    add_subdirectory(install)

    add_test(NAME fuzz COMMAND "${PROJECT_SOURCE_DIR}/scripts/fuzz.sh" short)
    set_tests_properties(fuzz PROPERTIES TIMEOUT 900
        ENVIRONMENT "FUZZ_BUILD=${CMAKE_CURRENT_BINARY_DIR}/fuzz")

    set(web "${CMAKE_CURRENT_BINARY_DIR}/web")
    add_test(NAME web-build COMMAND "${PROJECT_SOURCE_DIR}/scripts/web.sh"
             "${CMAKE_CURRENT_SOURCE_DIR}/web" "${web}" -DFRISKET_WERROR=ON)
    add_test(NAME web COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/web/webgl.mjs" "${web}")
    set_tests_properties(web-build PROPERTIES FIXTURES_SETUP web LABELS hosts TIMEOUT 600)
    set_tests_properties(web PROPERTIES FIXTURES_REQUIRED web LABELS hosts TIMEOUT 600)
endif()
