# The Python package. A wheel is an installation whose prefix is the package's folder, and a build has a package that
# can be imported in python/.
if(NOT SKBUILD)
  set(Python_EXECUTABLE ${PROJECT_SOURCE_DIR}/.cache/python/bin/python CACHE FILEPATH "It needs python/requirements.txt")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

include(GNUInstallDirs)
set(package ${CMAKE_CURRENT_BINARY_DIR}/glimmer)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS
  native/arrays.cpp native/cameras.cpp native/module.cpp native/rendering.cpp native/scene.cpp)
target_link_libraries(_native PRIVATE glimmer_options Glimmer::Glimmer)
set_target_properties(_native PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "$ORIGIN/${CMAKE_INSTALL_LIBDIR}")
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
glimmer_join_sources(_native)

if(SKBUILD)
  install(TARGETS _native DESTINATION .)
  cmake_path(SET packages NORMALIZE ${nanobind_ROOT}/../..)
  file(GLOB licence ${packages}/nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/glimmer/third_party RENAME nanobind.txt)
else()
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/glimmer glimmer/*.py*)
  file(MAKE_DIRECTORY ${package}/bin)
  foreach(file IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/glimmer/${file} ${package}/${file} SYMBOLIC)
  endforeach()
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/glimmer ${package}/bin/glimmer SYMBOLIC)
endif()
