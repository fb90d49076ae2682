# What `cmake --install` puts where. No installed file names the prefix, so it can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS ${frisket_libraries} EXPORT frisket INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
set(left_out "")
if(NOT FRISKET_VULKAN)
    set(left_out PATTERN vulkan.h EXCLUDE)
endif()
install(DIRECTORY include/frisket TYPE INCLUDE FILES_MATCHING PATTERN *.h ${left_out})
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/frisket")
set(generated "${PROJECT_BINARY_DIR}/package-files")
install(EXPORT frisket NAMESPACE frisket:: FILE frisket-targets.cmake DESTINATION "${package_folder}")
configure_file(cmake/frisket-config.cmake.in "${generated}/frisket-config.cmake" @ONLY)
write_basic_package_version_file("${generated}/frisket-config-version.cmake"
    COMPATIBILITY SameMinorVersion)
install(FILES "${generated}/frisket-config.cmake" "${generated}/frisket-config-version.cmake"
        DESTINATION "${package_folder}")

# The way from one folder of the installation to another.
function(frisket_path_between out from to)
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY "${from}" OUTPUT_VARIABLE path)
    set(${out} "${path}" PARENT_SCOPE)
endfunction()

frisket_path_between(pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
frisket_path_between(pc_libdir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
frisket_path_between(pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(pc_private -lm)
if(is_elf OR MINGW)
    string(APPEND pc_private " -Wl,--exclude-libs,libfrisket.a")
endif()
configure_file(cmake/frisket.pc.in "${generated}/frisket.pc" @ONLY)
install(FILES "${generated}/frisket.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(FRISKET_BUILD_TOOLS)
    if(FRISKET_SHARED)
        frisket_path_between(to_libdir "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
        set_property(TARGET frisket-command APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${to_libdir}")
    endif()
    install(TARGETS frisket-command)
    install(FILES docs/frisket.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES docs/scene.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/frisket")
endif()
