glimmer_add_layer(device
  SOURCES backend.cpp byte_size.cpp device.cpp faults.cpp memory_ledger.cpp mip_levels.cpp open_device.cpp
          texel_packing.cpp texture.cpp
          cpu/cpu_backend.cpp cpu/parallel_for.cpp cpu/sample_texture.cpp
  CUDA_SOURCES cuda/algorithms.cu cuda/allocator.cpp cuda/cuda_backend.cpp cuda/check.cpp cuda/kernel_image.cpp
               cuda/kernels.cu cuda/texture_object.cpp
  PUBLIC glimmer_math
  PRIVATE glimmer_platform fmt::fmt TBB::tbb)

if(GLIMMER_HAS_CUDA)
  # Linked statically, so that the program starts on a machine with no CUDA at all.
  target_link_libraries(glimmer_device PUBLIC CUDA::cudart_static)
endif()
