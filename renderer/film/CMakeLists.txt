glimmer_add_layer(film
  SOURCES film.cpp light_meter.cpp noise_meter.cpp post_processor.cpp processed_image.cpp snapshot.cpp
          white_balance.cpp denoise/denoiser.cpp denoise/open_image_denoise.cpp
  CUDA_SOURCES kernels.cu
  PUBLIC glimmer_device glimmer_scene
  PRIVATE glimmer_platform)
