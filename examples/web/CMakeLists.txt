# Configure with emcmake, or run `make web` at the top.
cmake_minimum_required(VERSION 3.21)
project(frisket-web LANGUAGES C)

add_subdirectory(../.. frisket)

add_library(web-host STATIC host.c)
frisket_configure(web-host)
target_include_directories(web-host PUBLIC .)
target_link_libraries(web-host PUBLIC frisket::frisket)

# With the module inside its script, the page opens from a file and needs no server.
target_link_options(web-host PUBLIC
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH=1 -sSINGLE_FILE=1)

add_executable(page page.c)
frisket_configure(page)
target_link_libraries(page PRIVATE web-host)
configure_file(index.html index.html COPYONLY)
