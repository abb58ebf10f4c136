glimmer_add_tests(device SOURCES device_test.cpp faults_test.cpp CUDA_SOURCES kernels.cu LIBRARIES glimmer_render_support)
