#include "glimmer/accel/bvh/builder/collapse.h"
#include "glimmer/accel/bvh/builder/morton.h"
#include "glimmer/accel/bvh/builder/reinsertion.h"
#include "glimmer/accel/bvh/builder/scan_leaves.h"
#include "glimmer/accel/bvh/builder/splitting.h"
#include "glimmer/accel/bvh/builder/top_level.h"
#include "glimmer/device/cuda/launch.cuh"

namespace glimmer {

GLIMMER_CUDA_KERNEL(kernels::BoundLeaves);
GLIMMER_CUDA_KERNEL(kernels::WriteLeaves);
GLIMMER_CUDA_KERNEL(kernels::BoundScan);
GLIMMER_CUDA_KERNEL(kernels::WriteScanLeaves);
GLIMMER_CUDA_KERNEL(kernels::BoundInstances);
GLIMMER_CUDA_KERNEL(kernels::WriteInstanceLeaves);
GLIMMER_CUDA_KERNEL(kernels::RetagMergedLeaves);

GLIMMER_CUDA_KERNEL(kernels::RateSplits);
GLIMMER_CUDA_KERNEL(kernels::CountPieces);
GLIMMER_CUDA_KERNEL(kernels::CutReferences);

GLIMMER_CUDA_KERNEL(kernels::MergeBoxes);
GLIMMER_CUDA_KERNEL(kernels::ComputeMortonKeys);
GLIMMER_CUDA_KERNEL(kernels::LinkSortedLeaves);

GLIMMER_CUDA_KERNEL(kernels::FindMoves);
GLIMMER_CUDA_KERNEL(kernels::SettleMoves);
GLIMMER_CUDA_KERNEL(kernels::ApplyMoves);
GLIMMER_CUDA_KERNEL(kernels::RefitBoxes);

GLIMMER_CUDA_KERNEL(kernels::PlanCollapse);
GLIMMER_CUDA_KERNEL(kernels::LayOutLevel);
GLIMMER_CUDA_KERNEL(kernels::EncodeNodes);

}  // namespace glimmer
