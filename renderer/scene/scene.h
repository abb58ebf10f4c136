#pragma once

#include <memory>
#include <string>
#include <vector>

#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/camera.h"
#include "glimmer/scene/environment.h"
#include "glimmer/scene/geometry.h"
#include "glimmer/scene/light.h"
#include "glimmer/scene/material.h"
#include "glimmer/scene/playback.h"
#include "glimmer/scene/settings.h"
#include "glimmer/scene/shared_vector.h"
#include "glimmer/scene/visibility.h"

namespace glimmer {

struct NodeAnimation;
class Poses;

/// A digest of the names from the root down to a node and of its rank among namesakes. It is the same each
/// time a file is loaded, and does not depend on the node's index.
using NodeId = uint64_t;

/// A group or, if it has geometry, an instance: that geometry placed in the world with one material.
/// Either may carry a light.
struct Node {
  std::string name;
  uint32_t parent = kNone;  ///< Always lower than the node's own index.
  Transform transform;      ///< To the parent's space.
  uint32_t geometry = kNone;
  uint32_t material = kNone;
  uint32_t light = kNone;
  NodeId id = 0;
  bool hidden = false;  ///< It and all below it are neither seen nor give light.
  /// Where it is when the shutter closes, if it moves from `transform` whether or not anything plays.
  std::optional<Transform> end_transform;
  std::shared_ptr<const NodeAnimation> animation;
  Visibility visibility;  ///< What it switches off is off for all below it too.
  DVec3 origin{0.0};      ///< What its geometry and its children are relative to. See origin.h.
  PointStyle points;

  bool operator==(const Node&) const = default;
};

/// A named set of materials that a model can wear.
struct MaterialVariant {
  struct Assignment {
    uint32_t node = kNone;
    uint32_t material = kNone;

    bool operator==(const Assignment&) const = default;
  };

  std::string name;
  /// Covers every node that any variant of the model changes, so that one variant can replace another.
  SharedVector<Assignment> assignments;

  bool operator==(const MaterialVariant&) const = default;
};

/// The whole document, as a value. A copy is cheap, so an edit is simply a change to a copy: the engine
/// compares it with the last one that it saw.
struct Scene {
  SharedVector<Node> nodes;
  SharedVector<std::shared_ptr<const Geometry>> geometries;
  SharedVector<Material> materials;
  SharedVector<Texture> textures;
  SharedVector<PunctualLight> lights;
  Camera camera;
  Environment environment;
  PathSettings paths;
  DisplaySettings display;
  OutputSettings output;
  Backdrop backdrop;
  SharedVector<NamedCamera> cameras;  ///< Views to choose from. `camera` is the one in use.
  SharedVector<MaterialVariant> variants;
  SharedVector<CameraPath> camera_paths;
  Playback playback;
  DVec3 origin{0.0};                   ///< What its cameras and its top nodes are relative to.
  std::shared_ptr<const Poses> poses;  ///< Only the library's scenes have any. See poses.h.

  bool operator==(const Scene&) const = default;
};

void apply_variant(Scene& scene, uint32_t variant);

/// Whether the node is there to give light. A glow that a texture paints on a model does not make it a lamp.
bool is_lamp(const Scene& scene, const Node& node);

/// Each node's transform to the world, as the shutter opens.
std::vector<Transform> world_transforms(const Scene& scene);

struct SceneSummary {
  uint64_t triangles = 0;  ///< Counted once for each instance, as are the next three.
  uint64_t shapes = 0;     ///< Points count too.
  uint64_t splats = 0;
  uint64_t voxels = 0;
  uint32_t instances = 0;
  /// Instances that emit, nodes that carry a light, and the environment if there is one.
  uint32_t lights = 0;
  Bounds bounds;
};

SceneSummary summarize(const Scene& scene);

/// These throw std::invalid_argument if an index refers to nothing.
void check_node(const Scene& scene, uint32_t index);
void check_material(const Scene& scene, uint32_t index);

}  // namespace glimmer
