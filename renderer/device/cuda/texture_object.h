#pragma once

#include <cuda_runtime_api.h>

#include "glimmer/device/texture_view.h"

namespace glimmer {

cudaChannelFormatDesc describe_channels(const TextureView& texture);

/// What samples `array` as `texture` describes. The caller owns it.
cudaTextureObject_t create_texture_object(cudaMipmappedArray_t array, const TextureView& texture);

}  // namespace glimmer
