# The fuzzers, as a project for clang. scripts/fuzz.sh builds and runs them.
cmake_minimum_required(VERSION 3.21)
project(frisket-fuzzers LANGUAGES C)

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link ${sanitizers})
add_link_options(-fsanitize=fuzzer ${sanitizers})
add_subdirectory(../.. frisket)

# Tracing the comparisons of geometry would take most of the time, and teach the fuzzer nothing.
target_compile_options(frisket PRIVATE -fno-sanitize-coverage=trace-cmp)

function(add_fuzzer name)
    add_executable(fuzz-${name} ${name}.c ${ARGN})
    frisket_configure(fuzz-${name})
    target_link_libraries(fuzz-${name} PRIVATE frisket m)
endfunction()

add_fuzzer(shaderlab heap.c)
add_fuzzer(svg heap.c inspector.c)
add_fuzzer(api heap.c inspector.c)

find_package(PkgConfig REQUIRED)
pkg_check_modules(SCENE REQUIRED IMPORTED_TARGET cglm jansson)
file(GLOB scene_sources CONFIGURE_DEPENDS ../../cli/scene/*.c)
add_fuzzer(scene ${scene_sources} ../../cli/support.c)
target_include_directories(fuzz-scene PRIVATE ../../cli)
target_compile_definitions(fuzz-scene PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(fuzz-scene PRIVATE PkgConfig::SCENE)
