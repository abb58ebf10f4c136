# The programs that turn other formats into GLB. See docs/dev/converters.md.
set(folder ${PROJECT_BINARY_DIR}/lib/glimmer)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${folder})
include(GNUInstallDirs)
cmake_path(SET installed NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/glimmer)

add_library(glimmer_converter_common STATIC common/glb_writer.cpp common/protocol.cpp common/weld.cpp)
target_include_directories(glimmer_converter_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glimmer_converter_common
  PUBLIC glimmer_options glimmer_io fmt::fmt PRIVATE meshoptimizer::meshoptimizer)
target_compile_options(glimmer_converter_common PUBLIC $<$<CONFIG:Release>:-O1>) # The libraries do the heavy work.
glimmer_join_sources(glimmer_converter_common)

add_custom_target(converters ALL)
add_dependencies(glimmer converters)

function(glimmer_add_converter name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE glimmer_converter_common)
  target_link_options(${name} PRIVATE LINKER:--as-needed)
  glimmer_join_sources(${name})
  add_dependencies(converters ${name})
  install(TARGETS ${name} DESTINATION ${installed})
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET GLOBAL minizip)
find_package(pugixml REQUIRED)
glimmer_add_converter(convert-assimp
  assimp/animations.cpp assimp/hierarchy.cpp assimp/imported_file.cpp assimp/main.cpp assimp/materials.cpp
  assimp/meshes.cpp assimp/views_and_lights.cpp 3mf/3mf.cpp 3mf/package.cpp 3mf/resources.cpp)
target_link_libraries(convert-assimp PRIVATE PkgConfig::assimp PkgConfig::minizip pugixml::pugixml)

# OpenCASCADE's own CMake files ask for the development packages of all its modules. Version 7.8 renamed some.
find_path(OCCT_INCLUDE_DIR STEPCAFControl_Reader.hxx PATH_SUFFIXES opencascade)
if(OCCT_INCLUDE_DIR)
  glimmer_add_converter(convert-cad cad/assemblies.cpp cad/main.cpp cad/read_cad.cpp cad/tessellation.cpp)
  target_include_directories(convert-cad SYSTEM PRIVATE ${OCCT_INCLUDE_DIR})
  find_library(OCCT_STEP_LIBRARY TKDESTEP)
  if(OCCT_STEP_LIBRARY)
    target_link_libraries(convert-cad PRIVATE TKDESTEP TKDEIGES)
  else()
    target_link_libraries(convert-cad PRIVATE TKXDESTEP TKXDEIGES TKSTEP TKIGES)
  endif()
  target_link_libraries(convert-cad PRIVATE
    TKXSBase TKXCAF TKLCAF TKCDF TKMesh TKTopAlgo TKBRep TKGeomBase TKG3d TKG2d TKMath TKernel)
endif()

find_library(OPENSUBDIV_LIBRARY osdCPU REQUIRED)
add_library(usd_native MODULE usd/native.cpp ${PROJECT_SOURCE_DIR}/renderer/io/import/triangulate.cpp)
target_include_directories(usd_native PRIVATE $<TARGET_PROPERTY:glimmer_io,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(usd_native PRIVATE glimmer_options glimmer_math ${OPENSUBDIV_LIBRARY})
set_target_properties(usd_native PROPERTIES OUTPUT_NAME native LIBRARY_OUTPUT_DIRECTORY ${folder}/usd)
add_dependencies(converters usd_native)
install(TARGETS usd_native DESTINATION ${installed}/usd)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} blender/*.py usd/*.py usd/requirements.txt)
foreach(script IN LISTS scripts)
  add_custom_command(OUTPUT ${folder}/${script} DEPENDS ${script}
                     COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${folder}/${script})
  target_sources(converters PRIVATE ${folder}/${script})
  cmake_path(GET script PARENT_PATH within)
  install(FILES ${script} DESTINATION ${installed}/${within})
endforeach()
