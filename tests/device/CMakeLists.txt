glimmer_add_tests(device SOURCES device_test.cpp faults_test.cpp CUDA_SOURCES kernels.cu LIBRARIES glimmer_io glimmer_render_support)

if(GLIMMER_HAS_CUDA)
  # The test stands in for these functions of the CUDA runtime, so it needs no GPU.
  set(stand_ins cudaDeviceGetAttribute cudaMemPoolCreate cudaMemPoolSetAttribute cudaMemPoolDestroy cudaMemPoolTrimTo
                cudaMallocFromPoolAsync cudaFreeAsync cudaMalloc cudaFree cudaStreamSynchronize)
  list(TRANSFORM stand_ins PREPEND LINKER:--wrap=)
  glimmer_add_tests(cuda_allocator SOURCES cuda_allocator_test.cpp LIBRARIES glimmer_device)
  target_link_options(cuda_allocator_tests PRIVATE ${stand_ins})
endif()
