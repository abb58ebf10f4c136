# The target `package` makes a .deb of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS # Whatever the builder's umask.
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
# By naming the one component, it leaves alone the install_manifest.txt of a real installation.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FinishDebian.cmake)

set(CPACK_PACKAGE_NAME glimmer)
set(CPACK_PACKAGE_CONTACT "The Glimmer project <maintainers@glimmer.invalid>" CACHE STRING "The .deb's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "interactive path tracer for NVIDIA GPUs and the CPU")
set(CPACK_PACKAGE_DESCRIPTION "\
Glimmer opens a 3D scene, a voxel map or a volume and shows it path traced,
in a window where you can fly through it and edit it. It also renders
pictures and films, and traces rays, from the command line or from C++.

A GPU needs only NVIDIA's driver. Without one, Glimmer renders on the CPU.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# What GLFW loads when a window opens. FinishDebian.cmake adds what is linked.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri, libxcursor1, libxi6, libxrandr2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "zenity | kdialog")

if(GLIMMER_LIBRARY)
  set(control ${CMAKE_CURRENT_BINARY_DIR}/control)
  file(WRITE ${control}/triggers "activate-noawait ldconfig\n")
  file(WRITE ${control}/shlibs "libglimmer ${PROJECT_VERSION_MAJOR} glimmer (>= ${PROJECT_VERSION})\n")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/triggers ${control}/shlibs)
endif()

include(CPack)
