glimmer_add_layer(accel
  SOURCES merged_pieces.cpp placement.cpp scene_bvh.cpp scene_bvh_editing.cpp scene_bvh_refining.cpp tree_refiner.cpp
          builder/collapse.cpp builder/morton.cpp builder/reinsertion.cpp builder/splitting.cpp builder/tree.cpp
          trace/trace.cpp
  CUDA_SOURCES builder/kernels.cu trace/kernels.cu
  PUBLIC glimmer_device Threads::Threads)
