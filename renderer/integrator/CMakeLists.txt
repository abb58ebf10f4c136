glimmer_add_layer(integrator
  SOURCES path_tracer.cpp ray_query.cpp wavefront.cpp media/device_grid.cpp projection/score_tally.cpp
  CUDA_SOURCES kernels.cu media/kernels.cu stages/kernels.cu
  PUBLIC glimmer_accel glimmer_film)

set_source_files_properties(stages/kernels.cu PROPERTIES COMPILE_OPTIONS -ftz=true)
