glimmer_add_tests(shading SOURCES lights_test.cpp optics_test.cpp sampling_test.cpp LIBRARIES glimmer_shading)
