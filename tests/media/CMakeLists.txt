glimmer_add_tests(media
  SOURCES grid_test.cpp saving_test.cpp scene_test.cpp transport_test.cpp
  LIBRARIES glimmer_render_support glimmer_io)
