glimmer_add_tests(math SOURCES geometry_test.cpp sampling_test.cpp LIBRARIES glimmer_math)
