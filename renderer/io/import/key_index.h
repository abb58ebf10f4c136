#pragma once

#include <utility>
#include <vector>

#include "glimmer/math/hash.h"

namespace glimmer {

/// Numbers distinct keys in the order in which they first appear, which is how corners are joined into
/// vertices. It uses open addressing, since a hash map that allocates for each key takes longer than parsing
/// the file does.
class KeyIndex {
 public:
  using Key = glm::uvec4;

  /// The key's number, and whether it is new.
  std::pair<uint32_t, bool> insert(Key key) {
    if (2 * keys_.size() >= slots_.size()) grow();
    uint32_t& number = slot_for(key);
    if (number != kNone) return {number, false};
    number = static_cast<uint32_t>(keys_.size());
    keys_.push_back(key);
    return {number, true};
  }

 private:
  uint32_t& slot_for(Key key) {
    const size_t mask = slots_.size() - 1;
    size_t slot = hash(hash(hash(key.x, key.y), key.z), key.w) & mask;
    while (slots_[slot] != kNone && keys_[slots_[slot]] != key) slot = (slot + 1) & mask;
    return slots_[slot];
  }

  void grow() {
    slots_.assign(slots_.empty() ? 16 : 4 * slots_.size(), kNone);
    for (uint32_t number = 0; number < keys_.size(); ++number) slot_for(keys_[number]) = number;
  }

  std::vector<uint32_t> slots_;
  std::vector<Key> keys_;
};

}  // namespace glimmer
