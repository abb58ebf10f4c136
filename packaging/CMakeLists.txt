# What `cmake --install` installs. No file names the prefix, so the result can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/glimmer)

install(TARGETS glimmer)
if(TARGET glimmer_mpi)
  # The program looks for it from its own folder, whatever the system calls its library folder.
  cmake_path(SET modules NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/glimmer)
  install(TARGETS glimmer_mpi DESTINATION ${modules})
endif()

if(GLIMMER_LIBRARY)
  set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Glimmer)
  install(TARGETS glimmer_api EXPORT Glimmer FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT Glimmer NAMESPACE Glimmer:: FILE GlimmerTargets.cmake DESTINATION ${config})
  write_basic_package_version_file(GlimmerConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES GlimmerConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/GlimmerConfigVersion.cmake DESTINATION ${config})
  install(FILES ../examples/CMakeLists.txt ../examples/main.cpp DESTINATION ${docs}/examples)
  install(DIRECTORY ../examples/python DESTINATION ${docs}/examples FILES_MATCHING PATTERN *.py)
endif()

install(FILES glimmer.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES glimmer.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES glimmer.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES glimmer.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES copyright ../LICENSE ../README.md DESTINATION ${docs})
install(DIRECTORY ../docs DESTINATION ${docs})

# The licences of what is compiled in, from the packages that it came from.
install(FILES ../third_party/NOTICES.md DESTINATION ${docs}/third_party)
foreach(package fonts-inter libcli11-dev libglm-dev libimgui-dev nlohmann-json3-dev python3-glad)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${docs}/third_party RENAME ${package}.txt OPTIONAL)
endforeach()
if(GLIMMER_HAS_CUDA)
  find_file(GLIMMER_CUDA_LICENCE EULA.txt PATHS ${CUDAToolkit_BIN_DIR}/.. NO_DEFAULT_PATH
            DOC "The licence of the CUDA runtime, which is installed with the program")
  if(GLIMMER_CUDA_LICENCE)
    install(FILES ${GLIMMER_CUDA_LICENCE} DESTINATION ${docs}/third_party RENAME cuda.txt)
  endif()
endif()

include(Debian.cmake)
