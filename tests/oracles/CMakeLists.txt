# What the tests and the benchmark check pictures against. These use nothing of the library's but
# its public types.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(frisket-oracles STATIC ${sources})
frisket_configure(frisket-oracles)
target_include_directories(frisket-oracles PUBLIC ..)
target_compile_definitions(frisket-oracles PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(frisket-oracles PUBLIC frisket m)
