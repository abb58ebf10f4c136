glimmer_add_tests(pbrt
  SOURCES appearance_test.cpp motion_test.cpp pbrt_test.cpp shapes_test.cpp
  LIBRARIES glimmer_io glimmer_render_support)
