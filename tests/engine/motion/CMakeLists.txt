glimmer_add_tests(motion
  SOURCES blur_test.cpp deformation_test.cpp editing_test.cpp sweep_test.cpp
  LIBRARIES glimmer_render_support glimmer_integrator)
