# libglimmer: the public headers in include/, over all the other layers. docs/library.md says what it promises.
add_library(glimmer_api SHARED
  basics.cpp device.cpp ray_tracer.cpp renderer.cpp scene.cpp scene_materials.cpp scene_nodes.cpp scene_settings.cpp)
add_library(Glimmer::Glimmer ALIAS glimmer_api)
target_sources(glimmer_api PUBLIC FILE_SET HEADERS BASE_DIRS include FILES
  include/glimmer/basics.h include/glimmer/device.h include/glimmer/ray_tracer.h include/glimmer/renderer.h
  include/glimmer/scene.h)
target_compile_features(glimmer_api PUBLIC cxx_std_20)
target_compile_definitions(glimmer_api PRIVATE GLIMMER_VERSION="${PROJECT_VERSION}")
target_link_libraries(glimmer_api PRIVATE glimmer_options glimmer_engine glimmer_io fmt::fmt)
target_link_options(glimmer_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(glimmer_api PROPERTIES
  OUTPUT_NAME glimmer EXPORT_NAME Glimmer VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
glimmer_make_shareable(glimmer_api)
glimmer_join_sources(glimmer_api)
