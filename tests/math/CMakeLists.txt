glimmer_add_tests(math SOURCES sampling_test.cpp LIBRARIES glimmer_math)
