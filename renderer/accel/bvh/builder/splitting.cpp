#include "glimmer/accel/bvh/builder/splitting.h"

#include "glimmer/accel/bvh/builder/morton.h"
#include "glimmer/device/algorithms.h"
#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

/// Fills `first_pieces` with where each item's pieces start, and returns how many pieces there are.
uint32_t count_pieces(const Device& device, const Buffer<float>& priorities, float cuts_per_priority,
                      const Buffer<uint32_t>& first_pieces) {
  launch(device, first_pieces.size(),
         kernels::CountPieces{priorities.span(), cuts_per_priority, first_pieces.span()});
  exclusive_scan(device, first_pieces.span());
  return download_value(device, first_pieces.data() + priorities.size());
}

}  // namespace

Buffer<Reference> split_references(const Device& device, const LeafSource& source,
                                   std::span<const Reference> references, Cuts cuts, float budget) {
  if (cuts == Cuts::None) return {device, references};
  const Bounds bounds = bound_references(device, references);
  const kernels::SplitGrid grid{bounds.lower, max_component(bounds.size())};
  const Buffer<float> priorities(device, references.size());
  launch(device, references.size(), kernels::RateSplits{source, references, grid, cuts, priorities.span()});

  // Raises the rate of cuts until the budget is spent, in ever smaller steps. Coming from below, the count
  // cannot overflow.
  const double allowed = static_cast<double>(references.size()) * (1.0 + budget);
  const Buffer<uint32_t> first_pieces(device, references.size() + 1);
  constexpr float kHighestRate = 4096.0f;
  float rate = 0.25f;
  for (const float step : {2.0f, 1.2f, 1.04f}) {
    while (rate * step <= kHighestRate &&
           count_pieces(device, priorities, rate * step, first_pieces) <= allowed) {
      rate *= step;
    }
  }

  Buffer<Reference> pieces(device, count_pieces(device, priorities, rate, first_pieces));
  launch(device, references.size(),
         kernels::CutReferences{source, references, grid, first_pieces.span(), pieces.span()});
  return pieces;
}

}  // namespace glimmer
