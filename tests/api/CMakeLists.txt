# The example is compiled here too, so that it meets the project's warnings and checks.
add_library(glimmer_example OBJECT ${PROJECT_SOURCE_DIR}/examples/main.cpp)
target_link_libraries(glimmer_example PRIVATE glimmer_options Glimmer::Glimmer)

glimmer_add_tests(api
  SOURCES files_test.cpp ray_tracer_test.cpp renderer_test.cpp scene_test.cpp
  LIBRARIES Glimmer::Glimmer glimmer_program_support glimmer_render_support)
