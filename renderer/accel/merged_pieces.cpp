#include "glimmer/accel/merged_pieces.h"

#include <bit>

namespace glimmer {

MergedPieces::Key MergedPieces::key_of(const Placement& placement) {
  return {placement.geometry, std::bit_cast<Key::second_type>(placement.to_world)};
}

void MergedPieces::add(const PrimitiveSet& primitives, const Placement& placement) {
  const auto piece = static_cast<uint32_t>(parts_.size());
  parts_.push_back({primitives, placement.to_world, kNone, piece << kPieceShift});
  vacant_.emplace(keys_.emplace_back(key_of(placement)), piece);
}

bool MergedPieces::occupy(uint32_t instance, const Placement& placement) {
  const auto vacancy = vacant_.extract(key_of(placement));
  if (!vacancy) return false;
  const uint32_t piece = vacancy.mapped();
  parts_[piece].instance = instance;
  // The merged tree holds triangles in the world, where a mirroring transform has reversed their winding.
  const bool swaps_sides =
      placement.filtering == Filtering::Backs && determinant(placement.to_world.linear) < 0.0f;
  parts_[piece].flags =
      (piece << kPieceShift) | (swaps_sides ? kFilterFrontFlag : static_cast<uint32_t>(placement.filtering));
  if (instance >= piece_of_.size()) piece_of_.resize(instance + 1, kNone);
  piece_of_[instance] = piece;
  has_news_ = true;
  return true;
}

void MergedPieces::vacate(uint32_t instance) {
  if (instance >= piece_of_.size() || piece_of_[instance] == kNone) return;
  const uint32_t piece = std::exchange(piece_of_[instance], kNone);
  parts_[piece].instance = kNone;
  vacant_.emplace(keys_[piece], piece);
  has_news_ = true;
}

void MergedPieces::vacate_all() {
  for (uint32_t instance = 0; instance < piece_of_.size(); ++instance) vacate(instance);
}

void MergedPieces::forget_geometries(uint32_t first, uint32_t end) {
  const auto from = vacant_.lower_bound({first, {}});
  const auto to = vacant_.lower_bound({end, {}});
  for (auto vacancy = from; vacancy != to; ++vacancy) parts_[vacancy->second].primitives = {};
  vacant_.erase(from, to);
}

}  // namespace glimmer
