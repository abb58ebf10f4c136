glimmer_add_layer(film
  SOURCES bloom.cpp film.cpp light_meter.cpp moving_picture.cpp noise_meter.cpp post_processor.cpp
          processed_image.cpp snapshot.cpp
          denoise/denoiser.cpp denoise/light_change.cpp denoise/open_image_denoise.cpp
          denoise/learned/features.cpp denoise/learned/learned_filter.cpp denoise/learned/network.cpp
          upscale/upscaler.cpp
  CUDA_SOURCES kernels.cu denoise/learned/kernels.cu
  PUBLIC glimmer_device glimmer_scene
  PRIVATE glimmer_platform)
glimmer_embed(glimmer_film denoiser_weights ${PROJECT_SOURCE_DIR}/assets/denoiser.weights)
