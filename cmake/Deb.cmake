# One Debian package, made by cpack, of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The frisket authors")
set(CPACK_PACKAGE_DESCRIPTION
"frisket is a C library for clip masks, outlines, x-ray lenses, mirrors,
portals and cross-sections. This package holds the libraries and their headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

if(FRISKET_BUILD_TOOLS)
    string(APPEND CPACK_PACKAGE_DESCRIPTION
        "\nIt also holds the command, which outlines models and renders scenes.")
    # Loaded at run time, where dpkg-shlibdeps cannot see: a driver and a font.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
    if(FRISKET_VULKAN)
        set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
    endif()
endif()

include(CPack)
