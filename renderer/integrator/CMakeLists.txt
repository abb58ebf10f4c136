glimmer_add_layer(integrator
  SOURCES learner.cpp path_tracer.cpp ray_query.cpp wavefront.cpp wavefront_buffers.cpp
          adaptive/adaptive_sampler.cpp guiding/cell_tree_builder.cpp guiding/guide_learner.cpp
          light_paths/aim.cpp light_paths/photon_mapper.cpp media/device_grid.cpp projection/score_tally.cpp
          views/first_hits.cpp
  CUDA_SOURCES kernels.cu lean_kernels.cu guiding/kernels.cu light_paths/kernels.cu media/kernels.cu
               stages/kernels.cu stages/lean_kernels.cu views/kernels.cu
  PUBLIC glimmer_accel glimmer_film)

# GCC's short vectors stall on the scalar stores that feed them, and its string instructions are slow for small records.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(glimmer_integrator PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:-fno-tree-slp-vectorize -mstringop-strategy=libcall>)
endif()

set_source_files_properties(stages/kernels.cu stages/lean_kernels.cu PROPERTIES COMPILE_OPTIONS -ftz=true)
