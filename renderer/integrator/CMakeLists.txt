glimmer_add_layer(integrator
  SOURCES film.cpp path_tracer.cpp ray_query.cpp
  CUDA_SOURCES kernels.cu
  PUBLIC glimmer_shading)
