#include "glimmer/device/cuda/launch.cuh"
#include "glimmer/engine/device_scene/deform_vertices.h"
#include "glimmer/engine/device_scene/device_poses.h"
#include "glimmer/engine/device_scene/probe_panes.h"
#include "glimmer/engine/gpu_image.h"
#include "glimmer/engine/gpu_mesh.h"
#include "glimmer/engine/gpu_poses.h"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::DeformVertices);
GLIMMER_CUDA_KERNEL(kernels::ReadPixels<float>);
GLIMMER_CUDA_KERNEL(kernels::ReadPixels<uint8_t>);
GLIMMER_CUDA_KERNEL(kernels::ReadVertices);
GLIMMER_CUDA_KERNEL(kernels::ReadTriangles);
GLIMMER_CUDA_KERNEL(kernels::SummarizeTriangles);
GLIMMER_CUDA_KERNEL(kernels::ReadPoses);
GLIMMER_CUDA_KERNEL(kernels::PoseInstances);
GLIMMER_CUDA_KERNEL(kernels::StartPaneProbes);
GLIMMER_CUDA_KERNEL(kernels::JudgePaneProbes);

}  // namespace glimmer
