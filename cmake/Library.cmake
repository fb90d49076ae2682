# The library. The target `frisket` is the kind that FRISKET_SHARED picks. A build that installs
# makes the other kind too, and `frisket_libraries` lists them.

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB library_shaders CONFIGURE_DEPENDS src/shaders/*.glsl)
if(FRISKET_VULKAN)
    find_package(Vulkan REQUIRED)
    include(cmake/Spirv.cmake)
else()
    list(FILTER library_sources EXCLUDE REGEX "/src/backend/vulkan/")
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
string(COMPARE EQUAL "${CMAKE_EXECUTABLE_FORMAT}" ELF is_elf)

# Every symbol is hidden, except that the objects of a shared library export the API.
function(frisket_compile_library target kind)
    target_sources(${target} PRIVATE ${library_sources})
    frisket_embed_shaders(${target} ${library_shaders})
    target_include_directories(${target} PRIVATE include src)
    target_compile_definitions(${target} PRIVATE FSK_VERSION="${PROJECT_VERSION}")
    set_target_properties(${target} PROPERTIES
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ${has_shared_libraries})
    if(kind STREQUAL shared)
        target_compile_definitions(${target} PRIVATE FSK_BUILDING_SHARED)
    endif()
    if(kind STREQUAL shared AND is_elf)
        # Otherwise the library could not inline its own public functions.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    if(FRISKET_VULKAN)
        frisket_compile_pipelines(${target})
        target_include_directories(${target} SYSTEM PRIVATE ${Vulkan_INCLUDE_DIRS})
    endif()
endfunction()

function(frisket_add_library target kind)
    string(TOUPPER ${kind} type)
    add_library(${target} ${type})
    add_library(frisket::${kind} ALIAS ${target})
    frisket_configure(${target})
    if(TARGET frisket-objects)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:frisket-objects>)
    else()
        frisket_compile_library(${target} ${kind})
    endif()
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
    if(NOT MSVC)
        target_link_libraries(${target} PRIVATE m)
    endif()
    set_target_properties(${target} PROPERTIES OUTPUT_NAME frisket EXPORT_NAME ${kind})

    if(kind STREQUAL shared)
        # Before 1.0, a minor version may change the layout of a descriptor.
        set_target_properties(${target} PROPERTIES
            VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
        target_link_options(${target} PRIVATE $<${is_elf}:LINKER:-Bsymbolic-functions>)
    elseif(TARGET frisket-objects OR MINGW)
        # Here a user's shared library would export what it takes from the archive.
        target_link_options(${target} INTERFACE "LINKER:--exclude-libs,libfrisket.a")
    elseif(MSVC)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME frisket-static) # the DLL has frisket.lib
    endif()
endfunction()

set(default_kind static)
set(other_kind shared)
if(FRISKET_SHARED AND has_shared_libraries)
    set(default_kind shared)
    set(other_kind static)
endif()

set(frisket_libraries frisket)
if(FRISKET_INSTALL AND has_shared_libraries)
    if(is_elf) # other linkers cannot take back an export, so there each kind is compiled apart
        add_library(frisket-objects OBJECT)
        frisket_configure(frisket-objects)
        frisket_compile_library(frisket-objects shared)
    endif()
    frisket_add_library(frisket-${other_kind} ${other_kind})
    list(APPEND frisket_libraries frisket-${other_kind})
endif()
frisket_add_library(frisket ${default_kind})
add_library(frisket::frisket ALIAS frisket)
