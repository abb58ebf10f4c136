glimmer_add_tests(voxel
  SOURCES cubes.cpp files_test.cpp hits_test.cpp materials_test.cpp projection_test.cpp
  LIBRARIES glimmer_render_support glimmer_io)
