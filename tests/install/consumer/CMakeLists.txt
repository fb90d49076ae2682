# Someone else's project. It takes frisket from GIT_URL, from SOURCE_FOLDER, or as installed.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(frisket GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(frisket)
elseif(SOURCE_FOLDER)
    add_subdirectory("${SOURCE_FOLDER}" frisket)
else()
    find_package(frisket 0.1 REQUIRED ${COMPONENTS})
    find_package(frisket REQUIRED) # as a second dependency would
endif()

if(GIT_URL OR SOURCE_FOLDER)
    get_directory_property(targets DIRECTORY "${frisket_SOURCE_DIR}" BUILDSYSTEM_TARGETS)
    get_directory_property(folders DIRECTORY "${frisket_SOURCE_DIR}" SUBDIRECTORIES)
    file(WRITE "${PROJECT_BINARY_DIR}/frisket-targets" "${targets}${folders}")
endif()

add_executable(tiny tiny.c)
target_link_libraries(tiny PRIVATE frisket::frisket)

add_library(plugin SHARED tiny.c)
target_link_libraries(plugin PRIVATE frisket::frisket)

if(NOT WIN32)
    find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
    add_executable(draw draw.c)
    target_link_libraries(draw PRIVATE frisket::frisket OpenGL::OpenGL OpenGL::EGL)
endif()
