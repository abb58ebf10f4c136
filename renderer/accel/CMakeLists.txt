glimmer_add_layer(accel
  SOURCES instance_layout.cpp merged_pieces.cpp tracer.cpp
          bvh/bvh_tracer.cpp bvh/media_bvh.cpp bvh/tree_refiner.cpp
          bvh/builder/collapse.cpp bvh/builder/morton.cpp bvh/builder/reinsertion.cpp bvh/builder/splitting.cpp
          bvh/builder/tree.cpp bvh/trace/trace.cpp
  CUDA_SOURCES bvh/builder/kernels.cu bvh/trace/kernels.cu
  PUBLIC glimmer_shading Threads::Threads)

if(TARGET embree)
  target_sources(glimmer_accel PRIVATE embree/embree_scene.cpp embree/embree_tracer.cpp)
  target_link_libraries(glimmer_accel PRIVATE embree)
  glimmer_join_sources(glimmer_accel)
endif()
target_compile_definitions(glimmer_accel PRIVATE GLIMMER_HAS_EMBREE=$<TARGET_EXISTS:embree>)
