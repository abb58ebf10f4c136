add_library(glimmer_test_support STATIC files.cpp npy_bytes.cpp)
target_link_libraries(glimmer_test_support PRIVATE glimmer_options)
target_compile_definitions(glimmer_test_support PRIVATE GLIMMER_DATA_DIR="${GLIMMER_DATA_DIR}")
glimmer_expose_headers(glimmer_test_support support)

add_library(glimmer_render_support STATIC devices.cpp moving.cpp scenes.cpp)
target_link_libraries(glimmer_render_support
  PUBLIC glimmer_test_support glimmer_engine GTest::gtest
  PRIVATE glimmer_options)

find_package(embree REQUIRED)
add_library(glimmer_embree_oracle STATIC embree_tracer.cpp)
target_link_libraries(glimmer_embree_oracle
  PUBLIC glimmer_test_support glimmer_scene
  PRIVATE glimmer_options glimmer_device embree)
glimmer_join_sources(glimmer_test_support)
glimmer_join_sources(glimmer_render_support)
