# libglimmer: the public headers in include/, over all the other layers. docs/library.md says what it promises.
add_library(glimmer_api SHARED
  arrays.cpp basics.cpp device.cpp map_projector.cpp ray_tracer.cpp renderer.cpp scene.cpp scene_cameras.cpp
  scene_content.cpp scene_images.cpp scene_materials.cpp scene_nodes.cpp scene_settings.cpp)
add_library(Glimmer::Glimmer ALIAS glimmer_api)
target_sources(glimmer_api PUBLIC FILE_SET HEADERS BASE_DIRS include FILES
  include/glimmer/array.h include/glimmer/basics.h include/glimmer/device.h include/glimmer/map_projector.h
  include/glimmer/ray_tracer.h include/glimmer/renderer.h include/glimmer/scene.h)
target_compile_features(glimmer_api PUBLIC cxx_std_20)
target_compile_definitions(glimmer_api PRIVATE GLIMMER_VERSION="${PROJECT_VERSION}")
target_link_libraries(glimmer_api PRIVATE glimmer_options glimmer_batch fmt::fmt)
target_link_options(glimmer_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(glimmer_api PROPERTIES
  OUTPUT_NAME glimmer EXPORT_NAME Glimmer
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT SKBUILD) # A wheel has no links, and would hold a copy for each of its names.
  set_target_properties(glimmer_api PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endif()
glimmer_make_shareable(glimmer_api)
glimmer_join_sources(glimmer_api)
