// Fingerprints tell a part of a model from others of the same name, whatever their order in the file.
#pragma once

#include <array>
#include <vector>

#include "glimmer/scene/scene.h"

namespace glimmer::native {

enum class PartKind : uint8_t { Node, Material, Light, Image };

inline constexpr std::array kPartKinds = {PartKind::Node, PartKind::Material, PartKind::Light,
                                          PartKind::Image};

/// A value for each kind of part.
template <class T>
struct PerPartKind {
  std::array<T, kPartKinds.size()> values;

  T& operator[](PartKind kind) { return values[static_cast<size_t>(kind)]; }
  const T& operator[](PartKind kind) const { return values[static_cast<size_t>(kind)]; }
};

/// Scene files store these. If the way they are computed changes, edits that are already saved are matched
/// less reliably.
struct Fingerprint {
  /// For a node, the box around all that is below it, in its parent's space. For any other part, the box
  /// around the nodes that use it.
  Vec3 center{0.0f};
  Vec3 size{0.0f};
  uint32_t content = 0;  ///< A digest of a node's number of primitives, or of the values of another part.
  uint32_t context = 0;  ///< A digest of the names of what it uses or, if it is no node, of what uses it.
  uint32_t exact = 0;    ///< A digest of the above and of finer details, which any change may alter.
};

/// One for each of the scene's nodes, materials, lights or textures.
std::vector<Fingerprint> fingerprints_of(const Scene& scene, PartKind kind);

}  // namespace glimmer::native
