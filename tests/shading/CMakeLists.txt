glimmer_add_tests(shading
  SOURCES guide_sampling_test.cpp lights_test.cpp optics_test.cpp sampling_test.cpp
  LIBRARIES glimmer_integrator)
target_compile_options(shading_tests PRIVATE -O2) # The code that they sample is all in headers.
