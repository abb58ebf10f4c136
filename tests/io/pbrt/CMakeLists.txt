glimmer_add_tests(pbrt SOURCES pbrt_test.cpp LIBRARIES glimmer_io)
