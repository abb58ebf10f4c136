glimmer_add_tests(scan
  SOURCES points_test.cpp rasteriser.cpp real_splats_test.cpp splats_test.cpp
  LIBRARIES glimmer_render_support glimmer_io)
