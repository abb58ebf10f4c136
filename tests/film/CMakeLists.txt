glimmer_add_tests(film SOURCES convolution_test.cpp film_test.cpp CUDA_SOURCES kernels.cu LIBRARIES glimmer_render_support)
