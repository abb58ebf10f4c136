#include "glimmer/accel/merged_pieces.h"

#include <bit>

namespace glimmer {

MergedPieces::Key MergedPieces::key_of(const Instance& placed) {
  return {placed.geometry, std::bit_cast<Key::second_type>(placed.to_world)};
}

void MergedPieces::add(const PrimitiveSet& primitives, const Instance& placed) {
  vacant_.emplace(keys_.emplace_back(key_of(placed)), pieces_.size());
  pieces_.push_back({primitives, placed.to_world});
}

bool MergedPieces::occupy(uint32_t instance, const Instance& placed) {
  const auto vacancy = vacant_.extract(key_of(placed));
  if (!vacancy) return false;
  const uint32_t piece = vacancy.mapped();
  pieces_[piece].instance = instance;
  pieces_[piece].filtering = placed.filtering;
  if (instance >= piece_of_.size()) piece_of_.resize(instance + 1, kNone);
  piece_of_[instance] = piece;
  has_changed_ = true;
  return true;
}

void MergedPieces::vacate(uint32_t instance) {
  if (instance >= piece_of_.size() || piece_of_[instance] == kNone) return;
  const uint32_t piece = std::exchange(piece_of_[instance], kNone);
  pieces_[piece].instance = kNone;
  vacant_.emplace(keys_[piece], piece);
  has_changed_ = true;
}

void MergedPieces::vacate_all() {
  for (uint32_t instance = 0; instance < piece_of_.size(); ++instance) vacate(instance);
}

void MergedPieces::forget_geometries(uint32_t first, uint32_t end) {
  const auto from = vacant_.lower_bound({first, {}});
  const auto to = vacant_.lower_bound({end, {}});
  for (auto vacancy = from; vacancy != to; ++vacancy) pieces_[vacancy->second].primitives = {};
  vacant_.erase(from, to);
}

}  // namespace glimmer
