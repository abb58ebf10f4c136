// What labels and sections share.
#pragma once

#include <map>

#include "glimmer/scene/derived/clipping.h"
#include "glimmer/scene/recipes.h"

namespace glimmer {

using SharedGeometry = std::shared_ptr<const Geometry>;

/// All that some derived geometry depends on.
struct DerivationKey {
  std::vector<SharedGeometry> sources;
  std::vector<uint32_t> bits;

  auto operator<=>(const DerivationKey&) const = default;

  void add(Vec4 numbers);
  void add(const Transform& transform);
  /// A geometry as it is posed at that moment.
  void add(const SharedGeometry& geometry, const Playback& playback);
};

/// Remembers results from one round to the next, so that what an edit leaves alone stays the same object, and
/// is not uploaded again.
class DerivationCache {
 public:
  using Result = std::vector<SharedGeometry>;

  const Result& find_or_make(const DerivationKey& key, const std::function<Result()>& make);
  /// Forgets what has not been asked for since the last call.
  void end_round() { earlier_ = std::exchange(recent_, {}); }

 private:
  std::map<DerivationKey, Result> earlier_;
  std::map<DerivationKey, Result> recent_;
};

/// A node that a label or a section works on.
struct Target {
  uint32_t node;
  Transform to_tool;  ///< It leaves out what is above both, so moving them together changes nothing.
};

/// The nodes with geometry that are shown, among the tool's parent and all below it, but for lamps and
/// sections.
std::vector<Target> targets_of(const Scene& scene, uint32_t tool);

/// A mesh as it is posed, or a few spheres as a mesh just around them. It is null for all else.
std::shared_ptr<const Mesh> surface_of(const SharedGeometry& geometry, const Playback& playback);

// Each of these gives nodes new geometries, at the end of the scene's list.
void style_points(Scene& scene, DerivationCache& cache);
void project_labels(Scene& scene, DerivationCache& cache);
void cut_sections(Scene& scene, DerivationCache& cache);

}  // namespace glimmer
