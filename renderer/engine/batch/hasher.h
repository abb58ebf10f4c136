#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <unordered_map>
#include <utility>
#include <variant>

#include "glimmer/scene/grid.h"
#include "glimmer/scene/rig.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

template <class T, class... Kinds>
concept OneOf = (std::is_same_v<T, Kinds> || ...);

/// Has no padding, so that its bytes are its value.
template <class T>
concept Packed = std::has_unique_object_representations_v<T> ||
                 OneOf<T, bool, float, Vec2, Vec3, Vec4, glm::mat3x2, Transform, Shape, Influence, Joint,
                       RampStop, Region, TexturePlacement, ProcedureSettings, CameraMotion, LensDistortion,
                       Daylight, FacedPattern, CloudPattern, Sphere, Gaussian>;

/// Hashes values, and what lists, optionals, variants and pointers hold. Any type that is not Packed needs an
/// `add_members(Hasher&, const T&)` in this namespace.
class Hasher {
 public:
  template <class... Values>
  Hasher& operator()(const Values&... values) {
    (add(values), ...);
    return *this;
  }

  uint64_t value() const { return state_; }

 private:
  void add_bytes(std::span<const std::byte> bytes) {
    for (size_t offset = 0; offset < bytes.size(); offset += sizeof(uint64_t)) {
      uint64_t word = 0;
      std::memcpy(&word, &bytes[offset], std::min(sizeof(word), bytes.size() - offset));
      for (int round = 0; round < 2; ++round) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15u + 1;
        state_ ^= state_ >> 32;
      }
    }
  }

  template <class T>
  void add(const T& value) {
    if constexpr (std::ranges::range<T>) {
      add_each(value);
    } else if constexpr (Packed<T>) {
      static_assert(!std::is_pointer_v<T>, "an address differs from run to run");
      add_bytes(std::as_bytes(std::span(&value, 1)));
    } else {
      add_members(*this, value);
    }
  }

  template <class List>
  void add_each(const List& list) {
    add(uint64_t{list.size()});
    if constexpr (std::ranges::contiguous_range<List> && Packed<std::ranges::range_value_t<List>>) {
      add_bytes(std::as_bytes(std::span(list)));
    } else {
      for (const auto& item : list) add(item);
    }
  }

  template <class T>
  void add(const std::optional<T>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  template <class... Kinds>
  void add(const std::variant<Kinds...>& value) {
    std::visit([&](const auto& held) { (*this)(value.index(), held); }, value);
  }

  template <class T>
  void add(const T* value) {
    add(value != nullptr);
    if (value) add(*value);
  }

  /// What is shared is read once.
  template <class T>
  void add(const std::shared_ptr<const T>& value) {
    if (!shared_.contains(value.get())) {
      const uint64_t outer = std::exchange(state_, 0);
      add(value.get());
      shared_[value.get()] = std::exchange(state_, outer);
    }
    add(shared_[value.get()]);
  }

  uint64_t state_ = 0;
  std::unordered_map<const void*, uint64_t> shared_;
};

}  // namespace glimmer
