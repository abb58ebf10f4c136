#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "glimmer/math/portable.h"

namespace glimmer {

/// A vector whose copies share their elements, in chunks, until one is changed. A snapshot of 100,000
/// elements copies a few hundred pointers, and comparing it with a later one skips the chunks they share.
/// Copies may be used on different threads.
template <class T>
class SharedVector {
 public:
  class Iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const SharedVector* owner, uint32_t index) : owner_(owner), index_(index) {}

    bool operator==(const Iterator&) const = default;
    const T& operator*() const { return (*owner_)[index_]; }
    Iterator& operator++() { return *this = {owner_, index_ + 1}; }
    Iterator operator++(int) { return {owner_, index_++}; }

   private:
    const SharedVector* owner_ = nullptr;
    uint32_t index_ = 0;
  };

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }
  const T& operator[](uint32_t index) const { return (*chunks_[index / kChunkSize])[index % kChunkSize]; }

  /// The element, for writing. Do not keep the reference past the next copy or push_back.
  T& edit(uint32_t index) { return own_chunk(index / kChunkSize)[index % kChunkSize]; }

  /// Returns the new element's index.
  uint32_t push_back(T value) {
    if (size_ % kChunkSize == 0) chunks_.push_back(std::make_shared<Chunk>());
    own_chunk(size_ / kChunkSize).push_back(std::move(value));
    return size_++;
  }

  /// The indices, in order, that both vectors have and at which they differ.
  std::vector<uint32_t> differences(const SharedVector& other) const {
    std::vector<uint32_t> indices;
    const uint32_t common = std::min(size_, other.size_);
    for (uint32_t first = 0; first < common; first += kChunkSize) {
      if (chunks_[first / kChunkSize] == other.chunks_[first / kChunkSize]) continue;
      for (uint32_t index = first; index < std::min(first + kChunkSize, common); ++index) {
        if (!((*this)[index] == other[index])) indices.push_back(index);
      }
    }
    return indices;
  }

  bool operator==(const SharedVector& other) const {
    return size_ == other.size_ && differences(other).empty();
  }

 private:
  static constexpr uint32_t kChunkSize = 256;
  using Chunk = std::vector<T>;

  Chunk& own_chunk(uint32_t index) {
    // Copying the pointer synchronises with another thread's release of it, which use_count alone does not.
    const std::shared_ptr<Chunk> held = chunks_[index];
    if (held.use_count() > 2) chunks_[index] = std::make_shared<Chunk>(*held);
    return *chunks_[index];
  }

  std::vector<std::shared_ptr<Chunk>> chunks_;
  uint32_t size_ = 0;
};

}  // namespace glimmer
