glimmer_add_layer(integrator
  SOURCES film.cpp path_tracer.cpp path_tracer_stages.cpp ray_query.cpp
          denoise/denoiser.cpp denoise/open_image_denoise.cpp
          develop/darkroom.cpp develop/developed_film.cpp develop/light_meter.cpp develop/white_balance.cpp
          media/device_grid.cpp media/path_tracer_media.cpp media/sights.cpp
          projection/score_tally.cpp survey/survey.cpp
  CUDA_SOURCES kernels.cu develop/kernels.cu media/kernels.cu stages/kernels.cu survey/kernels.cu
  PUBLIC glimmer_shading
  PRIVATE glimmer_platform)
set_source_files_properties(stages/kernels.cu PROPERTIES COMPILE_OPTIONS -ftz=true)
